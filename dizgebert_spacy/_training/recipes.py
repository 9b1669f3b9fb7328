"""A recipe: what one kind of run changes in configs/config.cfg, and where its files go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import srsly
from spacy.util import load_config
from thinc.api import Config

COMPONENT = "dizgebert_idiom"
STAGES = ("stage1", "stage2")

_CONFIGS = Path("configs")


@dataclass(frozen=True)
class Recipe:
    name: str
    both: dict[str, Any] = field(default_factory=dict)  # overrides of the config
    stage1: dict[str, Any] = field(default_factory=dict)
    stage2: dict[str, Any] = field(default_factory=dict)
    benchmarks: list[str] = field(default_factory=list)  # beside PARSEME and everyday sentences
    narrow_to: int | None = None  # the width of stage 1's feed-forward layers
    student: dict[str, Any] = field(default_factory=dict)  # the settings of `shrink`
    sample: Path | None = None
    stages: Sequence[str] = STAGES

    @classmethod
    def named(cls, name: str) -> "Recipe":
        recipes: Any = srsly.read_yaml(_CONFIGS / "recipes.yml")
        if name not in recipes:
            raise ValueError(f"There is no recipe {name!r}; choose among {', '.join(recipes)}.")
        block = recipes[name]
        return cls(name, **{**block, "sample": block.get("sample") and Path(block["sample"])})

    @property
    def corpus(self) -> Path:
        return Path("corpus", self.name)

    @property
    def folder(self) -> Path:
        return Path("training", self.name)

    @property
    def result(self) -> Path:
        """The pipeline to ship."""
        return self.folder / ("student" if self.student else "pipeline")

    def config(self, stage: str | None = None, overrides: Mapping[str, Any] = {}) -> Config:
        """With its variables unresolved, so that a further override still reaches them."""
        changes = self.both | (getattr(self, stage) if stage else {}) | dict(overrides)
        return load_config(_CONFIGS / "config.cfg", overrides=changes)
