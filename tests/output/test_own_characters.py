"""Where tokens hold more or less than a word, the outputs show the members' own characters."""

import csv
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from preset_docs import write_tagged
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from toy_models import everything

import dizgebert_spacy
from dizgebert_spacy._corpus.streaming import tag_records
from dizgebert_spacy._formats.record import Record
from dizgebert_spacy._output.json_lines import describe
from dizgebert_spacy._rendering.passages import passages

CASES = {
    "Hemen karar verdi.sonra çıktı": ["karar verdi"],
    "<b>Hemen karar</b> <i>verdi.</i>": ["karar", "verdi"],
    "Buna **karar** verdiler¹.": ["karar", "verdiler"],
    "Olanı ancak farkettik.": ["farkettik"],
    "Hep yar-\ndım eder.": ["yar-\ndım eder"],
    "Bize te&#351;ekk&uuml;r etti.": ["te&#351;ekk&uuml;r etti"],
    "Buna karar verdinmi?": ["karar verdin"],
    "Onlar(karar verdi)biz uyduk.": ["karar verdi"],
}


def written(nlp, text, kind):
    stream = io.BytesIO()
    write_tagged(tag_records(nlp, [Record(text, "a.txt", 1)]), kind, stream, colour=False)
    return stream.getvalue().decode("utf-8-sig")


@pytest.mark.parametrize(("text", "own"), CASES.items())
def test_every_output_shows_the_members_alone(echo, text, own):
    shown = " ".join(" ".join(own).split())
    [idiom] = json.loads(written(echo, text, "jsonl"))["idioms"]
    assert ([text[start:end] for start, end in idiom["segments"]], idiom["text"]) == (own, shown)
    [row] = csv.DictReader(io.StringIO(written(echo, text, "csv")), delimiter=";")
    bounds = idiom["segments"][0][0], idiom["segments"][-1][1]
    assert (row["expression"], int(row["start"]), int(row["end"])) == (shown, *bounds)
    doc = echo(text)
    assert [run.text for runs in passages(doc, "idioms") for run in runs if run.uses] == own
    assert (doc.text, doc.spans["idioms"][0]._.gappy) == (text, False)


def test_markup_stays_text_in_a_page_and_unmarked_in_cupt(echo):
    text = "Hemen <i> karar </i> <i> verdi </i>"
    assert "<i>" not in dizgebert_spacy.render(echo(text))
    marked = re.findall(r"^\d+\t(\S+)\t.*\t1\S*$", written(echo, text, "cupt"), re.MULTILINE)
    assert marked == ["karar", "verdi"]


def test_two_words_typed_as_one_are_a_span_of_one_token(echo):
    doc = echo("Olanı ancak farkettik.")
    assert [(len(span), span.kb_id_) for span in doc.spans["idioms"]] == [(1, "fark etmek")]


def test_own_characters_survive_a_default_docbin(echo):
    doc = echo("<b>Hemen karar</b> <i>verdi.</i>")
    [stored] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab())
    assert describe(stored.spans["idioms"][0])["segments"] == [[9, 14], [22, 27]]


def test_a_shared_transformer_reads_the_same_words(drop_in, loaded):
    results = [everything(doc) for doc in loaded.pipe(CASES)]
    assert results == [everything(doc) for doc in drop_in.pipe(CASES)]
    assert all(spans for spans, _ in results)


NOISE = [
    "<i>",
    "</i>",
    "**",
    "-\n",
    "\u00ad",
    "¹",
    "[3]",
    "...",
    ".",
    "(",
    "''",
    "&amp;",
    "\n",
    " ",
]
WORDS = ["karar ", "karar", "verdi", "fark", "etti", "g&ouml;z ", "gÃ¶z ", "yumdu", "mu", "hem "]


@given(st.lists(st.sampled_from(NOISE + WORDS * 2) | st.text(max_size=2), max_size=14).map("".join))
def test_any_text_keeps_its_offsets(echo, text):
    text = f"{text}\n\nKarar verdi"
    doc = echo(text)
    assert doc.text == text
    assert doc.spans["idioms"]
    for span in doc.spans["idioms"]:
        bounds = [bound for segment in describe(span)["segments"] for bound in segment]
        assert bounds == sorted(bounds)
        assert span.start_char <= bounds[0] < bounds[-1] <= span.end_char
    shown = "".join(run.text for runs in passages(doc, "idioms") for run in runs)
    assert [x for x in shown if x.isalnum()] == [x for x in text if x.isalnum()]
