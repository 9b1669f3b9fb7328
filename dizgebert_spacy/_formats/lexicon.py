"""A user's own idiom list, as entries. A row that cannot match is passed over with a notice."""

import re
import warnings
from dataclasses import replace
from pathlib import Path

from .._lexicon.entry import Entry, ListedUse
from .._lexicon.keys import INFINITIVES, words_of
from .._lexicon.matcher import Matcher
from .._lexicon.notation import ListLine, split_line, wordings
from .._turkish.morphology import readings
from .._turkish.spelling import to_ascii
from .columns import name_key
from .decoding import name_of
from .errors import InputError, first_few
from .list_rows import ListRow, read_list_rows

_MOST_WORDS = 20
_LONGEST_WORDING = 500
_LABELS = {"": "", "vid": "VID", "deyim": "VID", "lvc": "LVC", "lvcfull": "LVC"}
_USES: dict[str, ListedUse] = {
    "": "",
    **dict.fromkeys(("always", "herzaman", "daima"), "always"),
    **dict.fromkeys(("never", "hicbirzaman", "asla"), "never"),
}
_TITLE = re.compile(r"\b(deyimler\w*|idioms|atasozleri|listesi|list|sozlugu|unite|sinif)\b")
_SENTENCE_BREAK = re.compile(r"[.!?]\W*\s\w")

Notes = dict[str, list[str]]  # for each kind of fault, the places that have it


def read_lexicon(path: Path, *, may_be_empty: bool = False) -> list[Entry]:
    """Entries whose label is "" where the file gives none. Rows with one headword are joined."""
    entries: dict[tuple[str, ...], Entry] = {}
    notes: Notes = {}
    rows = list(read_list_rows(path))
    lines = [split_line(row.headword) for row in rows]
    is_numbered = 2 * sum(line.has_marker for line in lines) >= len(lines) > 2
    for row, line in zip(rows, lines, strict=True):
        if _is_title(line, row, is_first=not entries, is_numbered=is_numbered):
            continue
        if entry := _entry(row, line, notes):
            key = tuple(words_of(entry.headword))
            entries[key] = _joined(entries[key], entry) if key in entries else entry
    summary = [f"{len(places):,} {fault} ({first_few(places)})" for fault, places in notes.items()]
    if not entries and (summary or not may_be_empty):
        raise InputError(
            name_of(path), None, "; ".join(["the idiom list has no entries", *summary])
        )
    if summary:
        warnings.warn(f"{name_of(path)}: {'; '.join(summary)}", stacklevel=1)
    return list(entries.values())


def _is_title(line: ListLine, row: ListRow, *, is_first: bool, is_numbered: bool) -> bool:
    """It stands first or in capitals, and says what the list is or lacks the others' marker."""
    words = words_of(line.wording)
    if not words or words[-1].endswith(INFINITIVES) or row.gloss_tr or row.gloss_en:
        return False
    stands_out = is_numbered and not (line.has_marker or line.meaning)
    names_list = bool(_TITLE.search(to_ascii(" ".join(words))))
    return (is_first and (names_list or stands_out)) or (names_list and line.wording.isupper())


def _entry(row: ListRow, line: ListLine, notes: Notes) -> Entry | None:
    def note(fault: str, text: str) -> None:
        notes.setdefault(fault, []).append(f"{row.where} {text[:40]!r}")

    listed = _matchable(line.wording)
    if not listed:
        note("row(s) passed over, which are not 2 to 20 words of one sentence", row.headword)
        return None
    for variant in row.variants:
        if not (forms := _matchable(variant)):
            note("variant(s) passed over, which are not 2 to 20 words of one sentence", variant)
        listed += forms
    verb = words_of(listed[0])[-1]
    if verb.endswith(INFINITIVES) and not readings(verb):
        note("row(s) with an unknown verb, which matches only as it is written", verb)
    if name_key(row.label) not in _LABELS:
        note("label(s) left out, which are not VID or LVC", row.label)
    if name_key(row.use) not in _USES:
        note("use(s) left out, which are not always or never", row.use)
    gloss = row.gloss_tr or " ".join(line.meaning.split()), row.gloss_en
    return Entry(
        listed[0],
        _LABELS.get(name_key(row.label), ""),
        tuple(dict.fromkeys(x for x in listed if x != listed[0])),
        gloss if any(gloss) else None,
        from_user=True,
        use=_USES.get(name_key(row.use), ""),
    )


def _matchable(notation: str) -> list[str]:
    forms = wordings(notation) if len(notation) <= _LONGEST_WORDING else []
    return [x for x in forms if 2 <= len(words_of(x)) <= _MOST_WORDS and _finds_itself(x)]


def _finds_itself(form: str) -> bool:
    """A match has room for few marks between its words, and for no sentence's end."""
    tokens = re.findall(r"[\w'’]+|\S", form)
    if len(tokens) <= len(form.split()) + 2 and not _SENTENCE_BREAK.search(form):
        return True
    return not _SENTENCE_BREAK.search(form) and bool(Matcher([Entry(form)])(tokens))


def _joined(first: Entry, second: Entry) -> Entry:
    """Dictionaries give each sense a row of its own. The first label holds, and the last use."""
    glosses = [gloss for gloss in (first.gloss, second.gloss) if gloss]
    turkish, english = (
        "; ".join(dict.fromkeys(gloss[i] for gloss in glosses if gloss[i])) for i in (0, 1)
    )
    return replace(
        first,
        label=first.label or second.label,
        variants=tuple(dict.fromkeys(first.variants + second.variants)),
        gloss=(turkish, english) if glosses else None,
        use=second.use or first.use,
    )
