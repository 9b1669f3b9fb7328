"""`dizgebert evaluate`."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from .._formats.outputs import check_output, open_output
from . import options

if TYPE_CHECKING:
    from .._evaluation.estimates import Results
    from .._evaluation.everyday import UsedSentence
    from .._evaluation.systems import System
    from .._lexicon.entry import Entry

_NAMING = ("running_text", "dictionary")  # the protocols that check headwords


def _data(description: str, metavar: str = "FILE") -> Any:
    return Option(help=description, metavar=metavar, rich_help_panel="Data", show_default=False)


def _switch(name: str, description: str, panel: str) -> Any:
    return Option(name, help=description, rich_help_panel=panel)


def evaluate(
    running_text: Annotated[
        Path | None, _data("Labels of running text, such as assets/running-text/dev.tsv.")
    ] = None,
    pool: Annotated[
        Path | None, _data("The data folder that holds the labelled sentences.", "DIR")
    ] = None,
    parseme: Annotated[Path | None, _data("PARSEME, as a cupt file. Stage 2 is off.")] = None,
    parseme_train: Annotated[
        Path | None, _data("PARSEME's training file, for the slice of unseen expressions.")
    ] = None,
    retyped: Annotated[
        bool, _switch("--retyped", "Also without Turkish letters, and in capitals.", "Data")
    ] = False,
    dodiom: Annotated[Path | None, _data("Dodiom's CSV file.")] = None,
    pairs: Annotated[Path | None, _data("Çavuşoğlu & Çöltekin's TSV file.")] = None,
    spans: Annotated[Path | None, _data("Aslantaş & Güngör's CSV file.")] = None,
    dictionary: Annotated[Path | None, _data("A DocBin of a dictionary's examples.")] = None,
    seen: Annotated[
        Path | None, _data("Training DocBins, for the dictionary's unseen idioms.", "DIR")
    ] = None,
    everyday: Annotated[Path | None, _data("Everyday sentences, as F, P and L lines.")] = None,
    model: options.Model = None,
    dictionary_only: Annotated[
        bool, _switch("--dictionary-only", "Score the lexicon's matcher, with no model.", "Model")
    ] = False,
    gpu_id: Annotated[
        int, Option(min=-1, help="The GPU to use, or -1 for the CPU.", rich_help_panel="Model")
    ] = -1,
    output: Annotated[Path | None, Option(metavar="JSON", help="Write the scores here.")] = None,
    force: options.Force = False,
    plot: Annotated[
        Path | None, Option(metavar="PNG", help="Draw Dodiom's threshold sweep here.")
    ] = None,
) -> None:
    """Score a model on one data set or several: percentages, with 95% bootstrap intervals."""
    given = {
        "running_text": running_text,
        "parseme": parseme,
        "dodiom": dodiom,
        "pairs": pairs,
        "spans": spans,
        "dictionary": dictionary,
        "everyday": everyday,
    }
    files = {name: path for name, path in given.items() if path}
    refusals = [
        (not files, f"name a data set with --{', --'.join(given).replace('_', '-')}"),
        (bool(running_text) != bool(pool), "--running-text and --pool need each other"),
        (parseme_train and not parseme, "--parseme-train needs --parseme"),
        (retyped and not (parseme or running_text), "--retyped needs --parseme or --running-text"),
        (seen and not dictionary, "--seen needs --dictionary"),
        (plot and not dodiom, "--plot needs --dodiom"),
        (dictionary_only and model, "--dictionary-only uses no model; leave out --model"),
        (dictionary_only and plot, "--dictionary-only has no stage 2, and so no sweep to --plot"),
        (plot and plot.suffix.lower() != ".png", "--plot needs a name that ends in .png"),
        (plot and plot == output, "--plot and --output need different names"),
        (
            output and output.suffix.lower() not in ("", ".json"),
            "--output writes JSON; end the name in .json",
        ),
        (
            plot and not find_spec("matplotlib"),
            "--plot needs matplotlib: pip install 'dizgebert_spacy[plot]'",
        ),
    ]
    for refused, reason in refusals:
        if refused:
            raise ValueError(reason)
    for path in filter(None, (output, plot)):
        check_output(path, filter(None, [*files.values(), parseme_train]), force=force)

    from .score_tables import print_results, to_json

    # Every file is read before the model loads, so that a bad one fails early.
    protocols = {
        name: _read(name, x, pool or Path(), parseme_train, retyped, seen)
        for name, x in files.items()
    }
    system, lexicon = _load_system(model, dictionary_only, gpu_id)
    results = {}
    for name, score in protocols.items():
        results[name] = score(system, lexicon) if name in _NAMING else score(system)
    # Files come before the tables, so that a closed pipe does not lose them.
    if output:
        report = {
            "system": "dictionary-only" if dictionary_only else model or "bundled",
            "files": {name: str(path) for name, path in files.items()},
            **{name: to_json(scores) for name, scores in results.items()},
        }
        with open_output(output) as stream:
            stream.write(json.dumps(report, indent=2).encode() + b"\n")
    try:
        if plot:
            from .._evaluation.plot import plot_sweep

            with open_output(plot) as stream:
                plot_sweep(results["dodiom"], stream)
    finally:
        for name, scores in results.items():
            print_results(f"{name}: {files[name]}", scores)


def _read(
    name: str, path: Path, pool: Path, parseme_train: Path | None, retyped: bool, seen: Path | None
) -> Callable[..., "Results"]:
    """A protocol's scoring function, with its data filled in."""
    from .._evaluation import dictionary, dodiom, everyday, pairs, parseme, running_text, spans
    from .._evaluation.seen import read_training_marks

    match name:
        case "running_text":
            labelled = running_text.read_running_text(path, pool)
            return partial(running_text.score_running_text, labelled, retyped=retyped)
        case "parseme":
            sentences = parseme.read_parseme(path)
            train = parseme.read_parseme(parseme_train) if parseme_train else None
            return partial(parseme.score_parseme, sentences, train=train, retyped=retyped)
        case "dodiom":
            return partial(dodiom.score_dodiom, dodiom.read_dodiom(path))
        case "pairs":
            return partial(pairs.score_pairs, pairs.read_pairs(path))
        case "spans":
            return partial(spans.score_spans, spans.read_spans(path))
        case "dictionary":
            citations = dictionary.read_dictionary(path)
            training = read_training_marks(seen) if seen else None
            return partial(dictionary.score_dictionary, citations, training=training)
        case _:
            return partial(everyday.score_everyday, _read_everyday(path))


def _read_everyday(path: Path) -> list["UsedSentence"]:
    from .._evaluation.everyday import PLAIN, UsedSentence
    from .._formats.contrast import read_contrast

    try:
        marked = list(read_contrast(path))
    except UnicodeDecodeError:
        raise ValueError(f"{path} must be saved as UTF-8.") from None
    if not marked:
        raise ValueError(f"{path} holds no sentences.")
    return [UsedSentence(x.text, x.marks[0].use if x.marks else PLAIN) for x in marked]


def _load_system(
    model: str | None, dictionary_only: bool, gpu_id: int
) -> tuple["System", Sequence["Entry"]]:
    """The system, and the lexicon that its headwords come from."""
    import spacy

    from .._corpus.choice import PipelineChoice, spans_key_of
    from .._evaluation.systems import dictionary_system, pipeline_system
    from .._pipeline.lexicons import bundled_matcher

    if dictionary_only:
        return dictionary_system(spacy.blank("tr"), bundled_matcher()), bundled_matcher().entries

    from .._pipeline.component import IdiomRecognizer

    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    # Stage 2 runs whatever the model's own setting, since the scores show both ways.
    nlp = PipelineChoice(model, {"stage2": True}).load()
    *_, component = (pipe for _, pipe in nlp.pipeline if isinstance(pipe, IdiomRecognizer))
    return pipeline_system(nlp, spans_key_of(nlp)), component.lexicons.matcher.entries
