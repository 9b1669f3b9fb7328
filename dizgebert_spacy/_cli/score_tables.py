"""Evaluation results as terminal tables and as JSON."""

from itertools import groupby
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from .._evaluation.estimates import Estimate, Results
from .._formats.terminal import printable


def print_results(title: str, results: Results) -> None:
    """Neighbouring rows with the same measures share a table."""
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(printable(title), style="bold")
    for measures, rows in groupby(results.items(), key=lambda item: tuple(item[1])):
        columns = [Column(_spaced(x), justify="right", overflow="fold") for x in measures]
        table = Table(Column(overflow="fold"), *columns, box=box.SIMPLE_HEAD, padding=0)
        for name, row in rows:
            table.add_row(_spaced(name), *map(_cell, row.values()))
        console.print(table)


def to_json(results: Results) -> dict[str, Any]:
    return {
        name: {key: x._asdict() if isinstance(x, Estimate) else x for key, x in row.items()}
        for name, row in results.items()
    }


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _cell(value: Estimate | int | None) -> str:
    if isinstance(value, Estimate):
        return f"{value.value:.1f} [{value.low:.1f}, {value.high:.1f}]"
    return "n/a" if value is None else str(value)
