"""Sentences with expressions marked by character offsets, as every source yields them."""

from typing import NamedTuple


class Mark(NamedTuple):
    """`use` is "figurative", "literal", "unknown", or "none" for words that merely co-occur."""

    offsets: tuple[tuple[int, int], ...]
    label: str
    use: str
    headword: str

    def bracketed(self, text: str) -> str:
        for start, end in reversed(self.offsets):
            text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
        return text


class MarkedText(NamedTuple):
    text: str
    marks: tuple[Mark, ...]
    genre: str = ""
