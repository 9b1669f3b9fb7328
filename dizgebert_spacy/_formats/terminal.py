"""Users' text made safe for a terminal."""

import re

# Control codes other than tabs and line ends, and the marks that reorder a line.
_CONTROLS = re.compile(
    "[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|\r(?!\n)"
)
_LINE_END = re.compile("\r?\n")


def without_controls(text: str) -> str:
    """Control codes are spelled out as in JSON, such as `\\u001b`."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def printable(text: str) -> str:
    """The text on one line, without control codes."""
    return without_controls(_LINE_END.sub(" ", text))
