"""Entries for a user's expressions that the lexicon lacks, which tags alone would seldom find."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

from .._annotations import DEFAULT_KEY, read_expressions
from .._expression import Expression
from .._lexicon.entry import Entry
from .._lexicon.index import MatchIndex
from .._lexicon.matcher import Matcher
from .._placing import on_words
from .._turkish.morphology import verb_readings
from .._turkish.sentences import split_sentences
from .._turkish.spelling import high_vowel_after, lookup_form


def missing_entries(docs: Iterable[Doc], matcher: Matcher) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for doc in docs:
        expressions = read_expressions(doc, DEFAULT_KEY)
        for sentence in split_sentences(doc) if expressions else ():
            index = MatchIndex(matcher(sentence.words))
            for expression in on_words(expressions, sentence):
                if not index.containing(expression) and (
                    entry := _entry(expression, sentence.words)
                ):
                    entries.setdefault(entry.headword, entry)
    listed = {entry.headword for entry in matcher.entries}
    return [entry for entry in entries.values() if entry.headword not in listed]


def _entry(expression: Expression, words: Sequence[str]) -> Entry | None:
    """One that matches the expression where it stands, under its own headword if it has one."""
    made = _dictionary_form([lookup_form(words[i]) for i in expression.members])
    headword = expression.headword or made
    for variants in ((), (made,)):
        entry = Entry(headword, expression.label, variants, expression.gloss)
        if any(match.members == expression.members for match in Matcher([entry])(words)):
            return entry
    return None


def _dictionary_form(words: list[str]) -> str:
    roots = [verb.root for verb in verb_readings(words[-1]) if "+" not in verb.root]
    if not roots:
        return " ".join(words)
    root = min(roots, key=lambda root: (len(root), root))
    return " ".join([*words[:-1], root + ("mak" if high_vowel_after(root) in "ıu" else "mek")])
