"""A user's own idiom list, as entries. A row that cannot match is passed over with a notice."""

import re
import warnings
from dataclasses import replace
from pathlib import Path

from .._lexicon.entry import Entry, ListedUse
from .._lexicon.keys import INFINITIVES, words_of
from .._lexicon.list_lines import ListLine, split_lines
from .._lexicon.matcher import Matcher
from .._lexicon.notation import wordings
from .._turkish.morphology import readings
from .._turkish.spelling import to_ascii
from .columns import name_key
from .decoding import name_of
from .errors import InputError, first_few
from .list_columns import may_name_headword
from .list_rows import ListRow, Unread, read_list_rows

_MOST_WORDS = 20
_LONGEST_WORDING = 500
_LABELS = {"": "", "vid": "VID", "deyim": "VID", "lvc": "LVC", "lvcfull": "LVC"}
_USES: dict[str, ListedUse] = {
    "": "",
    **dict.fromkeys(("always", "herzaman", "daima"), "always"),
    **dict.fromkeys(("never", "hicbirzaman", "asla"), "never"),
}
_TITLE = re.compile(
    r"\b(deyimler\w*|idioms|atasozleri|(deyim|idiom) (list|sozlu)\w*|unite"
    r"|(ilk|orta)okulu|lisesi|(egitim|ogretim) yili|\w harfi)\b"
)
_GRADE = re.compile(r"\d sinif")
_TITLE_OR_IDIOM = re.compile(r"\b(listesi|list|sozlugu|dersi|okulu)\b")
_TWO_VERBS = re.compile(r"m[ae]k ?[,-].*m[ae]k$")
_LEFTOVER = re.compile(r"[;()\[\]]|\d$|, \S+$|m[ae]k \w+ \w+m[ae]k$")
_SENTENCE_BREAK = re.compile(r"[.!?]\W*\s\w")

Notes = dict[str, list[str]]  # for each kind of fault, the places that have it


def read_lexicon(path: Path, *, may_be_empty: bool = False) -> list[Entry]:
    """Entries whose label is "" where the file gives none. Rows with one headword are joined."""
    entries: dict[tuple[str, ...], Entry] = {}
    notes: Notes = {}
    rows = _sound_rows(path, notes)
    lines = split_lines([x.headword for x in rows], [bool(x.gloss_tr or x.gloss_en) for x in rows])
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


def _sound_rows(path: Path, notes: Notes) -> list[ListRow]:
    read = list(read_list_rows(path))
    rows = [x for x in read if isinstance(x, ListRow)]
    errors = [x for x in read if isinstance(x, InputError)]
    if len(errors) > len(rows):
        raise errors[0]  # The fault is then the layout's, and the other rows are misread too.
    for error in errors:
        _, line, cause = error.args
        place = cause if line is None else f"line {line}: {cause}"
        notes.setdefault("row(s) passed over, which cannot be read", []).append(place)
    for fault, place in dict.fromkeys(x for x in read if isinstance(x, Unread)):
        notes.setdefault(fault, []).append(place)
    return rows


def _is_title(line: ListLine, row: ListRow, *, is_first: bool, is_numbered: bool) -> bool:
    """It says what the list is, or stands first and lacks the others' marker."""
    words = words_of(line.wording)
    has_cells = any((row.gloss_tr, row.gloss_en, row.use, row.label, row.variants))
    if not words or words[-1].endswith(INFINITIVES) or has_cells:
        return False
    text = to_ascii(" ".join(words_of(row.headword.removesuffix(line.meaning))))
    if _TITLE.search(text) or may_name_headword(text) or (is_first and _GRADE.search(text)):
        return True
    is_headline = line.wording.isupper() or (is_first and not line.wording.islower())
    may_name_list = is_headline and bool(_TITLE_OR_IDIOM.search(text))
    return (may_name_list or (is_first and is_numbered)) and not (line.has_marker or line.meaning)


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
    if _TWO_VERBS.search(listed[0]):
        note("row(s) with two verbs, which match only together", row.headword)
    if line.is_bracket_meaning:
        note("bracket(s) read as a meaning; an alternative starts with veya", row.headword)
    if name_key(row.label) not in _LABELS:
        note("label(s) left out, which are not VID or LVC", row.label)
    if name_key(row.use) not in _USES:
        note("use(s) left out, which are not always or never", row.use)
    gloss = row.gloss_tr or " ".join(line.meaning.split()), row.gloss_en
    if not any(gloss) and _LEFTOVER.search(listed[0]) and not _TWO_VERBS.search(listed[0]):
        note("row(s) that match only as a whole; put a colon before a meaning", row.headword)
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
