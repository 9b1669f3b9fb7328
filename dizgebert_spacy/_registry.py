"""Everything that a config can name, reached through the entry points in setup.cfg.

spaCy imports this module for every pipeline, ours or not, so the work is imported on first use.
The builders document their arguments.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

from ._annotations import DEFAULT_KEY
from ._workarounds import is_building_from_config, resolve_optimizer_variables


@Language.factory(
    "dizgebert_idiom",
    assigns=["doc.spans"],
    default_config={
        "model": {"@architectures": "dizgebert_spacy.Bundled.v1"},
        "spans_key": DEFAULT_KEY,
        "stage2": True,
        "stage2_thresh": 0.3,
        "stage2_labels": ["VID"],
        "stage2_gappy": True,
        "selection": {},
        "lexicon": None,
        "scorer": {"@scorers": "dizgebert_spacy.Scorer.v1"},
    },
    default_score_weights={
        "spans_idioms_f": 1.0,
        "spans_idioms_p": 0.0,
        "spans_idioms_r": 0.0,
        "spans_idioms_gappy_f": 0.0,
        "spans_idioms_per_type": None,
    },
)
def make_idiom_recognizer(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    stage2: bool,
    stage2_thresh: float,
    stage2_labels: list[str],
    stage2_gappy: bool,
    selection: dict[str, Any],
    lexicon: str | None,
    scorer: Callable | None,
) -> Any:
    from ._pipeline.component import IdiomRecognizer
    from ._pipeline.lexicons import Lexicons
    from ._pipeline.settings import Stage2Settings

    lexicons = Lexicons(lexicon)
    if not is_building_from_config():
        lexicons.check()
    return IdiomRecognizer(
        nlp,
        model,
        name,
        spans_key=spans_key,
        stage2=Stage2Settings(stage2, stage2_thresh, tuple(stage2_labels), stage2_gappy),
        selection=selection,
        lexicons=lexicons,
        scorer=scorer,
    )


@Language.factory("dizgebert_judge_trainer", default_score_weights={"literal_auc": 1.0})
def make_judge_trainer(nlp: Language, name: str, model: Model) -> Any:
    from ._pipeline.judge_trainer import JudgeTrainer

    return JudgeTrainer(nlp.vocab, model, name)


@registry.architectures("dizgebert_spacy.Bundled.v1")
def bundled_v1() -> Model:
    from ._pipeline.bundle import build_bundled

    return build_bundled()


@registry.architectures("dizgebert_spacy.Tagger.v1")
def tagger_v1(
    tok2vec: Model,
    judge: Model | None = None,
    # Not dict[str, Model]: configs are validated before the blocks inside a dict are built.
    extra_bodies: dict[str, Any] | None = None,
    hidden_width: int = 192,
    lexicon_features: bool = True,
    score_matches: bool = False,
    match_dropout: float = 0.15,
    dropout: float = 0.1,
    tag_weights: list[list[float]] | None = None,
) -> Model:
    from ._pipeline.model import Ensemble, build_model
    from ._published.voting import vote

    first = body_v1(tok2vec, hidden_width, lexicon_features, score_matches, match_dropout, dropout)
    others = [body for _, body in sorted((extra_bodies or {}).items())]
    return build_model(first, judge, Ensemble(others, vote) if others else None, tag_weights)


@registry.architectures("dizgebert_spacy.Body.v1")
def body_v1(
    tok2vec: Model,
    hidden_width: int = 192,
    lexicon_features: bool = True,
    score_matches: bool = False,
    match_dropout: float = 0.15,
    dropout: float = 0.1,
) -> Model:
    from ._published.heads import LinearTagHead
    from ._stage1.body import build_body
    from ._stage1.head import TagHead

    return build_body(
        tok2vec,
        hidden_width=hidden_width,
        lexicon_features=lexicon_features,
        score_matches=score_matches,
        match_dropout=match_dropout,
        dropout=dropout,
        head=TagHead if hidden_width else LinearTagHead,
    )


@registry.architectures("dizgebert_spacy.Judge.v1")
def judge_v1(
    encoder: Model,
    hidden_width: int = 128,
    context: int | None = 8,
    marked: bool = True,
    dropout: float = 0.1,
    literal_weight: float = 1.0,
) -> Model:
    from ._published.heads import LinearJudgeHead
    from ._stage2.head import JudgeHead
    from ._stage2.judge import build_judge

    return build_judge(
        encoder,
        hidden_width=hidden_width,
        context=context,
        marked=marked,
        dropout=dropout,
        literal_weight=literal_weight,
        head=JudgeHead if hidden_width else LinearJudgeHead,
    )


@registry.architectures("dizgebert_spacy.SharedEncoder.v1")
def shared_encoder_v1(name: str, layers: int | None = None, normalize: bool = True) -> Model:
    from ._encoder.shared import build_shared_encoder

    return build_shared_encoder(name, layers, normalize)


@registry.architectures("dizgebert_spacy.WordEncoder.v1")
def word_encoder_v1(
    name: str, layers: int | None = None, normalize: bool = True, frozen_layers: int = 0
) -> Model:
    from ._encoder.owned import build_word_encoder

    return build_word_encoder(name, layers, normalize, frozen_layers)


@registry.architectures("dizgebert_spacy.EncoderTok2Vec.v1")
def encoder_tok2vec_v1(
    name: str,
    pooling: Model,
    layers: int | None = None,
    normalize: bool = True,
    grad_factor: float = 1.0,
) -> Model:
    from ._encoder.shared import build_encoder_tok2vec

    return build_encoder_tok2vec(name, pooling, layers, normalize, grad_factor)


@registry.layers("dizgebert_spacy.FirstLastPooling.v1")
def first_last_pooling_v1() -> Model:
    from ._encoder.pooling import build_first_last_pooling

    return build_first_last_pooling()


@registry.scorers("dizgebert_spacy.Scorer.v1")
def scorer_v1() -> Callable:
    from ._evaluation.scorer import score_idioms

    return score_idioms


@registry.readers("dizgebert_spacy.Corpus.v1")
def corpus_v1(folder: str, sources: str, retyped: float = 0.0) -> Callable:
    from ._training.corpus import MixedCorpus

    return MixedCorpus(folder, sources, retyped)


@registry.callbacks("dizgebert_spacy.ResolveOptimizer.v1")
def resolve_optimizer_v1() -> Callable:
    return resolve_optimizer_variables
