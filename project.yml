title: "dizgebert_spacy"
description: "Train, evaluate and package the Turkish idiom model. See docs/training.md."

vars:
  # A folder laid out as docs/training.md says. `spacy project assets` fills its PARSEME part.
  data: "assets/downloads"
  encoder: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
  gpu_id: -1
  # Names in configs/recipes.yml: the one to train, and the one that later commands take up.
  recipe: "public"
  trained: "bundled"
  # Flags. On the command line they start with a space, so that spaCy does not take them itself.
  stage1_options: ""
  stage2_options: ""
  calibration: ""
  # A user's corrected data, for `finetune`. Without `own_dev` a part is held out, and with 0 steps
  # the amount of data decides.
  own_train: "assets/sample/train.cupt"
  own_dev: ""
  finetune_steps: 0

directories: ["corpus", "training", "metrics", "output", "packages"]

assets:
  - dest: "assets/downloads/parseme-1.1/train.cupt"
    url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master/1.1/TR/train.cupt"
  - dest: "assets/downloads/parseme-1.1/dev.cupt"
    url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master/1.1/TR/dev.cupt"
  - dest: "assets/downloads/parseme-1.1/test.cupt"
    url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master/1.1/TR/test.cupt"

workflows:
  training: &steps [convert, prepare, train-stage1, train-stage2, assemble, evaluate, visualize, package]
  public: *steps

commands:
  - name: "convert"
    help: "Write the recipe's sources as DocBins"
    script:
      - python -m dizgebert_spacy._cli.steps convert ${vars.recipe} "${vars.data}"
    deps: ["assets", "configs/recipes.yml", "dizgebert_spacy/data/lexicon.tsv"]
    outputs: ["corpus/${vars.recipe}"]

  - name: "prepare"
    help: "Trim the encoder's vocabulary to the corpus"
    script:
      - python -m dizgebert_spacy._cli.steps prepare ${vars.recipe} "${vars.encoder}" "${vars.data}"
    deps: ["corpus/${vars.recipe}"]
    outputs: ["training/${vars.recipe}/encoder"]

  - name: "train-stage1"
    help: "Train the transformer, the two BIO layers and the scorer of matches"
    script:
      - python -m dizgebert_spacy._cli.steps train ${vars.recipe} stage1 --gpu-id ${vars.gpu_id} ${vars.stage1_options}
    deps: ["configs", "corpus/${vars.recipe}/stage1", "training/${vars.recipe}/encoder"]
    outputs: ["training/${vars.recipe}/stage1/model-last"]

  - name: "train-stage2"
    help: "Train the judge of literal uses"
    script:
      - python -m dizgebert_spacy._cli.steps train ${vars.recipe} stage2 --gpu-id ${vars.gpu_id} ${vars.stage2_options}
    deps: ["configs", "corpus/${vars.recipe}/stage2", "training/${vars.recipe}/encoder"]
    outputs: ["training/${vars.recipe}/stage2/model-last"]

  - name: "assemble"
    help: "Join both stages into one int8 pipeline"
    script:
      - python -m dizgebert_spacy._cli.steps assemble ${vars.recipe} "${vars.encoder}" ${vars.calibration}
    deps: ["configs", "training/${vars.recipe}/stage1/model-last", "training/${vars.recipe}/stage2/model-last"]
    outputs: ["training/${vars.recipe}/pipeline"]

  - name: "evaluate"
    help: "Score the pipeline on the dev sets"
    no_skip: true
    script:
      - python -m dizgebert_spacy._cli.steps evaluate ${vars.recipe} "${vars.data}" dev --gpu-id ${vars.gpu_id}
    deps: ["training/${vars.recipe}/pipeline"]
    outputs: ["metrics/${vars.recipe}-dev.json"]

  - name: "visualize"
    help: "Draw the demo sentences"
    script:
      - python -m dizgebert_spacy tag assets/demo.txt --model training/${vars.recipe}/pipeline --output output/${vars.recipe}.html
    deps: ["training/${vars.recipe}/pipeline", "assets/demo.txt"]
    outputs: ["output/${vars.recipe}.html"]

  - name: "package"
    help: "Build an installable pipeline"
    no_skip: true
    script:
      - python -m spacy package training/${vars.recipe}/pipeline packages --name dizgebert_${vars.recipe} --build wheel --force
    deps: ["training/${vars.recipe}/pipeline"]

  - name: "smoke"
    help: "`training` in minutes, on assets/sample"
    no_skip: true
    script:
      - >-
        python -m dizgebert_spacy._cli.steps workflow smoke "${vars.data}" "${vars.encoder}" --gpu-id=${vars.gpu_id}
        "${vars.stage1_options} " "${vars.stage2_options} " "${vars.calibration} "

  - name: "all"
    help: "`training` with the bundled model's recipe, and `shrink`"
    no_skip: true
    script:
      - >-
        python -m dizgebert_spacy._cli.steps workflow bundled "${vars.data}" "${vars.encoder}" --gpu-id=${vars.gpu_id}
        "${vars.stage1_options} " "${vars.stage2_options} " "${vars.calibration} "
      - python -m dizgebert_spacy._cli.steps shrink bundled "${vars.data}"

  - name: "shrink"
    help: "Distil a trained pipeline into a quicker one"
    no_skip: true
    script:
      - python -m dizgebert_spacy._cli.steps shrink ${vars.trained} "${vars.data}"
    deps: ["training/${vars.trained}/pipeline"]

  - name: "reference"
    help: "`training` with DizgeBERT-Idiom's encoder and hyperparameters"
    no_skip: true
    script:
      - >-
        python -m dizgebert_spacy._cli.steps workflow reference "${vars.data}" dbmdz/electra-base-turkish-cased-discriminator --gpu-id=${vars.gpu_id}
        "${vars.stage1_options} " "${vars.stage2_options} " "${vars.calibration} "

  - name: "evaluate-test"
    help: "Score a pipeline on the test sets; only for a model that is to ship"
    no_skip: true
    script:
      - python -m dizgebert_spacy._cli.steps evaluate ${vars.trained} "${vars.data}" test --gpu-id ${vars.gpu_id}
    deps: ["training/${vars.trained}/pipeline"]

  - name: "export"
    help: "Overwrite the package's weights with a trained pipeline's"
    no_skip: true
    script:
      - python -m dizgebert_spacy._cli.steps export ${vars.trained}
    deps: ["training/${vars.trained}/pipeline"]

  - name: "ablations"
    help: "Short runs of stage 1 without each source"
    no_skip: true
    script:
      - python -m dizgebert_spacy._cli.steps ablations ${vars.trained} "${vars.data}" --gpu-id ${vars.gpu_id} ${vars.stage1_options}
    deps: ["training/${vars.trained}/pipeline"]

  - name: "ensemble"
    help: "Add a second body to a trained pipeline"
    no_skip: true
    script:
      - python -m dizgebert_spacy._cli.steps ensemble ${vars.trained} "${vars.encoder}" --gpu-id ${vars.gpu_id} ${vars.stage1_options}
    deps: ["training/${vars.trained}/pipeline"]

  - name: "finetune"
    help: "Go on from the bundled weights, on your own files"
    no_skip: true
    script:
      - python -m dizgebert_spacy._cli.steps finetune "${vars.own_train}" "${vars.own_dev}" ${vars.finetune_steps} --gpu-id ${vars.gpu_id}

  - name: "mine"
    help: "Write a sheet of lexicon matches in the text pool, to be labelled"
    no_skip: true
    script:
      - python -m dizgebert_spacy._cli.steps mine "${vars.data}" output/to-label.tsv
