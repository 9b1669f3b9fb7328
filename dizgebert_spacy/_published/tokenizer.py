"""A checkpoint's WordPiece tokenizer.

`AutoTokenizer` is no use here: it asks to run the checkpoint's Python, and where the files
do not say otherwise it lowers the case and turns `göz` into `goz`.
"""

from pathlib import Path

from tokenizers import BertWordPieceTokenizer, Tokenizer
from tokenizers.normalizers import BertNormalizer

from .._encoder.pieces import PieceTokenizer
from .source import TOKENIZER, TOKENIZER_CONFIG, VOCABULARY, read_json

_TURKISH_LETTERS = "ğöşİı"


def read_tokenizer(folder: Path, embedded_pieces: int) -> PieceTokenizer:
    path = next((folder / x for x in (TOKENIZER, VOCABULARY) if (folder / x).is_file()), None)
    if path is None:
        raise ValueError(
            f"{folder} has neither {TOKENIZER} nor {VOCABULARY}. Copy the tokenizer's files "
            "there from the model that config.json gives as encoder_name."
        )
    tokenizer = _load(path)
    if (folder / TOKENIZER_CONFIG).is_file():
        _apply_options(tokenizer, folder / TOKENIZER_CONFIG)
    if len(tokenizer.encode("").ids) != 2:
        raise ValueError(f"{path} does not put [CLS] before a sentence and [SEP] after it.")
    if (pieces := max(tokenizer.get_vocab().values()) + 1) > embedded_pieces:
        raise ValueError(f"{path} has {pieces} pieces, but the weights embed {embedded_pieces}.")
    if lost := _lost_letters(tokenizer):
        raise ValueError(
            f"The tokenizer in {folder} removes {lost} from text, though its vocabulary has them. "
            f"Set do_lower_case and strip_accents to false in {TOKENIZER_CONFIG}."
        )
    return PieceTokenizer(tokenizer.to_str(), normalize=False)


def _load(path: Path) -> Tokenizer:
    try:
        if path.name == TOKENIZER:
            tokenizer = Tokenizer.from_file(str(path))
        else:
            cased = BertWordPieceTokenizer(str(path), lowercase=False)
            tokenizer = Tokenizer.from_str(cased.to_str())
        tokenizer.encode("\N{SNOWMAN}")  # a vocabulary without [UNK] fails only when it is used
    except Exception as error:  # the library raises nothing narrower
        raise ValueError(f"{path} is not a usable tokenizer: {error}") from error
    tokenizer.no_padding()
    return tokenizer


def _apply_options(tokenizer: Tokenizer, path: Path) -> None:
    """As in Transformers, what tokenizer_config.json says wins over tokenizer.json."""
    options = read_json(path)
    if not isinstance(normalizer := tokenizer.normalizer, BertNormalizer):
        return
    for option, attribute in {
        "do_lower_case": "lowercase",
        "strip_accents": "strip_accents",
        "tokenize_chinese_chars": "handle_chinese_chars",
    }.items():
        if option in options:
            try:
                setattr(normalizer, attribute, options[option])
            except TypeError as error:
                raise ValueError(f"{path}: {option} must be true or false.") from error


def _lost_letters(tokenizer: Tokenizer) -> str:
    return "".join(
        letter
        for letter in _TURKISH_LETTERS
        if (piece := tokenizer.token_to_id(letter)) is not None
        and tokenizer.encode(letter, add_special_tokens=False).ids != [piece]
    )
