"""Operating points chosen on dev data, written into the heads' weights."""

import math

from .._lexicon.features import SECOND_PIECE_COLUMN, SHORT_GAP_COLUMNS, STRICT_COLUMN
from .._models.heads import TAGS, Head
from .._tagging.scheme import OUTSIDE

_DEFAULT_THRESHOLD = 0.3
_LITERAL = 0


def favour_strict_matches(head: Head, bonus: float) -> None:
    """Take `bonus` off O where words have a lexicon entry's own cases.

    PARSEME leaves many true idioms unmarked, so a tagger trained on it is shy.
    """
    head.shift(OUTSIDE, -bonus, feature=STRICT_COLUMN)


def favour_short_gaps(head: Head, bonus: float) -> None:
    """Take `bonus` off O for both pieces of a lexicon match with a gap of one or two words.

    Gappy expressions are so rare in PARSEME that a trained tagger proposes too few.
    """
    for column in SHORT_GAP_COLUMNS:
        head.shift(OUTSIDE, -bonus, feature=column)
    # A second piece belongs to layer 2, so there the bonus moves over.
    head.shift(OUTSIDE, bonus, feature=SECOND_PIECE_COLUMN)
    head.shift(TAGS + OUTSIDE, -bonus, feature=SECOND_PIECE_COLUMN)


def move_threshold(head: Head, cutoff: float) -> None:
    """Make the judge say 0.3, the default `stage2_thresh`, where it said `cutoff`."""
    head.shift(_LITERAL, _logit(_DEFAULT_THRESHOLD) - _logit(cutoff))


def _logit(probability: float) -> float:
    return math.log(probability / (1 - probability))
