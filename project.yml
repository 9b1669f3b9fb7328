title: "dizgebert_spacy"
description: "Train, evaluate and package the Turkish idiom model. See docs/training.md."

vars:
  # A folder laid out as docs/training.md says. `spacy project assets` fills its PARSEME part.
  data: "assets/downloads"
  encoder: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
  gpu_id: -1

  # The bundled recipe. The commands `public` and `smoke` override these. A value passed on
  # the command line starts with a space when it would otherwise be read as a flag.
  run: "bundled"
  corpus: "corpus"
  parseme: "${vars.data}/parseme-1.1"
  contrast: "assets/contrast"
  rare: "assets/rare"
  vocabulary_options: "--pool '${vars.data}/text'"
  stage1_options: ""
  stage2_options: ""
  stage2_dev: "dodiom"
  calibration: "--match-bonus 0.8 --gap-bonus 2 --literal-cutoff 0.25"
  more_dev_sets: "--dodiom '${vars.data}/dodiom/dev.csv' --plot metrics/threshold.png --dictionary ${vars.corpus}/dev/tdk.spacy --seen ${vars.corpus}/stage1"
  bundle: "dizgebert_spacy/data/model"

  # A user's corrected data, as cupt or DocBin, for `finetune`.
  own_train: "assets/sample/train.cupt"
  own_dev: "assets/sample/dev.cupt"
  finetune_steps: 200

  # One short run of stage 1, for `ablations` and `ensemble`.
  body: "all"
  body_options: ""
  short: "--recipe.steps 300 --recipe.decay_steps 300 --recipe.warmup 30 --recipe.eval_every 300"

  training: "training/${vars.run}"
  shared_vars: "--vars.data '${vars.data}' --vars.encoder '${vars.encoder}' --vars.gpu_id ${vars.gpu_id}"

directories: ["corpus", "training", "metrics", "output", "packages"]

assets:
  - dest: "assets/downloads/parseme-1.1/train.cupt"
    url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master/1.1/TR/train.cupt"
  - dest: "assets/downloads/parseme-1.1/dev.cupt"
    url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master/1.1/TR/dev.cupt"
  - dest: "assets/downloads/parseme-1.1/test.cupt"
    url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master/1.1/TR/test.cupt"

workflows:
  all:
    - convert-parseme
    - convert-contrast
    - convert-rare
    - convert-mined
    - convert-tdk
    - convert-plain
    - convert-dodiom
    - prepare-encoder
    - train-stage1
    - tune-stage1
    - train-stage2
    - tune-stage2
    - assemble
    - evaluate
    - visualize
    - package
    - export
  from-cupt:
    - convert-parseme
    - convert-contrast
    - convert-rare
    - prepare-encoder
    - train-stage1
    - tune-stage1
    - train-stage2
    - tune-stage2
    - assemble
    - evaluate
    - visualize
    - package
    - export
  finetune:
    - convert-own-train
    - convert-own-dev
    - train-own
  short-run:
    - train-body
    - evaluate-body

commands:
  - name: "public"
    help: "Train from the official PARSEME files and assets/ alone"
    no_skip: true
    deps: ["${vars.parseme}/train.cupt"]
    script:
      - >-
        python -m spacy project run from-cupt . ${vars.shared_vars} --vars.run public
        --vars.corpus corpus/public --vars.bundle training/public/bundle
        --vars.vocabulary_options " " --vars.more_dev_sets " " --vars.stage2_dev contrast
        --vars.stage1_options " --recipe.sources parseme+gaps:3+contrast"
        --vars.stage2_options " --recipe.sources contrast+rare+parseme:0.2"

  - name: "smoke"
    help: "The same steps in minutes, on the sample in assets/sample"
    no_skip: true
    script:
      - >-
        python -m spacy project run from-cupt . ${vars.shared_vars} --vars.run smoke
        --vars.corpus corpus/smoke --vars.bundle training/smoke/bundle
        --vars.parseme assets/sample --vars.contrast assets/sample --vars.rare assets/sample
        --vars.vocabulary_options " " --vars.more_dev_sets " " --vars.stage2_dev contrast
        --vars.stage1_options " --recipe.sources parseme+contrast --recipe.steps 30 --recipe.warmup 3 --recipe.eval_every 30"
        --vars.stage2_options " --recipe.sources contrast --recipe.steps 10 --recipe.warmup 1 --recipe.eval_every 10"

  - name: "convert-parseme"
    help: "Convert PARSEME's cupt files, official or rebuilt"
    script: ["python -m dizgebert_spacy._cli.steps parseme '${vars.parseme}' ${vars.corpus}"]
    deps: ["${vars.parseme}/train.cupt", "${vars.parseme}/dev.cupt", "${vars.parseme}/test.cupt", "assets/stage2-held-out.txt", "dizgebert_spacy/data/lexicon.tsv"]
    outputs: ["${vars.corpus}/stage1/parseme.spacy", "${vars.corpus}/stage1/gaps.spacy", "${vars.corpus}/stage2/parseme.spacy", "${vars.corpus}/dev/parseme.spacy", "${vars.corpus}/test/parseme.spacy"]

  - name: "convert-contrast"
    help: "Convert the model-written contrast sentences"
    script: ["python -m dizgebert_spacy._cli.steps contrast ${vars.contrast} assets/evaluation/everyday-dev.txt ${vars.corpus}"]
    deps: ["${vars.contrast}", "assets/evaluation/everyday-dev.txt", "assets/stage2-held-out.txt", "dizgebert_spacy/data/lexicon.tsv"]
    outputs: ["${vars.corpus}/stage1/contrast.spacy", "${vars.corpus}/stage2/contrast.spacy", "${vars.corpus}/dev/contrast.spacy"]

  - name: "convert-rare"
    help: "Convert the model-written sentences of rare idioms, for stage 2"
    script: ["python -m dizgebert_spacy._cli.steps rare ${vars.rare} ${vars.corpus}"]
    deps: ["${vars.rare}", "assets/stage2-held-out.txt", "dizgebert_spacy/data/lexicon.tsv"]
    outputs: ["${vars.corpus}/stage2/rare.spacy"]

  - name: "convert-mined"
    help: "Join the model-labelled offsets with their sentences in the text pool"
    script: ["python -m dizgebert_spacy._cli.steps mined assets/mined.tsv '${vars.data}/text' ${vars.corpus}"]
    deps: ["assets/mined.tsv", "${vars.data}/text", "assets/stage2-held-out.txt", "dizgebert_spacy/data/lexicon.tsv"]
    outputs: ["${vars.corpus}/stage1/mined.spacy", "${vars.corpus}/stage2/mined.spacy"]

  - name: "convert-tdk"
    help: "Label TDK's examples weakly, and hold out a tenth of the idioms"
    script: ["python -m dizgebert_spacy._cli.steps tdk '${vars.data}/tdk' '${vars.data}/text' ${vars.corpus}"]
    deps: ["${vars.data}/tdk/atasozleri.json", "${vars.data}/tdk/gts.jsonl.gz", "${vars.data}/text", "dizgebert_spacy/data/lexicon.tsv"]
    outputs: ["${vars.corpus}/stage1/tdk.spacy", "${vars.corpus}/dev/tdk.spacy", "${vars.corpus}/test/tdk.spacy"]

  - name: "convert-plain"
    help: "Collect sentences of the text pool that have no listed expression"
    script: ["python -m dizgebert_spacy._cli.steps plain '${vars.data}/text' '${vars.data}/tdk' ${vars.corpus}"]
    deps: ["${vars.data}/text", "${vars.data}/tdk", "dizgebert_spacy/data/lexicon.tsv"]
    outputs: ["${vars.corpus}/stage1/plain.spacy"]

  - name: "convert-dodiom"
    help: "Convert Dodiom's dev file, on which stage 2 is chosen"
    script: ["python -m dizgebert_spacy._cli.steps dodiom '${vars.data}/dodiom/dev.csv' ${vars.corpus}"]
    deps: ["${vars.data}/dodiom/dev.csv"]
    outputs: ["${vars.corpus}/dev/dodiom.spacy"]

  - name: "mine"
    help: "Write a sheet of lexicon matches in the text pool, to label and add to assets/mined.tsv"
    script: ["python -m dizgebert_spacy._cli.steps mine '${vars.data}/text' output/to-label.tsv"]
    deps: ["${vars.data}/text", "dizgebert_spacy/data/lexicon.tsv"]
    outputs: ["output/to-label.tsv"]

  - name: "prepare-encoder"
    help: "Trim the encoder's vocabulary, and make a narrow copy for stage 1"
    script:
      - "python -m dizgebert_spacy._cli.steps encoder '${vars.encoder}' ${vars.corpus}/stage1 ${vars.training}/encoder ${vars.vocabulary_options}"
      - "python -m dizgebert_spacy._cli.steps narrow ${vars.training}/encoder ${vars.corpus}/stage1/parseme.spacy ${vars.training}/narrow-encoder"
    deps: ["${vars.corpus}/stage1"]
    outputs: ["${vars.training}/encoder", "${vars.training}/narrow-encoder"]

  - name: "train-stage1"
    help: "Train the tagger"
    script:
      - >-
        python -m spacy train configs/stage1.cfg --output ${vars.training}/stage1 --gpu-id ${vars.gpu_id}
        --paths.train ${vars.corpus}/stage1 --paths.dev ${vars.corpus}/dev/parseme.spacy
        --paths.encoder ${vars.training}/narrow-encoder ${vars.stage1_options}
    deps: ["configs/stage1.cfg", "${vars.corpus}/stage1", "${vars.corpus}/dev/parseme.spacy", "${vars.training}/narrow-encoder", "dizgebert_spacy/data/lexicon.tsv"]
    outputs: ["${vars.training}/stage1/model-last"]

  - name: "tune-stage1"
    help: "Go on training the tagger, mostly on PARSEME"
    script:
      - >-
        python -m spacy train configs/stage1-tune.cfg --output ${vars.training}/stage1-tuned --gpu-id ${vars.gpu_id}
        --paths.train ${vars.corpus}/stage1 --paths.dev ${vars.corpus}/dev/parseme.spacy
        --paths.pipeline ${vars.training}/stage1/model-last ${vars.stage1_options}
    deps: ["configs/stage1-tune.cfg", "${vars.corpus}/stage1", "${vars.training}/stage1/model-last"]
    outputs: ["${vars.training}/stage1-tuned/model-last"]

  - name: "train-stage2"
    help: "Train the judge of literal uses"
    script:
      - >-
        python -m spacy train configs/stage2.cfg --output ${vars.training}/stage2 --gpu-id ${vars.gpu_id}
        --paths.train ${vars.corpus}/stage2 --paths.dev ${vars.corpus}/dev/${vars.stage2_dev}.spacy
        --paths.encoder ${vars.training}/encoder ${vars.stage2_options}
    deps: ["configs/stage2.cfg", "${vars.corpus}/stage2", "${vars.corpus}/dev/${vars.stage2_dev}.spacy", "${vars.training}/encoder", "dizgebert_spacy/data/lexicon.tsv"]
    outputs: ["${vars.training}/stage2/model-last"]

  - name: "tune-stage2"
    help: "Go on training the judge at a lower rate"
    script:
      - >-
        python -m spacy train configs/stage2-tune.cfg --output ${vars.training}/stage2-tuned --gpu-id ${vars.gpu_id}
        --paths.train ${vars.corpus}/stage2 --paths.dev ${vars.corpus}/dev/${vars.stage2_dev}.spacy
        --paths.pipeline ${vars.training}/stage2/model-last ${vars.stage2_options}
    deps: ["configs/stage2-tune.cfg", "${vars.corpus}/stage2", "${vars.training}/stage2/model-last"]
    outputs: ["${vars.training}/stage2-tuned/model-last"]

  - name: "assemble"
    help: "Join both stages into one calibrated int8 pipeline"
    script: ["python -m dizgebert_spacy._cli.steps assemble ${vars.training}/stage1-tuned/model-last --judge ${vars.training}/stage2-tuned/model-last --output ${vars.training}/pipeline ${vars.calibration}"]
    deps: ["${vars.training}/stage1-tuned/model-last", "${vars.training}/stage2-tuned/model-last"]
    outputs: ["${vars.training}/pipeline"]

  - name: "evaluate"
    help: "Score the pipeline on the dev sets"
    no_skip: true
    script:
      - >-
        python -m dizgebert_spacy evaluate --model ${vars.training}/pipeline --gpu-id ${vars.gpu_id}
        --parseme '${vars.parseme}/dev.cupt' --parseme-train '${vars.parseme}/train.cupt' --retyped
        --everyday assets/evaluation/everyday-dev.txt ${vars.more_dev_sets} --output metrics/${vars.run}-dev.json
    deps: ["${vars.training}/pipeline", "${vars.parseme}/dev.cupt"]
    outputs: ["metrics/${vars.run}-dev.json"]

  - name: "evaluate-test"
    help: "Score the pipeline on the test sets; only for a model that is to ship"
    no_skip: true
    script:
      - >-
        python -m dizgebert_spacy evaluate --model ${vars.training}/pipeline --gpu-id ${vars.gpu_id}
        --parseme '${vars.parseme}/test.cupt' --parseme-train '${vars.parseme}/train.cupt'
        --everyday assets/evaluation/everyday-test.txt --dodiom '${vars.data}/dodiom/test.csv'
        --dictionary ${vars.corpus}/test/tdk.spacy --seen ${vars.corpus}/stage1 --output metrics/${vars.run}-test.json
    deps: ["${vars.training}/pipeline", "${vars.parseme}/test.cupt", "${vars.data}/dodiom/test.csv", "${vars.corpus}/test/tdk.spacy"]
    outputs: ["metrics/${vars.run}-test.json"]

  - name: "visualize"
    help: "Draw the demo sentences"
    no_skip: true
    script: ["python -m dizgebert_spacy tag assets/demo.txt --model ${vars.training}/pipeline --format html --output output/${vars.run}.html"]
    deps: ["${vars.training}/pipeline", "assets/demo.txt"]
    outputs: ["output/${vars.run}.html"]

  - name: "package"
    help: "Build an installable pipeline"
    script: ["python -m spacy package ${vars.training}/pipeline packages --name dizgebert_${vars.run} --build wheel --force"]
    deps: ["${vars.training}/pipeline"]
    outputs_no_cache: ["packages/tr_dizgebert_${vars.run}-0.1.0"]

  - name: "export"
    help: "Write the pipeline's weights as the bundled model"
    script: ["python -m dizgebert_spacy._cli.steps export ${vars.training}/pipeline ${vars.bundle}"]
    deps: ["${vars.training}/pipeline"]
    outputs: ["${vars.bundle}"]

  - name: "convert-own-train"
    help: "Convert a user's corrected training file"
    script: ["python -m dizgebert_spacy._cli.steps corrected '${vars.own_train}' corpus own/train"]
    deps: ["${vars.own_train}"]
    outputs: ["corpus/own/train.spacy"]

  - name: "convert-own-dev"
    help: "Convert a user's corrected dev file"
    script: ["python -m dizgebert_spacy._cli.steps corrected '${vars.own_dev}' corpus own/dev"]
    deps: ["${vars.own_dev}"]
    outputs: ["corpus/own/dev.spacy"]

  - name: "train-own"
    help: "Go on training the bundled weights on a user's files"
    script:
      - "python -m dizgebert_spacy._cli.steps save-bundled training/own/start"
      - "python -m spacy train configs/finetune.cfg --output training/own --gpu-id ${vars.gpu_id} --recipe.steps ${vars.finetune_steps}"
      - "python -m dizgebert_spacy._cli.steps quantize training/own/model-last training/own/pipeline"
    deps: ["configs/finetune.cfg", "corpus/own/train.spacy", "corpus/own/dev.spacy", "dizgebert_spacy/data/model"]
    outputs: ["training/own/pipeline"]

  - name: "train-body"
    help: "A short run of stage 1"
    script:
      - >-
        python -m spacy train configs/stage1.cfg --output training/short/${vars.body} --gpu-id ${vars.gpu_id}
        --paths.encoder ${vars.training}/narrow-encoder ${vars.short} ${vars.body_options}
    deps: ["configs/stage1.cfg", "corpus/stage1", "${vars.training}/narrow-encoder"]
    outputs: ["training/short/${vars.body}/model-last"]

  - name: "evaluate-body"
    help: "Score a short run on the dev sets, without stage 2"
    no_skip: true
    script:
      - >-
        python -m dizgebert_spacy evaluate --model training/short/${vars.body}/model-last --gpu-id ${vars.gpu_id}
        --parseme '${vars.parseme}/dev.cupt' --dictionary corpus/dev/tdk.spacy
        --everyday assets/evaluation/everyday-dev.txt --output metrics/short-${vars.body}.json
    deps: ["training/short/${vars.body}/model-last", "corpus/dev/tdk.spacy"]
    outputs: ["metrics/short-${vars.body}.json"]

  - name: "ablations"
    help: "Short runs without each source and without lexicon features, after `all`"
    no_skip: true
    script:
      - "python -m spacy project run short-run . ${vars.shared_vars}"
      - "python -m spacy project run short-run . ${vars.shared_vars} --vars.body parseme-only --vars.body_options ' --recipe.sources parseme+gaps:3'"
      - "python -m spacy project run short-run . ${vars.shared_vars} --vars.body no-mined --vars.body_options ' --recipe.sources parseme+gaps:3+contrast:0.7+tdk'"
      - "python -m spacy project run short-run . ${vars.shared_vars} --vars.body no-features --vars.body_options ' --components.dizgebert_idiom.model.lexicon_features false'"
      - "python -m spacy project run ensemble . ${vars.shared_vars}"

  - name: "ensemble"
    help: "Train two bodies on different data and join them, after `all`"
    no_skip: true
    script:
      - "python -m spacy project run short-run . ${vars.shared_vars} --vars.short ' ${vars.short}' --vars.body no-tdk --vars.body_options ' --recipe.sources parseme+gaps:3+contrast:0.7+mined'"
      - "python -m spacy project run short-run . ${vars.shared_vars} --vars.short ' ${vars.short}' --vars.body no-contrast --vars.body_options ' --recipe.sources parseme+gaps:3+mined+tdk'"
      - "python -m dizgebert_spacy._cli.steps assemble training/short/no-tdk/model-last training/short/no-contrast/model-last --no-quantize --output training/short/ensemble/model-last"
      - "python -m spacy project run evaluate-body . ${vars.shared_vars} --vars.body ensemble"
      - "python -m dizgebert_spacy._cli.steps assemble training/short/no-tdk/model-last training/short/no-contrast/model-last --judge ${vars.training}/stage2-tuned/model-last --output training/ensemble ${vars.calibration}"
    deps: ["${vars.training}/stage2-tuned/model-last"]
    outputs: ["training/ensemble"]

  - name: "reference"
    help: "Train the reference's recipe (ELECTRA, its hyperparameters) on the converted data"
    script:
      - "python -m spacy train configs/reference-stage1.cfg --output training/reference/stage1 --gpu-id ${vars.gpu_id}"
      - "python -m spacy train configs/reference-stage2.cfg --output training/reference/stage2 --gpu-id ${vars.gpu_id}"
      - "python -m dizgebert_spacy._cli.steps assemble training/reference/stage1/model-best --judge training/reference/stage2/model-best --no-quantize --output training/reference/pipeline"
    deps: ["configs/reference-stage1.cfg", "configs/reference-stage2.cfg", "corpus/stage1/parseme.spacy", "corpus/stage2/contrast.spacy", "corpus/dev/dodiom.spacy"]
    outputs: ["training/reference/pipeline"]
