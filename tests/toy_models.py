"""Tiny pipelines that run all the real code, with heads whose answers are known beforehand."""

import math
import string

import spacy
import torch
from spacy.tokens import Doc
from spacy.training import Example
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from dizgebert_spacy._annotations import members, write_expressions
from dizgebert_spacy._encoder.head import get_head
from dizgebert_spacy._expression import Expression
from dizgebert_spacy._lexicon.features import MATCH_WIDTH
from dizgebert_spacy._pipeline.model import get_bodies, get_judge
from dizgebert_spacy._stage1.scheme import LAYERS, TAGS

COMPONENT = "dizgebert_idiom"
_SPECIAL = {f"{role}_token": f"[{role.upper()}]" for role in ("pad", "unk", "cls", "sep", "mask")}
_LETTERS = string.ascii_letters + "çğıöşüâÇĞİÖŞÜ" + string.digits
_WORDS = ("bugün", "hava", "güneşli", "sonunda", "karar", "ver", "göz", "bize", "yardım", "et")


def write_toy_bert(folder, width=32):
    pieces = [*_SPECIAL.values(), *_WORDS, *_LETTERS, *string.punctuation]
    pieces += [f"##{ending}" for ending in (*_LETTERS, "di", "ti", "den")]
    wordpiece = BertWordPieceTokenizer({x: i for i, x in enumerate(pieces)}, lowercase=False)
    PreTrainedTokenizerFast(
        tokenizer_object=wordpiece._tokenizer, model_max_length=512, **_SPECIAL
    ).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=width,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=2 * width,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


def word_encoder(name):
    return {"@architectures": "dizgebert_spacy.WordEncoder.v1", "name": name}


def listener(upstream="transformer", pooling="dizgebert_spacy.FirstLastPooling.v1"):
    return {
        "@architectures": "spacy-transformers.TransformerListener.v1",
        "upstream": upstream,
        "pooling": {"@layers": pooling},
    }


def transformer(name, kind="shared"):
    """The config of a `transformer` pipe over our encoder, or over the "stock" one."""
    architecture = {
        "shared": "dizgebert_spacy.SharedEncoder.v1",
        "stock": "spacy-transformers.TransformerModel.v3",
    }[kind]
    model = {"@architectures": architecture, "name": name}
    if kind == "stock":
        spans = {"@span_getters": "spacy-transformers.strided_spans.v1", "window": 64, "stride": 48}
        model["get_spans"] = spans
    return {"model": model}


def blank_pipeline(name, kind="shared", *, model=(), **settings):
    """Not yet initialised. The encoder's `kind` is "own", "shared" or "stock"."""
    nlp = spacy.blank("tr")
    if kind != "own":
        nlp.add_pipe("transformer", config=transformer(name, kind))
    tagger = {
        "@architectures": "dizgebert_spacy.Tagger.v1",
        "tok2vec": word_encoder(name) if kind == "own" else listener(),
        "judge": {"@architectures": "dizgebert_spacy.Judge.v1", "encoder": word_encoder(name)},
        **dict(model),
    }
    nlp.add_pipe(COMPONENT, config={"model": tagger, **settings})
    return nlp


def echo_pipeline(name, kind="own", *, literal_prob=0.1, silent=False, **settings):
    """Stage 1 tags the lexicon's best matches, or nothing if `silent`; stage 2 is constant."""
    nlp = blank_pipeline(name, kind, **settings)
    key = settings.get("spans_key", "idioms")
    nlp.initialize(lambda: [example(nlp, "Bugün.", **{key: [], f"{key}_literal": []})])
    model = nlp.get_pipe(COMPONENT).model
    tagger, judge = get_head(get_bodies(model)[0]), get_head(get_judge(model))
    with torch.no_grad():
        for head in (tagger, judge):
            head.output.weight.zero_()
            head.output.bias.zero_()
        judge.output.bias[0] = math.log(literal_prob / (1 - literal_prob))
        _copy_features_to_tags(tagger)
        tagger.output.bias[::TAGS] = 100 if silent else 0
    return nlp


def _copy_features_to_tags(head):
    """A tag scores 5 where its label, layer and place in the piece all fit; else -5 or less."""
    weights = head.features.weight[-LAYERS * TAGS :].view(LAYERS, TAGS, -1)
    biases = head.output.bias.view(LAYERS, TAGS)
    starts_piece, in_second_piece, in_later_piece = range(MATCH_WIDTH + 2, MATCH_WIDTH + 5)
    for layer in range(LAYERS):
        for tag in range(1, TAGS):
            label, begins = (tag - 1) // 2, tag % 2
            wanted = {label: 1, starts_piece: begins, in_second_piece: layer, in_later_piece: 0}
            for feature, value in wanted.items():
                weights[layer, tag, feature] = 1 if value else -1
            biases[layer, tag] = 5 - 10 * sum(wanted.values())


def example(nlp, text, *, words=None, **groups):
    """Each group lists (label, members) pairs, on `words` or else on the pipeline's tokens."""
    gold = Doc(nlp.vocab, words=words) if words else nlp.make_doc(text)
    for key, listed in groups.items():
        write_expressions(gold, key, [Expression(tuple(x), label) for label, x in listed])
    return Example(nlp.make_doc(text), gold)


def found(doc, key="idioms"):
    return [(span.label_, members(span)) for span in doc.spans[key]]


def everything(doc):
    """All that the component writes, in a form that compares."""
    spans = [
        (
            key,
            (span.start, span.end, span.label_, span.kb_id_),
            [(piece.start, piece.end) for piece in span._.segments],
            (span._.gappy, span._.gloss),
            [None if x is None else round(x, 3) for x in (span._.idiom_score, span._.literal_prob)],
        )
        for key in ("idioms", "idioms_literal")
        for span in doc.spans[key]
    ]
    return spans, [token._.idiom_tags for token in doc]
