"""Where a checkpoint's files are. Its Python files are neither fetched nor opened."""

import json
from pathlib import Path
from typing import Any

import huggingface_hub

CONFIG = "config.json"
WEIGHTS = "model.safetensors"
TOKENIZER = "tokenizer.json"
TOKENIZER_CONFIG = "tokenizer_config.json"
VOCABULARY = "vocab.txt"


def find_folder(source: str, revision: str | None) -> Path:
    """The folder itself, or a download of the Hugging Face repository of that name."""
    if Path(source).is_file():
        raise ValueError(f"{source} is a file. Give the folder with {CONFIG} and {WEIGHTS}.")
    if not Path(source).is_dir():
        folder = _download(source, revision)
    elif revision is None:
        folder = Path(source)
    else:
        raise ValueError(f"A revision goes with a Hugging Face name, but {source} is a folder.")
    if missing := [name for name in (CONFIG, WEIGHTS) if not (folder / name).is_file()]:
        raise ValueError(f"{source} has no {' and no '.join(missing)}.")
    return folder


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path} is not valid JSON: {error}") from error
    if not isinstance(content, dict):
        raise ValueError(f"{path} must hold a JSON object.")
    return content


def _download(name: str, revision: str | None) -> Path:
    files = [CONFIG, WEIGHTS, TOKENIZER, TOKENIZER_CONFIG, VOCABULARY]
    try:
        return Path(
            huggingface_hub.snapshot_download(name, revision=revision, allow_patterns=files)
        )
    except Exception as error:  # the client's errors, and its transport's, share no base class
        reason = " ".join(str(error).split())
        raise OSError(
            f"{name} is not a folder, and Hugging Face did not supply it: {reason}"
        ) from error
