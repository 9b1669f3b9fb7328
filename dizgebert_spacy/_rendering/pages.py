"""The templates of the pages that stand alone."""

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def render_page(template: str, files: Sequence[str], **values: Any) -> bytes:
    environment = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": ",:"}
    subject = PureWindowsPath(files[0]).name if len(files) == 1 else f"{len(files):,} files"
    page = environment.get_template(template).render(subject=subject, **values)
    return page.encode(errors="backslashreplace")
