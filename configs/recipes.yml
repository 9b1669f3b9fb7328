# What each kind of run changes in config.cfg: for both stages, and for one. See docs/training.md.

# From PARSEME and assets/. Stage 1 follows PARSEME's choices.
public:
  both:
    # PARSEME leaves many true expressions unmarked, so a model trained on it is shy.
    components.dizgebert_idiom.selection.match_bias: 2.6
    components.dizgebert_idiom.selection.min_tag_score: 0.85
  stage2:
    recipe.sources: contrast+rare+parseme:0.2
    recipe.dev: everyday
    recipe.steps: 600
    recipe.learn_rate: 0.00012

# The model in the package, from model-labelled real text too.
bundled:
  benchmarks: [running-text, dodiom, dictionary]
  narrow_to: 768
  both:
    components.dizgebert_idiom.selection.match_bias: 0.3
    components.dizgebert_idiom.selection.min_tag_score: 0.8
    components.dizgebert_idiom.selection.literal_bias: -1.25
    components.dizgebert_idiom.selection.prior_weight: 0.7
  stage1:
    components.transformer.model.layers: 3
    training.batcher:
      {"@batchers": spacy.batch_by_padded.v1, size: 480, buffer: 512, discard_oversize: false}
    recipe.sources: sentences:2+mined+marked:0.5+contrast:0.7+tdk:0.6
    recipe.dev: sentences
    recipe.steps: 4500
    recipe.eval_every: 1500
    recipe.learn_rate: 0.0003
  stage2:
    recipe.sources: mined:0.6+hard:2+sentences:0.5+contrast:0.5+rare:0.5+concrete:2+plain:2.5
    recipe.dev: dodiom
    recipe.eval_every: 1000
    recipe.steps: 4200
    recipe.learn_rate: 0.00012
  student:
    width: 192
    layers: 2
    sources: sentences:2+unsure:3+mined+hard+contrast+plain+marked+tdk
    pool: 90000
    steps: 20000
    judge_width: 512
    judge_steps: 3300

# A judge too large to ship, from XLM-R. `distil` has it label the text pool.
teacher:
  stages: [stage2]
  benchmarks: [running-text]
  stage2:
    recipe.sources: mined+sentences+contrast+rare+concrete:3+magpie:0.2+italian:0.8
    recipe.dev: dodiom
    recipe.steps: 660
    recipe.batch: 24
    recipe.warmup: 40
    recipe.eval_every: 660
    recipe.learn_rate: 0.00005
    recipe.retyped: 0.0
    components.dizgebert_idiom.model.judge.encoder.layers: null
    components.dizgebert_idiom.model.judge.encoder.frozen_layers: 3

# The steps of `public` in minutes.
smoke:
  sample: assets/sample
  both:
    recipe.warmup: 2
  stage1:
    recipe.sources: parseme+contrast
    recipe.steps: 20
  stage2:
    recipe.sources: contrast
    recipe.dev: everyday
    recipe.steps: 5

# DizgeBERT-Idiom's heads and hyperparameters, for one body. Its tag weights are 1/sqrt(count) on
# PARSEME, scaled to mean 1 and clipped to [0.3, 6]. Here the word embeddings stay frozen.
reference:
  both:
    recipe.retyped: 0.0
    recipe.batch: 16
    recipe.learn_rate: 0.00002
    components.dizgebert_idiom.stage2_gappy: false
    components.dizgebert_idiom.selection.decoder: tags
  stage1:
    recipe.sources: parseme
    recipe.steps: 10450
    recipe.warmup: 1045
    components.transformer.model.layers: null
    components.transformer.model.normalize: false
    components.dizgebert_idiom.model.hidden_width: 0
    components.dizgebert_idiom.model.lexicon_features: false
    components.dizgebert_idiom.model.score_matches: false
    components.dizgebert_idiom.model.dropout: 0.15
    components.dizgebert_idiom.model.tag_weights: [[0.3, 1.2, 1.17, 1.25, 1.26], [0.3, 0.3, 1.08, 0.39, 3.24]]
  stage2:
    recipe.sources: contrast
    recipe.dev: everyday
    recipe.steps: 11200
    recipe.warmup: 1120
    training.optimizer.L2: 0.05
    components.dizgebert_idiom.model.judge.hidden_width: 0
    components.dizgebert_idiom.model.judge.context: null
    components.dizgebert_idiom.model.judge.marked: false
    components.dizgebert_idiom.model.judge.dropout: 0.3
    components.dizgebert_idiom.model.judge.encoder.layers: null
    components.dizgebert_idiom.model.judge.encoder.normalize: false
    components.dizgebert_idiom.model.judge.encoder.frozen_layers: 8
