"""A stretch of a document's text, with where it stands."""

from typing import NamedTuple

Place = dict[str, str | int]  # a page, a time, a sheet or a chapter


class Block(NamedTuple):
    text: str
    line: int  # or its number, in a format without lines
    place: Place


def describe_place(place: Place) -> str:
    return ", ".join(f"{name} {value}" for name, value in place.items())
