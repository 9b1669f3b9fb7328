"""Users' text made safe for a terminal."""

import re

# Control codes, and the marks that reorder a line.
_CONTROLS = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with control codes spelled out, as in `\\x1b`."""
    one_line = text.replace("\n", " ")
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), one_line)
