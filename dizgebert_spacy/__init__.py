"""Turkish idioms and light-verb constructions for spaCy.

The public names are those in `__all__`; modules that start with an underscore are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._workarounds import when_spacy_is_imported

if TYPE_CHECKING:
    from ._lookup.dictionary import lookup
    from ._pipeline.loading import load
    from ._published.idiom_model import IdiomModel
    from ._rendering.marked_text import render

__all__ = ["IdiomModel", "load", "lookup", "render"]

# Imported on first use, so that `dizgebert --help` does not wait for spaCy and torch.
_HOMES = {
    "IdiomModel": "._published.idiom_model",
    "load": "._pipeline.loading",
    "lookup": "._lookup.dictionary",
    "render": "._rendering.marked_text",
}

# A program that only reads saved Docs needs our extensions too, whichever import comes first.
when_spacy_is_imported(lambda: import_module("._annotations", __name__))


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
