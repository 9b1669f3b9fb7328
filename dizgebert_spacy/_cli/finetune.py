"""`dizgebert finetune`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from .._formats.inputs import refuse_url
from . import options
from .reading import notify

if TYPE_CHECKING:
    from spacy.language import Language

    from .._finetuning.tuning import Check, Result

Data = Annotated[list[Path], Argument(help="Corrections tables, cupt files or DocBins.")]
Output = Annotated[Path, Option("--output", "-o", help="The folder for the new pipeline.")]
Dev = Annotated[Path | None, Option(help="Data to choose the best step on. By default, a fifth.")]
Steps = Annotated[int | None, Option(min=1, help="By default the amount of data decides.")]

_MARK = "finetuned"  # in the pipeline's meta


def finetune(
    data: Data,
    output: Output = Path("finetuned"),
    dev: Dev = None,
    steps: Steps = None,
    model: options.Model = None,
    lexicon: options.Lexicon = None,
    force: options.Force = False,
) -> None:
    """Teach the model your corrected sentences, and save it for --model."""
    for path in filter(None, (*data, dev, lexicon)):
        path.stat()
        if path.resolve().is_relative_to(output.resolve()):
            raise ValueError(f"{output} holds {path}; give --output a new folder")
    _check_folder(output, force)

    from .._corpus.choice import PipelineChoice, component_name
    from .._finetuning.data import read_own
    from .._finetuning.tuning import finetune

    settings = {"spans_key": "idioms"} | ({"lexicon": str(lexicon.resolve())} if lexicon else {})
    nlp = PipelineChoice(model, settings).load()
    component: Any = nlp.get_pipe(component_name(nlp.config))
    matcher = component.lexicons.matcher
    own = [doc for path in data for doc in read_own(path, nlp, matcher)]
    result = finetune(nlp, own, read_own(dev, nlp, matcher) if dev else (), steps, _show_progress)
    _save(nlp, output)
    _print_result(result, output)


def _check_folder(folder: Path, force: bool) -> None:
    refuse_url(folder)
    meta = folder / "meta.json"
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        if not (meta.is_file() and (folder / "config.cfg").is_file()):
            raise ValueError(f"{folder} exists and is no pipeline; give --output a new folder")
        if not force and f'"{_MARK}"'.encode() not in meta.read_bytes():
            raise ValueError(
                f"{folder} holds a pipeline that finetune did not write; --force replaces it"
            )


def _save(nlp: "Language", folder: Path) -> None:
    """Only the pipeline's own parts are replaced, and only once all of them are written."""
    from .._training.assembly import save_pipeline

    folder.mkdir(parents=True, exist_ok=True)
    nlp.meta[_MARK] = True
    with TemporaryDirectory(prefix=".", dir=folder) as scratch:
        save_pipeline(nlp, Path(scratch), quantize=False)
        for part in list(Path(scratch).iterdir()):
            shutil.rmtree(folder / part.name, ignore_errors=True)
            part.replace(folder / part.name)


def _show_progress(check: "Check") -> None:
    notify(f"step {check.step}: F1 {check.own.f1:.1f} on your data, {check.general.f1:.1f} on ours")


def _print_result(result: "Result", output: Path) -> None:
    start, best = result.start, result.best
    print(f"{'':<34}{'F1':>6}{'false':>8}{'missed':>8}")
    for data, before, after in (
        (f"your {result.held_out:,} held-out texts", start.own, best.own),
        ("our general sentences", start.general, best.general),
    ):
        for when, score in (("before", before), ("after", after)):
            print(f"{f'{data}, {when}':<34}{score.f1:>6.1f}{score.false:>8}{score.missed:>8}")
    if best is start:
        print(f"No step beat the start, so {output} holds the starting model, unchanged.")
    else:
        print(
            f"Kept step {best.step}, with {result.new_entries:,} new lexicon entries, in {output}."
        )
