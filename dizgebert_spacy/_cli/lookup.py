"""`dizgebert lookup`."""

import json
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from .._formats.terminal import printable, without_controls
from . import options
from .reading import notify

if TYPE_CHECKING:
    from .._lookup.dictionary import DictionaryEntry

Query = Annotated[
    list[str], Argument(help="A Turkish expression or word in any form, or an English meaning.")
]
Limit = Annotated[int, Option("--limit", "-n", min=1, help="The most entries to show.")]
Format = Annotated[Literal["text", "jsonl"], Option("--format", "-f", help="jsonl is for scripts.")]


def lookup(
    query: Query, limit: Limit = 10, format: Format = "text", lexicon: options.Lexicon = None
) -> None:
    """Look an idiom up, in Turkish or by its English meaning."""
    from .._lookup.dictionary import lookup

    text = " ".join(query)
    entries = lookup(text, limit, lexicon=lexicon)
    if not entries:
        notify(f"nothing found for {text!r}")
    if format == "text":
        content = "\n".join(map(_readable, entries))
    else:
        content = "".join(json.dumps(asdict(x), ensure_ascii=False) + "\n" for x in entries)
    sys.stdout.buffer.write(without_controls(content).encode())
    sys.stdout.buffer.flush()


def _readable(entry: "DictionaryEntry") -> str:
    kind = "light verb" if entry.label == "LVC" else "idiom"
    details = {**entry.gloss, "also": "; ".join(entry.variants), "e.g.": entry.example}
    lines = [f"{entry.headword}  ({', '.join(filter(None, (kind, entry.commonness)))})"]
    lines += [f"    {name:<5} {text}" for name, text in details.items() if text]
    return "".join(printable(line) + "\n" for line in lines)
