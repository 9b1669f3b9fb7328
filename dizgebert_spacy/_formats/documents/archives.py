"""Zip files, which .docx, .xlsx, .ods and .epub are."""

from pathlib import Path
from zipfile import ZipFile

from ..errors import InputError
from ..limits import ZIP_BYTES, check_unpacked


def open_archive(path: Path) -> ZipFile:
    archive = ZipFile(path)
    try:
        check_unpacked(sum(x.file_size for x in archive.infolist()), path.stat().st_size, ZIP_BYTES)
    except ValueError as error:
        archive.close()
        raise InputError(path.name, None, str(error)) from None
    return archive
