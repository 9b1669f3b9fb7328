"""The run: a user's sentences mixed with general ones, and the best step kept."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer, constant

from .._annotations import DEFAULT_KEY
from .._corpus.choice import component_name
from .._encoder.network import Network
from .._evaluation.scorer import outcomes
from .._pipeline.model import weight_shims
from .data import read_general, read_replay
from .entries import missing_entries

FEWEST_SENTENCES = 10

_HELD_OUT = 0.2
_MOST_HELD_OUT = 1000
_BATCH = 16  # of the user's sentences, and as many of ours
_PASSES = 6
_STEPS = range(40, 3001)
_CHECKS = 5
# A few sentences say much about their own expressions, and little about any other. So the weights
# that belong to one entry learn quickly, and the shared ones the faster the more data there is.
_ENTRY_RATE = 0.004
_SHARED_RATE_A_SENTENCE = 0.00000005
_MOST_SHARED_RATE = 0.0002
_MOST_GENERAL_LOSS = 0.5  # points of F1, and twice as many of recall


class Score(NamedTuple):
    right: int
    false: int
    missed: int

    @property
    def errors(self) -> int:
        return self.false + self.missed

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.right + self.missed, 1)

    @property
    def f1(self) -> float:
        return (
            200 * self.right / (2 * self.right + self.errors) if self.right + self.errors else 100
        )


class Check(NamedTuple):
    step: int
    own: Score  # on the held-out part
    taught: Score  # on the part that is trained on
    general: Score

    def beats(self, best: "Check", start: "Check") -> bool:
        """A small held-out part often ties, and then it counts to have learnt the corrections."""
        losses = (
            start.general.f1 - self.general.f1,
            (start.general.recall - self.general.recall) / 2,
        )
        is_better = (self.own.errors, self.taught.errors) < (best.own.errors, best.taught.errors)
        return is_better and max(losses) <= _MOST_GENERAL_LOSS


class _TwoRates(Optimizer):
    def __init__(self, shared_rate: float) -> None:
        schedule: Any = constant(_ENTRY_RATE)  # A plain number would be capped.
        super().__init__(schedule)
        self._shared_scale = shared_rate / _ENTRY_RATE

    def __call__(self, key: Any, weights: Any, gradient: Any, *, lr_scale: float = 1.0) -> Any:
        scale = 1.0 if key[1].endswith("keys") else self._shared_scale
        return super().__call__(key, weights, gradient, lr_scale=lr_scale * scale)


class Result(NamedTuple):
    start: Check
    best: Check  # the start, if nothing beat it
    held_out: int
    new_entries: int


def finetune(
    nlp: Language,
    own: Sequence[Doc],
    dev: Sequence[Doc] = (),
    steps: int | None = None,
    on_check: Callable[[Check], None] = lambda check: None,
) -> Result:
    """Leaves the best step in `nlp`. The encoders stay as they are, and so does their speed."""
    component: Any = nlp.get_pipe(component_name(nlp.config))
    chance = random.Random(0)
    random.seed(0)
    torch.manual_seed(0)
    train, held_out = (own, dev) if dev else _split(own, chance)
    general, replay = read_general("check", nlp), read_replay(nlp)

    def check(step: int) -> Check:
        on_check(
            found := Check(
                step,
                *(_score(nlp, component, x) for x in (held_out, train[:_MOST_HELD_OUT], general)),
            )
        )
        return found

    best = start = check(0)
    saved, size = component.to_bytes(), len(component.lexicons.matcher.entries)
    component.lexicons.add_to_base(missing_entries(train, component.lexicons.matcher))
    steps = steps or min(max(_PASSES * len(train) // _BATCH, _STEPS.start), _STEPS[-1])
    streams = [_shuffled(docs, chance) for docs in (train, replay)]
    optimizer = _TwoRates(min(_SHARED_RATE_A_SENTENCE * len(train), _MOST_SHARED_RATE))
    for step in range(1, steps + 1):
        _update(nlp, component, [doc for x in streams for doc in islice(x, _BATCH)], optimizer)
        is_due = step == steps or not step % max(steps // _CHECKS, 1)
        if is_due and (current := check(step)).beats(best, start):
            best, saved = current, component.to_bytes()
    component.from_bytes(saved)
    if best is not start and not dev:
        component.lexicons.add_to_base(missing_entries(held_out, component.lexicons.matcher))
    return Result(start, best, len(held_out), len(component.lexicons.matcher.entries) - size)


def _split(docs: Sequence[Doc], chance: random.Random) -> tuple[list[Doc], list[Doc]]:
    distinct = list({doc.text: doc for doc in docs}.values())
    if len(distinct) < FEWEST_SENTENCES:
        raise ValueError(
            f"fine-tuning needs {FEWEST_SENTENCES} different sentences, and has {len(distinct)}; "
            "for a few marks, use --corrections or --lexicon"
        )
    chance.shuffle(distinct)
    count = min(round(_HELD_OUT * len(distinct)), _MOST_HELD_OUT)
    return distinct[count:], distinct[:count]


def _shuffled(docs: Sequence[Doc], chance: random.Random) -> Iterator[Doc]:
    while True:
        yield from chance.sample(docs, len(docs))


def _examples(nlp: Language, component: Any, docs: Sequence[Doc]) -> list[Example]:
    """With the output of any pipe that comes before the component."""
    later = nlp.pipe_names[nlp.pipe_names.index(component.name) :]
    predicted = nlp.pipe((doc.text for doc in docs), disable=later)
    return [Example(x, doc) for x, doc in zip(predicted, docs, strict=True)]


def _update(nlp: Language, component: Any, docs: Sequence[Doc], optimizer: Any) -> None:
    networks = [x.weights for x in weight_shims(component.model) if isinstance(x.weights, Network)]
    for network in networks:
        network.is_frozen = True
    component.update(_examples(nlp, component, docs), sgd=optimizer)
    for network in networks:
        network.is_frozen = False


def _score(nlp: Language, component: Any, docs: Sequence[Doc]) -> Score:
    examples = _examples(nlp, component, docs)
    predicted = [example.predicted for example in examples]
    component.set_annotations(predicted, component.predict(predicted))
    found = [kind for x in examples for kind, _ in outcomes(x, DEFAULT_KEY, labelled=False)]
    return Score(found.count("tp"), found.count("fp"), found.count("fn"))
