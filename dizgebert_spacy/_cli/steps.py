"""The steps that project.yml runs: `python -m dizgebert_spacy._cli.steps`."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import spacy
import typer
from weasel.cli.run import project_run

from .._formats.labels import write_sheet
from .._lexicon.bundled import bundled_entries
from .._lexicon.compiled import write_compiled
from .._lookup.terms import write_stems
from .._pipeline.bundle import BUNDLE_PATH
from .._pipeline.lexicons import bundled_matcher
from .._training import assembly, runs
from .._training.compression import compress
from .._training.convert import convert_recipe, write_docs
from .._training.corpus import parse_shares
from .._training.entry_counts import write_entry_counts
from .._training.mining import choose_sentences
from .._training.recipes import COMPONENT, Recipe
from .._training.sources import Sources
from .._training.word_counts import write_word_counts
from .._workarounds import parse_config_overrides, speed_up_docbins, unquoted
from .evaluate import evaluate as score
from .finetune import finetune as tune

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

_WITH_OVERRIDES = {"allow_extra_args": True, "ignore_unknown_options": True}
_SHORT_RUN = {"recipe.steps": 300, "recipe.warmup": 30}


@app.command()
def convert(recipe: str, data: Path) -> None:
    """Write a recipe's sources as DocBins."""
    for line in convert_recipe(Recipe.named(recipe), data):
        print(line, flush=True)


@app.command()
def prepare(recipe: str, encoder: str, data: Path) -> None:
    """Fit an encoder to the corpus."""
    print(f"{runs.prepare_encoder(Recipe.named(recipe), encoder, data)} word pieces")


@app.command(context_settings=_WITH_OVERRIDES)
def train(context: typer.Context, recipe: str, stage: str, gpu_id: int = -1) -> None:
    """Train stage1 or stage2. Further flags override the config, as in `spacy train`."""
    chosen = Recipe.named(recipe)
    runs.train_stage(chosen, stage, chosen.folder / stage, _overrides(context), gpu_id)


@app.command(context_settings=_WITH_OVERRIDES)
def assemble(context: typer.Context, recipe: str, encoder: str) -> None:
    """Join both stages as int8. Further flags, such as --gap_bias 1, set `selection`."""
    chosen = Recipe.named(recipe)
    flags = [x.replace("--", "--selection.", 1) for x in context.args]
    changes = {key.partition(".")[2]: x for key, x in parse_config_overrides(flags).items()}
    _assemble(chosen, [chosen.folder / "stage1"], encoder, changes, chosen.folder / "pipeline")


@app.command()
def evaluate(recipe: str, data: Path, split: str, gpu_id: int = -1) -> None:
    """Score a recipe's pipeline on the dev sets, or the one that is to ship on the test sets."""
    chosen = Recipe.named(recipe)
    model = chosen.result if split == "test" else chosen.folder / "pipeline"
    _score(chosen, model, data, split, f"{recipe}-{split}", gpu_id)


@app.command()
def shrink(recipe: str, data: Path) -> None:
    """Distil a recipe's pipeline into a quicker one, and score that on the dev sets."""
    chosen = Recipe.named(recipe)
    assembly.save_pipeline(compress(chosen, data, partial(print, flush=True)), chosen.result)
    _score(chosen, chosen.result, data, "dev", f"{recipe}-student-dev", -1)


@app.command(context_settings=_WITH_OVERRIDES)
def workflow(recipe: str, data: str, encoder: str, options: list[str], gpu_id: int = -1) -> None:
    """Run `training` with another recipe, since a workflow cannot set a variable."""
    variables = {"recipe": recipe, "data": data, "encoder": encoder, "gpu_id": gpu_id}
    variables |= zip(("stage1_options", "stage2_options", "calibration"), options, strict=True)
    project_run(Path(), "training", overrides={f"vars.{k}": x for k, x in variables.items()})


@app.command()
def export(recipe: str) -> None:
    """Make a recipe's pipeline the package's bundled model."""
    assembly.export_bundle(Recipe.named(recipe).result, BUNDLE_PATH)


@app.command()
def finetune(train: Path, dev: str, steps: int, gpu_id: int = -1) -> None:
    """`dizgebert finetune`, for which an empty `dev` and 0 `steps` stand for its defaults."""
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    output = Path("training", "own", "pipeline")
    tune([train], output, Path(dev) if dev else None, steps or None, force=True)


@app.command()
def distil(data: Path, count: int) -> None:
    """Have the teacher label the text pool, as the bundled recipe's source `taught`."""
    teacher = Recipe.named("teacher").folder / "stage2" / "model-last"
    docs = Sources(data).taught(teacher, count)
    print(write_docs(Recipe.named("bundled").corpus / "stage2" / "taught.spacy", docs))


@app.command(context_settings=_WITH_OVERRIDES)
def ablations(context: typer.Context, recipe: str, data: Path, gpu_id: int = -1) -> None:
    """Short runs of stage 1: with all of a trained recipe's sources, and without each."""
    chosen = Recipe.named(recipe)
    shares = parse_shares(chosen.config("stage1")["recipe"]["sources"])
    for left_out in ["nothing", *shares]:
        sources = "+".join(f"{name}:{share}" for name, share in shares.items() if name != left_out)
        folder = Path("training", "short", f"without-{left_out}")
        overrides = _SHORT_RUN | {"recipe.sources": sources} | _overrides(context)
        runs.train_stage(chosen, "stage1", folder, overrides, gpu_id)
        _score(chosen, folder / "model-last", data, "dev", f"short-{folder.name}", gpu_id)


@app.command(context_settings=_WITH_OVERRIDES)
def ensemble(context: typer.Context, recipe: str, encoder: str, gpu_id: int = -1) -> None:
    """Add a second body, trained with another seed, to a trained recipe's pipeline."""
    chosen = Recipe.named(recipe)
    bodies = [chosen.folder / "stage1", chosen.folder / "second-body"]
    runs.train_stage(chosen, "stage1", bodies[1], {"system.seed": 1} | _overrides(context), gpu_id)
    _assemble(chosen, bodies, encoder, {}, Path("training", "ensemble"))


@app.command()
def mine(data: Path, sheet: Path, per_entry: int = 3) -> None:
    """Write a sheet of lexicon matches in the text pool, to be labelled."""
    sheet.parent.mkdir(parents=True, exist_ok=True)
    nlp = spacy.blank("tr")
    write_sheet(choose_sentences(data, nlp, bundled_matcher(), per_entry=per_entry), sheet)


@app.command()
def count_words(data: Path) -> None:
    """Rebuild the normaliser's word frequencies and roots, after a change to the lexicon."""
    write_word_counts(data)


@app.command()
def count_entries(data: Path) -> None:
    """Fill in the lexicon's `per_million`."""
    print(f"{write_entry_counts(data):,} words")


@app.command()
def compile_lexicon() -> None:
    """Rebuild the tables made from the lexicon, after a change to it or to `_turkish`."""
    write_compiled(bundled_entries())
    write_stems(bundled_entries())


def _overrides(context: typer.Context) -> dict[str, Any]:
    return parse_config_overrides(list(context.args))


def _assemble(
    recipe: Recipe, bodies: list[Path], encoder: str, changes: dict[str, Any], output: Path
) -> None:
    selection = recipe.config()["components"][COMPONENT]["selection"] | changes
    stage2 = recipe.folder / "stage2" / "model-last"
    nlp = assembly.assemble([x / "model-last" for x in bodies], stage2, encoder, selection)
    assembly.save_pipeline(nlp, output)


def _score(recipe: Recipe, model: Path, data: Path, split: str, name: str, gpu_id: int) -> None:
    parseme = recipe.sample or data / "parseme-1.1"
    optional: dict[str, dict[str, Any]] = {
        "running-text": {"running_text": Path(f"assets/running-text/{split}.tsv"), "pool": data},
        "dodiom": {"dodiom": data / "dodiom" / f"{split}.csv"},
        "dictionary": {"dictionary": recipe.corpus / split / "tdk.spacy"},
    }
    score(
        model=str(model),
        parseme=parseme / f"{split}.cupt",
        parseme_train=parseme / "train.cupt",
        everyday=Path(f"assets/evaluation/everyday-{split}.txt"),
        retyped=True,
        force=True,
        output=Path("metrics", f"{name}.json"),
        gpu_id=gpu_id,
        **{flag: x for benchmark in recipe.benchmarks for flag, x in optional[benchmark].items()},
    )


if __name__ == "__main__":
    speed_up_docbins()
    try:
        app(list(map(unquoted, sys.argv[1:])))
    except FileNotFoundError as error:
        raise SystemExit(f"A source is missing: {error.filename or error}") from None
    except ValueError as error:
        raise SystemExit(str(error)) from None
