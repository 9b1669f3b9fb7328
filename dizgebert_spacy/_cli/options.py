"""The flags that commands share, and what they turn into."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from .._formats.inputs import InputFormat

if TYPE_CHECKING:
    from .._corpus.streaming import PipelineChoice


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
    bool, _reading("--paragraphs", help="For wrapped prose: a record ends at a blank line.")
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
Lexicon = Annotated[
    Path | None, _model(help="Your own idioms, as a word list, CSV, TSV or JSON lines.")
]
SpansKey = Annotated[str | None, _model(help="The span group in DocBin output. idioms by default.")]


def choose_pipeline(
    model: str | None = None,
    *,
    stage2: bool | None = None,
    stage2_thresh: float | None = None,
    stage2_labels: str | None = None,
    stage2_gappy: bool | None = None,
    lexicon: Path | None = None,
    spans_key: str | None = None,
) -> "PipelineChoice":
    """Call `.load()` on the result. Settings left at None stay as the model has them."""
    from .._corpus.streaming import PipelineChoice
    from .._formats.lexicon import read_lexicon

    if lexicon is not None:
        lexicon = lexicon.resolve()
        read_lexicon(lexicon)  # Its errors should not wait for the model, or for a worker.
    settings = {
        "stage2": stage2,
        "stage2_thresh": stage2_thresh,
        "stage2_labels": (
            None if stage2_labels is None else stage2_labels.upper().replace(",", " ").split()
        ),
        "stage2_gappy": stage2_gappy,
        "lexicon": lexicon and str(lexicon),
        "spans_key": spans_key,
    }
    return PipelineChoice(model, {key: x for key, x in settings.items() if x is not None})
