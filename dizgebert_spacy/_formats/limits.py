"""What a user's file may hold; docs/input.md states these. Past them it is refused."""

from .errors import InputError

MEGABYTE = 10**6

LONGEST_RECORD = 1_000_000  # characters, with its other fields
MOST_LINES_A_ROW = 10_000
# A sheet of Excel has 1,048,576 rows, and its export may have them all.
MOST_BLANK_LINES = 2_000_000
DEEPEST_JSON = 100
DEEPEST_HTML = 5_000
MOST_CELLS = 20_000_000  # of the rectangle that holds a sheet's values

# Real text packs by less than this, so only more is held against the sizes below.
PACKING_RATIO = 100
GZIP_BYTES = 2000 * MEGABYTE
DOCBIN_BYTES = 100 * MEGABYTE
ZIP_BYTES = 20 * MEGABYTE

DOCUMENT_MEMORY = 1000 * MEGABYTE
DOCUMENT_SECONDS = 30  # and as many again for each megabyte

TOO_LONG = f"the record is longer than the limit of {LONGEST_RECORD:,} characters; split it"


def count_blanks(blanks: int, is_blank: bool, name: str) -> int:
    """The count after one more line or row. Each with text makes room for 100 blank ones."""
    if is_blank and blanks >= MOST_BLANK_LINES:
        raise InputError(name, None, f"it is past the limit of {MOST_BLANK_LINES:,} blank lines")
    return blanks + 1 if is_blank else max(blanks - 100, 0)


def check_unpacked(unpacked: int, packed: int, limit: int) -> None:
    if unpacked > max(limit, PACKING_RATIO * packed):
        raise ValueError(
            f"it unpacks to over {limit // MEGABYTE:,} MB and over {PACKING_RATIO} times its size, "
            "which is past the limit"
        )
