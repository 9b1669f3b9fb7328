"""CoNLL-U, and cupt, which adds an 11th column of multiword expressions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from spacy.tokens import Doc
from spacy.vocab import Vocab

from .._expression import Expression
from .decoding import find_fault, read_blocks
from .errors import InputError

_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?", re.ASCII)
_CODE = re.compile(r"(\d{1,9})(?::(\S+))?", re.ASCII)
_APOSTROPHE_SUFFIX = re.compile(r"['’]\w+")
_FORM, _MISC, _MWE = 1, 9, 10
_COLUMNS_COMMENT = "# global.columns ="
HEADER = f"{_COLUMNS_COMMENT} ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"


class CuptError(InputError):
    """A sentence that breaks the format."""


@dataclass
class CuptSentence:
    """A sentence's lines as they stand, and the words that a reader sees in them.

    A range row such as `2-3 vermişti` is one word. A row whose form is `_` is no word: in
    PARSEME's Turkish files it is the stem of the next row's.
    """

    first_line: int
    lines: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    spaces: list[bool] = field(default_factory=list)
    word_rows: list[int] = field(default_factory=list)  # the index in `lines` that marks each word
    expressions: list[Expression] = field(default_factory=list)  # labelled as in the file
    marked_rows: list[tuple[int, ...]] = field(default_factory=list)  # of each, in `lines`
    annotated: bool = False

    @property
    def text(self) -> str:
        return "".join(x + " " * space for x, space in zip(self.words, self.spaces, strict=True))

    def to_doc(self, vocab: Vocab) -> Doc:
        """As one sentence, whatever full stops it holds."""
        starts: list[bool | int | None] = [i == 0 for i in range(len(self.words))]
        return Doc(vocab, words=self.words, spaces=self.spaces, sent_starts=starts)


def read_cupt(lines: Iterable[str], name: str) -> Iterator[CuptSentence]:
    """`name` is the file's, for error messages."""
    for first_line, block in read_blocks(lines):
        yield parse_sentence(block, first_line, name)


def parse_sentence(lines: list[str], first_line: int, name: str) -> CuptSentence:
    if fault := find_fault("\n".join(lines), name, first_line):
        raise fault
    sentence = CuptSentence(first_line, lines)
    members: dict[str, set[int]] = {}
    rows: dict[str, list[int]] = {}
    labels: dict[str, str] = {}
    in_range = range(0)
    previous = 0
    for index, line in enumerate(lines):
        if line.startswith("#"):
            continue
        row = line.split("\t")
        if len(row) not in (_MWE, _MWE + 1):
            cause = f"a row needs 10 or 11 tab-separated columns, and this one has {len(row)}"
            raise CuptError(name, first_line + index, cause)
        if not (row_id := _ID.fullmatch(row[0])) or not row[_FORM]:
            raise CuptError(name, first_line + index, "a row must start with an ID and a form")
        number, separator = int(row_id[1]), row_id[2]
        if separator == ".":
            continue
        if number == 1 <= previous:
            # In PARSEME's Turkish test file, the IDs start again after a headline.
            previous, in_range = 0, range(0)
        if number <= previous or (separator and int(row_id[3]) < number):
            raise CuptError(name, first_line + index, f"the ID {row[0]} is out of order")
        previous = previous if separator else number
        if separator == "-":
            in_range = range(number, int(row_id[3]) + 1)
        if number in in_range and not separator:
            word = len(sentence.words) - 1
            if number == in_range.start:
                sentence.word_rows[word] = index
        else:
            word = len(sentence.words)
            if row[_FORM] != "_" or separator:
                _add_word(sentence, row, index)
        codes = row[_MWE].strip() if len(row) > _MWE else "_"
        sentence.annotated |= codes != "_"
        for code in codes.split(";") if codes not in ("*", "_") else ():
            if not (parsed := _CODE.fullmatch(code)):
                cause = f"{code!r} is not an expression code such as 1:VID, 1 or *"
                raise CuptError(name, first_line + index, cause)
            members.setdefault(parsed[1], set()).add(word)
            rows.setdefault(parsed[1], []).append(index)
            if parsed[2] and parsed[1] in labels:
                cause = f"expression {parsed[1]} begins twice; a blank line must end each sentence"
                raise CuptError(name, first_line + index, cause)
            if parsed[2]:
                labels[parsed[1]] = parsed[2]
    for code, words in members.items():
        if code not in labels or max(words) >= len(sentence.words):
            raise CuptError(name, first_line, f"expression {code} lacks a category or a word")
        sentence.expressions.append(Expression(tuple(sorted(words)), labels[code]))
        sentence.marked_rows.append(tuple(rows[code]))
    if sentence.spaces:
        sentence.spaces[-1] = False
    return sentence


def _add_word(sentence: CuptSentence, row: list[str], index: int) -> None:
    if sentence.words and _APOSTROPHE_SUFFIX.fullmatch(row[_FORM]):
        sentence.spaces[-1] = False
    sentence.words.append(row[_FORM])
    sentence.spaces.append("SpaceAfter=No" not in row[_MISC])
    sentence.word_rows.append(index)


def new_sentence(words: Sequence[str], spaces: Sequence[bool], source: str) -> CuptSentence:
    """A sentence that came from no cupt file. `source` says on one line where it is from."""
    forms = [" ".join(word.split()) for word in words]
    sentence = CuptSentence(0, words=forms, spaces=[*spaces[:-1], False])
    sentence.lines = [f"# source_sent_id = . . {source}", f"# text = {sentence.text}"]
    for number, (form, space) in enumerate(zip(forms, spaces, strict=True), start=1):
        sentence.word_rows.append(len(sentence.lines))
        misc = "_" if space else "SpaceAfter=No"
        sentence.lines.append("\t".join([str(number), form, *"_" * (_MISC - 2), misc]))
    return sentence


def write_sentence(sentence: CuptSentence, expressions: Iterable[Expression]) -> str:
    """Its lines with these expressions in column 11. `HEADER` stands for its own, if it has one."""
    codes: dict[int, list[str]] = {}
    for number, expression in enumerate(sorted(expressions, key=lambda x: x.members), start=1):
        label = "LVC.full" if expression.label == "LVC" else expression.label
        for member in expression.members:
            code = f"{number}:{label}" if member == expression.members[0] else str(number)
            codes.setdefault(sentence.word_rows[member], []).append(code)
    lines = [
        _with_codes(line, codes.get(i, []))
        for i, line in enumerate(sentence.lines)
        if not line.startswith(_COLUMNS_COMMENT)
    ]
    return "\n".join(lines) + "\n\n" if lines else ""


def _with_codes(line: str, codes: list[str]) -> str:
    if line.startswith("#"):
        return line
    return "\t".join([*line.split("\t")[:_MWE], ";".join(codes) or "*"])
