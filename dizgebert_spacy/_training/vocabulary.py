"""Trim a multilingual encoder's vocabulary to what Turkish text needs."""

import json
from collections.abc import Iterable
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerFast

from .._encoder.pieces import PieceTokenizer

# Single characters up to here stay, so that Latin, Greek and Cyrillic text is spelt out.
# Other scripts become the unknown piece.
_LAST_KEPT_CHARACTER = "\u04ff"
_ONLY_TURKISH_LETTERS = frozenset("ğış")


def trim_encoder(name: str, words: Iterable[str], output: Path) -> int:
    """Save the encoder with the pieces that `words` use, and return their number.

    Only a SentencePiece vocabulary is trimmed; a Turkish WordPiece one is saved whole.
    """
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    definition = json.loads(tokenizer.backend_tokenizer.to_str())
    if definition["model"]["type"] == "Unigram":
        pieces = PieceTokenizer(json.dumps(definition), normalize=True)(sorted(set(words)))
        vocabulary = definition["model"]["vocab"]
        # The special pieces come first, so they keep the ids that the definition refers to.
        special = range(definition["model"]["unk_id"] + 1)
        wanted = {i for i, (piece, _) in enumerate(vocabulary) if _is_always_kept(piece)}
        kept = sorted(wanted.union(special, *pieces))
        definition["model"]["vocab"] = [vocabulary[i] for i in kept]
        definition["added_tokens"] = [x for x in definition["added_tokens"] if x["id"] in special]
        tokenizer = PreTrainedTokenizerFast(
            tokenizer_object=Tokenizer.from_str(json.dumps(definition)),
            pad_token=tokenizer.pad_token,
            unk_token=tokenizer.unk_token,
            model_max_length=tokenizer.model_max_length,
        )
        table = model.get_input_embeddings().weight.detach()[kept]
        model.set_input_embeddings(torch.nn.Embedding.from_pretrained(table))
        model.config.vocab_size = len(kept)
    tokenizer.save_pretrained(output)
    model.save_pretrained(output)
    return model.config.vocab_size


def _is_always_kept(piece: str) -> bool:
    bare = piece.removeprefix("▁")
    if bare != bare.lower():
        return False
    is_character = len(bare) <= 1 and bare <= _LAST_KEPT_CHARACTER
    return is_character or not _ONLY_TURKISH_LETTERS.isdisjoint(bare)
