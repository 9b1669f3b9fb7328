"""Bring what an earlier release stored up to today's format."""

from typing import Any

from thinc.api import Model

from .._encoder.storage import FORMAT_VERSION, check_format
from .._encoder.weights import shim_of
from .model import get_bodies


def migrate(cfg: dict[str, Any], model: Model[Any, Any]) -> None:
    check_format(cfg["format"])
    if cfg["format"] == 1:
        # Its biases are folded into its weights, and a linear head implied the published decoder.
        head = shim_of(get_bodies(model)[0].get_ref("head")).weights
        is_linear = head is not None and not head.settings["hidden_width"]
        cfg["selection"] = {"decoder": "tags"} if is_linear else {}
    cfg["format"] = FORMAT_VERSION
