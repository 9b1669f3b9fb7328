"""`dizgebert glossary`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from .._formats.errors import first_few
from .._formats.outputs import open_output
from .._output.formats import GLOSSARY_SUFFIXES, GlossaryFormat, format_for
from .reading import notify
from .tagging import Flags, Run, with_shared_flags

if TYPE_CHECKING:
    from .._lexicon.entry import Entry

Output = Annotated[
    Path | None, Option("--output", "-o", help="A .csv, .xlsx or .html file, or .txt for Anki.")
]
Format = Annotated[
    GlossaryFormat | None,
    Option("--format", "-f", help="By default the output's name decides, or else it is CSV."),
]
Sort = Annotated[
    Literal["count", "first", "alphabet"],
    Option(help="The commonest first, by first appearance, or in Turkish alphabetical order."),
]
Label = Annotated[
    Literal["VID", "LVC"] | None,
    Option(case_sensitive=False, help="Only idioms (VID), or only light verbs (LVC)."),
]
MinCount = Annotated[int, Option(min=1, help="Leave out expressions with fewer uses.")]
Known = Annotated[
    Path | None, Option(help="A list of idioms to leave out, or an earlier glossary.")
]


@with_shared_flags
def glossary(
    flags: Flags,
    output: Output = None,
    format: Format = None,
    sort: Sort = "count",
    label: Label = None,
    min_count: MinCount = 1,
    known: Known = None,
) -> None:
    """List the expressions in files, each once, with its meaning and an example."""
    from .._formats.lexicon import read_lexicon

    output = None if output == Path("-") else output
    format = format or format_for(output, GLOSSARY_SUFFIXES)
    run = Run(flags, output, lists=[known] if known else [])
    run.check_output()
    known_entries = read_lexicon(known, may_be_empty=True) if known else []

    from .._output.glossary import write_glossary
    from .._rendering.glossary import Glossary
    from .._rendering.passages import excerpt_of

    found = Glossary(run.input.short_names)
    with open_output(output, is_binary=format == "xlsx") as stream:
        with run.results(excerpt_of) as excerpts:
            for excerpt in excerpts:
                found.add(excerpt)
        left_out = _left_out(known, known_entries, found.headwords) if known else set()
        rows = found.rows(sort, label, min_count, left_out)
        write_glossary(rows, list(found.files), format, stream)
    if output:
        notify(f"wrote {len(rows):,} expression(s) to {output}")


def _left_out(known: Path, lines: list["Entry"], found: list[str]) -> set[str]:
    from .._lexicon.naming import named_headwords
    from .._pipeline.lexicons import bundled_matcher

    named = named_headwords(lines, bundled_matcher(), found)
    if idle := [line for line, headwords in named.items() if not headwords]:
        notify(f"{known}: {len(idle):,} row(s) name no idiom that we know ({first_few(idle)})")
    return set().union(*named.values())
