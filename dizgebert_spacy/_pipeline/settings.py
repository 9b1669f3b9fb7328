"""The component's settings, checked."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from .._expression import LABELS, Expression


@dataclass(frozen=True)
class Stage2Settings:
    enabled: bool
    threshold: float
    labels: tuple[str, ...]
    gappy: bool

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise ValueError(f"stage2_thresh must be between 0 and 1, not {self.threshold}.")
        if unknown := set(self.labels) - set(LABELS):
            raise ValueError(f"stage2_labels may hold VID and LVC, not {sorted(unknown)}.")

    def judges(self, expression: Expression) -> bool:
        wanted = expression.label in self.labels and (self.gappy or not expression.gappy)
        return self.enabled and wanted


@dataclass(frozen=True)
class Selection:
    """How scores become the result; docs/api.md explains each. Biases are log-odds."""

    decoder: str = "lexicon"
    min_match_score: float = 0.5
    min_tag_score: float = 0.0
    match_bias: float = 0.0
    gap_bias: float = 0.0
    tag_bias: float = 0.0
    literal_bias: float = 0.0
    prior_weight: float = 0.0

    @classmethod
    def of(cls, block: Mapping[str, Any]) -> "Selection":
        names = [field.name for field in fields(cls)]
        for name, value in block.items():
            if name not in names:
                raise ValueError(f"selection has no {name!r}; it has {', '.join(names)}.")
            if name == "decoder":
                if value not in ("lexicon", "tags"):
                    raise ValueError(f"selection.decoder must be lexicon or tags, not {value!r}.")
            elif type(value) not in (int, float) or not math.isfinite(value):
                raise ValueError(f"selection.{name} must be a number, not {value!r}.")
            elif name.startswith("min_") and not 0 <= value <= 1:
                raise ValueError(f"selection.{name} must be between 0 and 1, not {value}.")
        return cls(**block)

    @property
    def tags_alone(self) -> bool:
        """Whether the result is what the tags say of the tokens, as they were typed."""
        return self.decoder == "tags"
