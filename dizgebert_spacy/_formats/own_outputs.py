"""Telling our own results from users' files, so that we neither read ours nor replace theirs."""

import codecs
import gzip
import io
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

AUTHOR = "dizgebert"

_LONGEST_LINE = 1 << 22  # enough for the longest record
_TICK = 100  # nanoseconds, the step of a file's time on Windows
_TICKS = 10**6
_TABLE = re.compile(
    r"(sep=.\s+)?(file\W+line\W+expression\W+label\W+use|headword\W+label\W+count\W+files)\W"
)
_OTHER = re.compile(
    r'\{"text": "[^\n]*", "source": \{"file": [^\n]*"idioms_literal": \['
    r"|<!DOCTYPE html>.{0,600}<title>(Deyimler</title>\n<style>\nbody|Turkish idioms in )"
    r"|# global.columns = [^\n]*\n# source_sent_id = \. \. \S+:\d+:\d+\n"
    r"|#separator:tab\n#html:true\n#tags:dizgebert\n"
    r'|\{\s*"finished": \w+,\s*"shards"|\{\n  "system": "[^\n]*",\n  "files"',
    re.DOTALL,
)
# Users' notes and grep's output start so too. Only ours go on to a line for an expression.
_TEXT_RECORD = re.compile(r"(<stdin>|[^\n]{1,999}\.[a-zA-Z]{2,6}):\d+: ")
_TEXT_EXPRESSION = re.compile(r"^    \S.*  (VID|LVC|literal)(  |$)", re.MULTILINE)


def stamp(path: Path) -> None:
    """Put a check number in the last digits of the file's time, which any edit resets.

    A cupt file or a DocBin has no room for a mark, and a mark would outlive a user's corrections.
    """
    status = path.stat()
    with suppress(OSError):  # Some file systems keep no times.
        os.utime(path, ns=(status.st_atime_ns, _stamped_time(status)))


def may_be_replaced(path: Path) -> bool:
    """Whether it is empty or ours. A table or text that may have been edited is the user's."""
    return not path.stat().st_size or _is_stamped(path) or bool(_OTHER.match(_start(path)))


def is_own_output(path: Path) -> bool:
    try:
        if path.suffix.lower() == ".xlsx":
            with ZipFile(path) as workbook, workbook.open("docProps/core.xml") as properties:
                return f"creator>{AUTHOR}<".encode() in properties.read(10_000)
        start = _start(path)
        if _is_stamped(path) or _TABLE.match(start.lstrip('"')) or _OTHER.match(start):
            return True
        return bool(_TEXT_RECORD.match(start) and _TEXT_EXPRESSION.search(_start(path, 10**6)))
    except (OSError, BadZipFile, KeyError):
        return False  # Its reader reports what is wrong.


def _start(path: Path, characters: int = 1000) -> str:
    """Users gzip our results, and PowerShell's `>` saves them as UTF-16."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with suppress(gzip.BadGzipFile, EOFError, zlib.error), opener(path, "rb") as file:
        is_wide = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        file.seek(0)
        with io.TextIOWrapper(file, "utf-16" if is_wide else "utf-8-sig", "replace") as text:
            return text.read(characters) + text.readline(_LONGEST_LINE)
    return ""


def _is_stamped(path: Path) -> bool:
    status = path.stat()
    return status.st_mtime_ns == _stamped_time(status)


def _stamped_time(status: os.stat_result) -> int:
    coarse = status.st_mtime_ns // (_TICK * _TICKS)
    return (coarse * _TICKS + zlib.crc32(f"{coarse} {status.st_size}".encode()) % _TICKS) * _TICK
