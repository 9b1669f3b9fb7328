"""What the columns of an idiom list hold, by their names."""

import re
from functools import lru_cache

from .columns import name_key

GLOSSES = ("gloss_tr", "gloss_en")

_NAMES = {
    "label": "label type category etiket tur turu kategori",
    "variants": "variants variant varyant varyantlar degiske degiskeler",
    "use": "use",
    "usage": "usage kullanim kullanimi",  # a use, or an example sentence
}
_FIELDS = {key: field for field, keys in _NAMES.items() for key in keys.split()}
# A name is made of these alone, so that `Örnek anlam` and `Almanca karşılığı` are not taken.
_PART = re.compile(
    r"(?P<headword>headword|idioms?|expressions?|phrases?|deyim(?:ler)?(?:in(?!g))?(?:adi)?"
    r"|atasoz(?:u|leri)|kalip|ifade(?:ler)?|madde(?:basi)?|soz(?:um)?)"
    r"|(?P<meaning_tr>(?:anlam|aciklama|tanim|mana|karsili[kg])(?:lar)?(?:s?i)?|turkcesi|gloss)"
    r"|(?P<meaning_en>(?:meaning|definition|translation|equivalent|explanation)s?|ceviri(?:si)?)"
    r"|(?P<english>ingilizce(?:si)?|english|eng?|ing(?!loss))"
    r"|(?P<turkish>turkce|turkish|tr)"
    r"|veya|ve|in|of|the|\d"
)


@lru_cache(maxsize=1000)
def field_of(column: str) -> str | None:
    """`turkish` is the headword where no column is, and otherwise the Turkish gloss."""
    key = name_key(re.sub(r" \d+$", "", column[:100]))  # A repeated name has a number.
    if key in _FIELDS or _PART.sub("", key):
        return _FIELDS.get(key)
    parts = {found.lastgroup for found in _PART.finditer(key)}
    if "english" in parts:
        return "gloss_en"
    if "meaning_tr" in parts or {"meaning_en", "turkish"} <= parts:
        return "gloss_tr"
    if "meaning_en" in parts:
        return "gloss_en"
    return next((field for field in ("headword", "turkish") if field in parts), None)


def may_name_headword(column: str) -> bool:
    return field_of(column) in ("headword", "turkish")


def column_groups(columns: list[str]) -> list[dict[str, str]]:
    """The known columns with their fields, for each of the lists that stand side by side."""
    known = {column: field for column in columns if (field := field_of(column))}
    turkish = "gloss_tr" if "headword" in known.values() else "headword"
    fields = [turkish if field == "turkish" else field for field in known.values()]
    groups: list[dict[str, str]] = [{}]
    seen: set[str] = set()
    for column, field, following in zip(known, fields, [*fields[1:], ""], strict=False):
        if field == "headword" and field in seen and (following in seen or column[-1].isdigit()):
            groups.append({})
        groups[-1][column] = field
        seen.add(field)
    return groups if "headword" in seen else []
