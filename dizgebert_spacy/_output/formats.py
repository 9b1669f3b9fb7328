"""The output formats' names, apart from their writers so that --help need not import spaCy."""

from pathlib import Path
from typing import Literal

OutputFormat = Literal["text", "jsonl", "csv", "cupt", "spacy", "html"]

SUFFIXES: dict[OutputFormat, str] = {
    "text": ".txt",
    "jsonl": ".jsonl",
    "csv": ".csv",
    "cupt": ".cupt",
    "spacy": ".spacy",
    "html": ".html",
}


def format_for(output: Path | None) -> OutputFormat:
    """The format that an output file's name asks for."""
    if output is None or not output.suffix:
        return "text"
    for name, suffix in SUFFIXES.items():
        if output.suffix.lower() == suffix:
            return name
    raise ValueError(f"{output}: end the name in {', '.join(SUFFIXES.values())}, or give --format")
