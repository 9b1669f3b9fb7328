"""What a checkpoint's config.json says."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._stage1.scheme import FIRST_TAGS, SECOND_TAGS
from .source import read_json

_MODEL_TYPE = "dizgebert-idiom"


@dataclass(frozen=True)
class Settings:
    encoder_name: str
    bodies: tuple[str, ...]
    # For each layer, the checkpoint's row of each tag, in the order of our tags.
    tag_rows: tuple[list[int], list[int]]
    stage2: bool
    stage2_thresh: float


def read_settings(path: Path) -> Settings:
    config = read_json(path)

    def get(key: str, wanted: str, types: tuple[type, ...], default: Any = None) -> Any:
        value = config.get(key, default)
        if type(value) not in types:
            raise ValueError(f"{path}: {key} must be {wanted}, not {value!r}.")
        return value

    def is_on(key: str) -> bool:
        return get(key, "true or false", (bool,), False)

    def rows(key: str, ours: tuple[str, ...]) -> list[int]:
        theirs = get(key, "a list of tags", (list,))
        if sorted(map(str, theirs)) != sorted(ours):
            raise ValueError(f"{path}: {key} must be {list(ours)} in any order, not {theirs}.")
        return [theirs.index(tag) for tag in ours]

    if (model_type := config.get("model_type")) != _MODEL_TYPE:
        raise ValueError(f"{path}: model_type must be {_MODEL_TYPE!r}, not {model_type!r}.")
    stage2 = is_on("stage2")
    threshold = get("stage2_thresh", "a number", (int, float), None if stage2 else 0.5)
    if not 0 <= threshold <= 1:
        raise ValueError(f"{path}: stage2_thresh must be between 0 and 1, not {threshold}.")
    extra_bodies = ("bc" if is_on("ensemble_extra2") else "b") if is_on("ensemble") else ""
    return Settings(
        encoder_name=get("encoder_name", "a model's name", (str,), ""),
        bodies=("a", *extra_bodies),
        tag_rows=(rows("tags", FIRST_TAGS), rows("tags2", SECOND_TAGS)),
        stage2=stage2,
        stage2_thresh=float(threshold),
    )
