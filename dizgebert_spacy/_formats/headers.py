"""Which of a table's first rows is its header, among titles, labels and data."""

import re
from collections.abc import Callable, Iterator

from .delimited import Row, filled

IsName = Callable[[str], bool]

_PROSE = re.compile(r"\S\s+\S+\s+\S|[.!?…]\s*$")


def ranked_headers(rows: list[Row], is_name: IsName) -> Iterator[tuple[tuple[int, ...], Row]]:
    """The rows that may be the header, each with a rank. The lowest is the likeliest."""
    named: list[int] = []  # the wanted columns of the last row that may be a full header
    for index, (line, cells) in enumerate(rows):
        if named and _holds_data(cells, named):
            return  # A header further down would leave this row out.
        if not any(map(is_name, cells)) or _is_data(rows, index):
            continue
        below = [x for _, x in rows[index + 1 :]]
        fits = 2 * sum(len(x) > 1 for x in below) >= len(below)
        if fits or not index or len(cells) == 1:
            # A title may be "Metin" or "Cümle, örnek": several names that fit the rows win.
            is_lone, is_label, own = filled(cells) < 2, _is_label(cells), set(_columns(cells))
            covers = bool(below) and all(own.issuperset(_columns(x)) for x in below)
            rank = (is_lone, not fits, is_label, not covers, line, -len(cells))
            yield rank, (line, [cell.strip() for cell in cells])
            if not (is_lone or is_label):
                named = [column for column, cell in enumerate(cells) if is_name(cell)]


def is_title(header: Row, rows: list[Row], *, needs_header: bool) -> bool:
    """A lone name is a title above numbers, or above pairs that can be read without a header."""
    line, names = header
    if filled(names) > 1:
        return False
    [column] = _columns(names)
    below = [cells for number, cells in rows if number > line]
    worded = [[i for i, cell in enumerate(x) if any(map(str.isalpha, cell))] for x in below]
    if any(worded) and not any(column in x for x in worded):
        return True
    pairs = sum(len(x) == 2 and x[0] == column for x in worded)
    return not needs_header and 2 * pairs > len(below)


def _is_data(rows: list[Row], index: int) -> bool:
    """Right under a row as full as itself, a cell such as the genre "yorum" is no name."""
    line, cells = rows[index]
    if not index or rows[index - 1][0] != line - 1 or filled(cells) < 2:
        return False
    above, below = rows[index - 1][1], rows[index + 1 :]
    if _is_numbered(cells):
        return len(above) > 1
    heads_numbers = below and all(_is_numbered(x) for _, x in below) and not _is_numbered(above)
    return filled(above) >= filled(cells) and not (heads_numbers or _is_label(above))


def _holds_data(cells: list[str], named: list[int]) -> bool:
    has_text = any(_PROSE.search(cells[column]) for column in named if column < len(cells))
    return not _is_label(cells) and (has_text or _is_numbered(cells))


def _is_label(cells: list[str]) -> bool:
    """Such as `Yazar: | Ömer Seyfettin`."""
    colons = [cell.rstrip().endswith(":") for cell in cells if cell.strip()]
    return colons[0] and not all(colons)


def _is_numbered(cells: list[str]) -> bool:
    return cells[_columns(cells)[0]].strip().rstrip(".").isdigit()


def _columns(cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if cell.strip()]
