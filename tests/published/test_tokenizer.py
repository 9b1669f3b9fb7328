import json

import pytest
from random_checkpoints import VOCABULARY
from tokenizers import BertWordPieceTokenizer, Tokenizer, models
from transformers import BertTokenizer

from dizgebert_spacy._published.tokenizer import read_tokenizer

CASED = {"do_lower_case": False}
IDS = {piece: i for i, piece in enumerate(VOCABULARY)}


def split(folder, word, options):
    if options is not None:
        (folder / "tokenizer_config.json").write_text(json.dumps(options))
    tokenizer = read_tokenizer(folder, len(VOCABULARY))
    assert tokenizer.strings([tokenizer.start_id, tokenizer.end_id]) == ["[CLS]", "[SEP]"]
    return " ".join(tokenizer.strings(tokenizer([word])[0]))


def write_vocabulary(folder, pieces=VOCABULARY, newline="\n"):
    (folder / "vocab.txt").write_text("\n".join(pieces), encoding="utf-8", newline=newline)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("options", [CASED, CASED | {"strip_accents": None}, {}, None])
def test_a_cased_vocabulary_keeps_turkish_letters(tmp_path, options, newline):
    write_vocabulary(tmp_path, newline=newline)
    assert split(tmp_path, "ğöşİı", options) == "ğ ##ö ##ş ##İ ##ı"


@pytest.mark.parametrize("lowercase, options", [(False, None), (False, CASED), (True, CASED)])
def test_tokenizer_json_keeps_turkish_letters(tmp_path, lowercase, options):
    saved = BertWordPieceTokenizer(IDS, lowercase=lowercase)
    saved.enable_truncation(4)
    saved.enable_padding(length=16)
    saved.save(str(tmp_path / "tokenizer.json"))
    assert split(tmp_path, "ğöşİı", options) == "ğ ##ö ##ş ##İ ##ı"


def test_words_get_the_pieces_that_transformers_gives_them(tmp_path):
    words = ["İzmir'de", "düştü.", "go\u0308z", "yol aldı", "ka\xadrar", "中文", "a" * 101]
    theirs = BertTokenizer(IDS, do_lower_case=False)
    theirs.save_pretrained(tmp_path)
    pieces = read_tokenizer(tmp_path, len(VOCABULARY))(words)
    expected = theirs(words, is_split_into_words=True, add_special_tokens=False).input_ids
    assert [piece for word in pieces for piece in word] == expected


def test_a_word_that_spells_a_special_piece_is_text(tmp_path):
    write_vocabulary(tmp_path)
    assert split(tmp_path, "[SEP]", CASED) == "[UNK] S ##E ##P [UNK]"


def test_an_uncased_tokenizer_lowers_the_case(tmp_path):
    write_vocabulary(tmp_path, [x for x in VOCABULARY if x.startswith("[") or x == x.lower()])
    options = {"do_lower_case": True, "strip_accents": False}
    assert split(tmp_path, "GÖZDEN", options) == "göz ##den"


@pytest.mark.parametrize(
    "options, message",
    [
        ({"do_lower_case": True}, "removes ğöşİ from text"),
        (CASED | {"strip_accents": True}, "removes ğöşİ from text"),
        ({"do_lower_case": "no"}, "do_lower_case must be true or false"),
        ([], "must hold a JSON object"),
    ],
)
def test_options_that_do_not_fit_are_refused(tmp_path, options, message):
    write_vocabulary(tmp_path)
    with pytest.raises(ValueError, match=message):
        split(tmp_path, "göz", options)


@pytest.mark.parametrize(
    "definition, message",
    [
        ('{"version": "1.0", "trunc', "not a usable tokenizer"),
        (Tokenizer(models.WordPiece({"a": 0})).to_str(), "not a usable tokenizer"),
        (Tokenizer(models.WordPiece(IDS)).to_str(), r"does not put \[CLS\]"),
    ],
    ids=["cut", "no unknown piece", "no special pieces"],
)
def test_a_broken_tokenizer_json_is_refused(tmp_path, definition, message):
    (tmp_path / "tokenizer.json").write_text(definition, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        split(tmp_path, "göz", None)
