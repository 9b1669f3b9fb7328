"""The output formats' names, apart from their writers so that --help need not import spaCy."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, TypeVar

OutputFormat = Literal["text", "jsonl", "csv", "xlsx", "cupt", "spacy", "html"]
GlossaryFormat = Literal["csv", "xlsx", "html", "anki"]

SUFFIXES: dict[OutputFormat, str] = {
    "text": ".txt",
    "jsonl": ".jsonl",
    "csv": ".csv",
    "xlsx": ".xlsx",
    "cupt": ".cupt",
    "spacy": ".spacy",
    "html": ".html",
}
GLOSSARY_SUFFIXES: dict[GlossaryFormat, str] = {
    "csv": ".csv",
    "xlsx": ".xlsx",
    "html": ".html",
    "anki": ".txt",
}

_Format = TypeVar("_Format", bound=str)


def format_for(output: Path | None, suffixes: Mapping[_Format, str]) -> _Format:
    """The format that an output's name asks for. Without an ending it is the first."""
    ending = output.suffix.lower() if output else ""
    for name, suffix in suffixes.items():
        if ending in ("", suffix) or (ending, suffix) == (".htm", ".html"):
            return name
    other_way = ", or give --format" * (len(suffixes) > 1)
    raise ValueError(f"{output}: end the name in {', '.join(suffixes.values())}{other_way}")
