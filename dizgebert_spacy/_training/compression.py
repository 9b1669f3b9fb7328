"""From a trained pipeline to a quicker one that gives nearly the same answers."""

import random
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed, load_model_from_config

from .._encoder.weights import get_weights
from .._pipeline.bundle import Stage
from .._pipeline.lexicons import bundled_matcher
from .._pipeline.model import get_bodies
from .corpus import MixedCorpus
from .drills import make_drills
from .judge_student import narrow_judge
from .recipes import COMPONENT, Recipe
from .shrinking import main_axes, shrink
from .sources import unlabelled_sentences
from .student import Student

_SAMPLE = 400  # sentences
_REPORT_EVERY = 1000


def compress(recipe: Recipe, data: Path, report: Callable[[str], None]) -> Language:
    settings = recipe.student
    if not settings:
        raise ValueError(f"The recipe {recipe.name!r} has no `student`.")
    fix_random_seed(0)
    wide = spacy.load(recipe.folder / "pipeline")
    encoder, body, judge = _layers(wide)
    if get_weights(encoder).config["model_type"] != "bert":
        raise ValueError("Only an encoder of the BERT kind can be shrunk.")
    pool = unlabelled_sentences(data)[: settings["pool"]] if settings["pool"] else []
    examples = chain(
        _corpus(recipe, "stage1", settings["sources"])(wide),
        (Example(doc, doc) for doc in map(wide.make_doc, pool)),
    )
    first = _student(Stage.of(encoder, body), examples, settings, report)

    corpus = _corpus(recipe, "stage2", recipe.config("stage2")["recipe"]["sources"])
    passes = chain.from_iterable(corpus(wide) for _ in count())
    judge = narrow_judge(judge, passes, settings["judge_width"], settings["judge_steps"])

    # A new pipeline, since a listener's width cannot change.
    config = wide.config.copy()
    config["components"]["transformer"]["model"]["layers"] = settings["layers"]
    nlp = load_model_from_config(config)
    encoder, body, target = _layers(nlp)
    first.install(encoder, body)
    Stage.of(judge.get_ref("encoder"), judge).install(target.get_ref("encoder"), target)
    first.head.settings["encoder"] = get_weights(encoder).identity
    return nlp


def _student(
    teacher: Stage,
    examples: Iterator[Example],
    settings: Mapping[str, Any],
    report: Callable[[str], None],
) -> Stage:
    opening = list(islice(examples, _SAMPLE))
    sample = [[token.text for token in example.predicted] for example in opening]
    axes = main_axes(teacher.network(sample).states, settings["width"])
    drills = list(make_drills(chain(opening, examples), teacher, bundled_matcher(), axes))
    stage = shrink(teacher, sample, settings["width"], settings["layers"])
    student = Student(stage, random.sample(drills, min(_SAMPLE, len(drills))))
    steps = student.learn(drills, settings["steps"])
    while losses := list(islice(steps, _REPORT_EVERY)):
        tags, matches, states = torch.stack(losses).mean(dim=0).tolist()
        report(f"{len(losses)} steps: tags {tags:.3f}, matches {matches:.3f}, states {states:.3f}")
    return stage


def _corpus(recipe: Recipe, stage: str, sources: str) -> MixedCorpus:
    retyped = recipe.config(stage)["recipe"]["retyped"]
    return MixedCorpus(str(recipe.corpus / stage), sources, retyped)


def _layers(nlp: Any) -> tuple[Any, Any, Any]:
    """Stage 1's encoder and body, and the judge."""
    model = nlp.get_pipe(COMPONENT).model
    return nlp.get_pipe("transformer").model, get_bodies(model)[0], model.get_ref("judge")
