"""An e-book's blocks of visible text, in reading order."""

import posixpath
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from ..block import Block
from ..decoding import decoded
from ..errors import InputError
from .archives import open_archive
from .html import chapter_name, visible_blocks

_ENCRYPTION = "META-INF/encryption.xml"


def read(path: Path, encoding: str | None) -> Iterator[Block]:
    """A chapter is a file of the book, named by its first heading."""
    numbers = count(1)
    with open_archive(path) as archive:
        locked = unquote(archive.read(_ENCRYPTION)) if _ENCRYPTION in archive.namelist() else ""
        for part in _spine(archive):
            if f'"{part}"' in locked:
                raise InputError(path.name, None, "the book is locked with DRM")
            page = decoded(archive.read(part), encoding, part)
            blocks = list(visible_blocks(page, path.name))
            headings = (text for tag, text in blocks if re.fullmatch(r"h\d", tag))
            chapter = chapter_name(next(headings, posixpath.basename(part)))
            yield from (Block(text, next(numbers), {"chapter": chapter}) for _, text in blocks)


def _spine(archive: ZipFile) -> list[str]:
    [root, *_] = fromstring(archive.read("META-INF/container.xml")).iterfind(".//{*}rootfile")
    name = root.attrib["full-path"]
    package = fromstring(archive.read(name))
    items = {x.attrib["id"]: x.attrib for x in package.iterfind(".//{*}item")}
    spine = (items[x.attrib["idref"]] for x in package.iterfind(".//{*}itemref"))
    return [
        posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(item["href"])))
        for item in spine
        if "nav" not in item.get("properties", "").split()
        and "image" not in item.get("media-type", "")
    ]
