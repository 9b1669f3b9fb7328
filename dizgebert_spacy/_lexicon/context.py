"""What the words around a match say against it: names, missing negation, the wrong voice."""

import re
from collections.abc import Container, Sequence

from .._turkish.morphology import Nominal, causative_base, readings, verb_readings
from .._turkish.spelling import lookup_form, to_ascii
from .match import Match

_CLAUSE = 8  # words
_CLAUSE_ENDING = re.compile("(?:[rz]s[ae][mnk]?|[ıiuü]nc[ae]|ken)$")
_STOPS = frozenset({".", "!", "?", ";", ":"})
# Capitalised by right, though lists often have them in lower case.
_PROPER = re.compile(
    "allah|tanrı|hak(k|$)|mevla|rab(b|$)|huda|yarada|azrail|şeytan|hızır|cennet|cehennem|kabe"
    "|kur'?an|fatiha|amentü|besmele|arap|arab|fransız|ingiliz|çin($|ce|gene)|türk|rum|acem|alman"
    "|müslüman|yahudi|gavur|nuh|eyüp|karun|nemrut|mısır|bağdat|halep|karadeniz|marmara|ramazan"
)
_NEGATES_AFTER = re.compile(
    r"degil\w*|yok(t\w+|mus|sa|ken)?|imkansiz\w*|olanaksiz\w*|zor(d\w+)?|guc(t\w+)?|asla|ne|sanki"
    r"|m[iu](y\w+|s[iu]n\w*|d[iu]r)?"
)
_NEGATES_BEFORE = re.compile(
    r"ne|hic|sanki|nasil|kim(in|e|i)?|kimse\w*|hangi|niye|neden|nicin|nere?de[n]?|nadiren"
)
_FINITE = re.compile(
    r"([dt][ıiuü]([mnk]|n[ıiuü]z|l[ae]r)?|yor(u[mz]|sun|sunuz|lar)?|m[ıiuü]şt[ıiuü]r)$"
)
_AORIST_PERSON = re.compile(r"(|s[ae].*|l[ae]r.*|s[ıiuü]n([ıiuü]z)|[ıiuü][mz])")


def has_name(match: Match, words: Sequence[str], line_starts: Container[int]) -> bool:
    """Whether a member has a capital that nothing but a name explains."""
    capitals = [
        i
        for i in match.members
        if i and words[i][0].isupper() and not words[i].isupper() and i not in line_starts
    ]
    if not capitals or (len(match.members) > 2 and not match.loose_words):
        return False
    if match.verbal and all(words[i][0].isupper() for i in match.members):
        return False  # a title
    forms = " ".join((match.entry.headword, *match.entry.variants)).split()
    listed = tuple(lookup_form(x).partition("'")[0] for x in forms if x[0].isupper() or "'" in x)
    for i in capitals:
        word, before = lookup_form(words[i]), words[i - 1]
        inside = before[-1].isalpha() or (before == "," and bool(match.gap or match.loose_words))
        if inside and not _PROPER.match(word) and not word.startswith(listed):
            return not _is_headline(words[max(i - _CLAUSE, 0) : i + _CLAUSE])
    return False


def is_negated(words: Sequence[str], verb: int) -> bool:
    """Whether a verb without a negative suffix is denied, or doubted by a question."""
    if lookup_form(words[verb]).startswith(("yok", "değil")):
        return True
    is_finite = _FINITE.search(lookup_form(words[verb])) is not None
    for distance, word in enumerate(words[verb + 1 : verb + 6]):
        if word in _STOPS or word == "," or (is_finite and distance):
            break
        word = lookup_form(word)
        if _NEGATES_AFTER.fullmatch(to_ascii(word)):
            return True
        # toz kondurmak istemedi
        if not is_finite and any(reading.negative for reading in verb_readings(word)):
            return True
    if verb and lookup_form(words[verb - 1]) in ("zor", "güç"):
        return True
    for word in reversed(words[max(verb - _CLAUSE, 0) : verb]):
        if word in _STOPS:
            break
        word = to_ascii(lookup_form(word))
        if _NEGATES_BEFORE.fullmatch(word) or word in ("mi", "mu"):
            return True
    return False


def is_plain_aorist(match: Match, listed_verb: str, words: Sequence[str]) -> bool:
    """Whether çıkarsa is çık-ar-sa, for want of the object that çıkar-sa would need."""
    root = listed_verb[:-3]
    if not (base := causative_base(root)):
        return False
    word = lookup_form(words[match.members[0 if match.inverted else -1]]).rstrip(".,!?")
    if not (word.startswith(root) and _AORIST_PERSON.fullmatch(word[len(root) :])):
        return False
    if not any(verb.root == base and not verb.voices for verb in verb_readings(word)):
        return False
    owned = False
    before = range(max(match.members[0] - 4, 0), match.members[0])
    # An object before another clause's verb is that verb's.
    start = max((i + 1 for i in before if _ends_clause(words[i])), default=before.start)
    for i in range(start, match.members[-1]):
        found = readings(lookup_form(words[i]))
        cases = {x.case for x in found if isinstance(x, Nominal)}
        # After a genitive, suçu is the subject "his crime".
        if i not in match.members and "Acc" in cases and not (owned and "Nom" in cases):
            return False
        owned = owned or "Gen" in cases
    return True


def _ends_clause(word: str) -> bool:
    word = lookup_form(word)
    return bool(_CLAUSE_ENDING.search(word) and verb_readings(word))


def _is_headline(words: Sequence[str]) -> bool:
    long = [word for word in words if len(word) > 3 and word[0].isalpha()]
    return sum(word[0].isupper() for word in long) >= 0.85 * len(long)
