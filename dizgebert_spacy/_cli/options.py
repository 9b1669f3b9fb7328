"""The flags that commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from .._formats.inputs import InputFormat


def _reading(*names: str, **settings: Any) -> Any:
    return Option(*names, rich_help_panel="Reading", show_default=False, **settings)


def _model(*names: str, **settings: Any) -> Any:
    return Option(*names, rich_help_panel="Model", show_default=False, **settings)


Files = Annotated[
    list[Path] | None,
    Argument(help="Files or folders. Without any, standard input is read.", show_default=False),
]
ReadAs = Annotated[
    InputFormat | None,
    _reading("--input-format", help="By default each file's name decides, or else it is text."),
]
Encoding = Annotated[
    str | None, _reading(help="By default UTF-8, UTF-16 and Windows-1254 are told apart.")
]
Column = Annotated[str | None, _reading(help="The column or JSON field that holds the text.")]
Paragraphs = Annotated[
    bool, _reading("--paragraphs", help="A record of a text file ends at a blank line.")
]
Lines = Annotated[
    bool, _reading("--lines", help="A text file has a record a line, even if it looks wrapped.")
]
SkipErrors = Annotated[
    bool, _reading("--skip-errors", help="Go on after a bad record or file, and count them.")
]

Model = Annotated[
    str | None, _model(help="A saved or installed pipeline, in place of the bundled model.")
]
Stage2 = Annotated[
    bool | None, _model("--stage2/--no-stage2", help="Set literal uses apart. On by default.")
]
Stage2Thresh = Annotated[
    float | None, _model(help="A use is literal when p(literal) is above this. 0.3 by default.")
]
Stage2Labels = Annotated[
    str | None, _model(help="The labels that stage 2 judges: VID (the default), LVC or VID,LVC.")
]
Stage2Gappy = Annotated[
    bool | None,
    _model("--stage2-gappy/--no-stage2-gappy", help="Whether stage 2 judges uses with gaps."),
]
Lexicon = Annotated[Path | None, _model(help="Your own idioms, as a list, a table or JSON.")]
SpansKey = Annotated[str | None, _model(help="The span group in DocBin output. idioms by default.")]
Corrections = Annotated[
    Path | None, _model(help="A table that tag wrote, with your changes to its use column.")
]
Jobs = Annotated[
    int | None, _model(min=1, help="The most processes. By default long input uses every core.")
]
Force = Annotated[
    bool, Option("--force", help="Replace an output file that dizgebert did not write.")
]
