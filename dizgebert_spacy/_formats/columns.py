"""Column and field names, however they are typed."""

import re

from .._turkish.spelling import lookup_form, to_ascii

_SEPARATORS = re.compile(r"[\W_]+")


def name_key(name: str) -> str:
    """`CÜMLE`, `Cümle ` and `cumle` have one key, as do `gloss_tr` and `Gloss (TR)`."""
    return _SEPARATORS.sub("", to_ascii(lookup_form(name))) or name.strip()


def listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:30] if name) or "none"
