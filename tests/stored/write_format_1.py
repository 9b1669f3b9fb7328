"""Wrote format-1/. It runs only in a checkout of release 0.1.0, with that release's tests/ on the
path and format-1/ as the working folder. Its output is never rewritten."""

import json
import shutil
from pathlib import Path

import spacy
from dizgebert_spacy._models import bundle
from dizgebert_spacy._models.encoder import network_shim
from dizgebert_spacy._models.heads import get_head
from dizgebert_spacy._models.tagger import get_bodies, get_judge
from spacy.tokens import DocBin
from spacy.util import fix_random_seed
from thinc.api import Adam, warmup_linear
from toy_models import COMPONENT, blank_pipeline, everything, example, word_encoder, write_toy_bert

from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._pipeline import lexicons

GOLD = {
    "Müdür göz mü yumdu?": ([("VID", (1, 3))], []),
    "Sonunda karar verdi.": ([("LVC", (1, 2))], []),
    "Projede yol aldık.": ([("VID", (1, 2))], []),
    "Otobüs yol aldı.": ([], [("VID", (1, 2))]),
    "Bugün hava güneşli.": ([], []),
}
ONE_WORD = {"Sonunda vazgeçti.": ([("VID", (1,))], [])}  # only the published decoder keeps it
TEXTS = [*GOLD, *ONE_WORD, "Yine bulutları ütüledi."]


def trained(gold, **settings):
    fix_random_seed(0)
    nlp = blank_pipeline("toy-bert", **settings)
    examples = [example(nlp, text, idioms=a, idioms_literal=b) for text, (a, b) in gold.items()]
    nlp.initialize(lambda: examples)
    optimizer = Adam(warmup_linear(0.005, 5, 90))
    for _ in range(90):
        nlp.update(examples, sgd=optimizer)
        optimizer.step_schedules()
    return nlp


lexicons.bundled_entries = lambda: (
    Entry("göz yummak", gloss=("görmezden gelmek", "to turn a blind eye")),
    Entry("karar vermek", "LVC"),
    Entry("yol almak"),
)
write_toy_bert("toy-bert", width=16)
Path("own.csv").write_text("deyim;anlam\nbulutları ütülemek;hayal kurmak\n", encoding="utf-8")
linear = {"hidden_width": 0, "lexicon_features": False}
body = {"@architectures": "dizgebert_spacy.Body.v1", "tok2vec": word_encoder("toy-bert"), **linear}
judge = {"@architectures": "dizgebert_spacy.Judge.v1", "encoder": word_encoder("toy-bert")}
published = {**linear, "extra_bodies": {"b": body}, "judge": {**judge, "hidden_width": 0}}
small = {"hidden_width": 16, "judge": {**judge, "hidden_width": 16, "context": 3}}
pipelines = {
    "shared": trained(GOLD, lexicon="own.csv", model=small),
    "published": trained(GOLD | ONE_WORD, model=published),
}
model = trained(GOLD, kind="own", model=small).get_pipe(COMPONENT).model
owners = (get_bodies(model)[0], get_judge(model))
stages = [bundle.Stage(network_shim(x.layers[0]).loaded().quantized(), get_head(x)) for x in owners]
bundle.BUNDLE_PATH = Path("bundle")
bundle.write_bundle(bundle.BUNDLE_PATH, *stages)
pipelines["drop-in"] = spacy.blank("tr")
pipelines["drop-in"].add_pipe(COMPONENT)
for name, nlp in pipelines.items():
    nlp.to_disk(name)
results = {name: {x: everything(nlp(x)) for x in TEXTS} for name, nlp in pipelines.items()}
Path("results.json").write_text(json.dumps(results, ensure_ascii=False) + "\n", encoding="utf-8")
DocBin(docs=pipelines["shared"].pipe(TEXTS), store_user_data=True).to_disk("tagged.spacy")
for folder in ("toy-bert", "bundle"):
    shutil.rmtree(folder)
