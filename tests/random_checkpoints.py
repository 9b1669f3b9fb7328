"""Random checkpoints in the published layouts."""

import json
from dataclasses import dataclass
from string import ascii_letters

import safetensors.torch
import torch
from published_system import TAGS, TAGS2, PublishedModel

_LETTERS = ascii_letters + "çğıöşüÇĞİÖŞÜâ"
VOCABULARY = [
    *["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ",", "?"],
    *["göz", "##den", "düş", "##tü", "yol", "al", "##dı", "karar", "ver", "##di"],
    *_LETTERS,
    *(f"##{letter}" for letter in _LETTERS),
]
SENTENCES = [
    sentence.split()
    for sentence in (
        "Sonunda gözden düştü .",
        "Otobüs kısa sürede çok yol aldı .",
        "İpek bu işe hiç kafa yormadı , Çağrı da öyle .",
        "Müdür bu hataya göz mü yumdu ?",
        "AĞIZLARINI BIÇAK AÇMIYOR",
        "Sanık önce suçunu inkâr etti , sonra konuşmaya karar verdi .",
        "Işık söndü de herkesin eli ayağına dolaştı .",
        "Evet",
    )
]


@dataclass
class Checkpoint:
    config: dict
    tensors: dict

    @property
    def model(self):
        return PublishedModel(self.config, self.tensors, VOCABULARY)

    def write(self, folder):
        folder.mkdir()
        safetensors.torch.save_file(self.tensors, folder / "model.safetensors")
        for name, text in {
            "config.json": json.dumps(self.config),
            "vocab.txt": "\n".join(VOCABULARY) + "\n",
            "tokenizer_config.json": json.dumps({"do_lower_case": False}),
            "configuration_dizgebert_idiom.py": "raise SystemExit('the checkpoint ran')",
            "modeling_dizgebert_idiom.py": "raise SystemExit('the checkpoint ran')",
        }.items():
            (folder / name).write_text(text, encoding="utf-8")
        return folder


def random_checkpoint(release, width=128, **sizes):
    config = {
        "model_type": "dizgebert-idiom",
        "architectures": ["DizgeBertIdiomForTokenClassification"],
        "auto_map": {
            "AutoConfig": "configuration_dizgebert_idiom.DizgeBertIdiomConfig",
            "AutoModel": "modeling_dizgebert_idiom.DizgeBertIdiomForTokenClassification",
        },
        "encoder_name": "dbmdz/electra-base-turkish-cased-discriminator",
        "tags": TAGS,
        "tags2": TAGS2,
        "dropout": 0.15,
        "max_len": 128,
        "stage2": True,
    } | {
        "v6": {"stage2_thresh": 0.5, "ensemble": False},
        "v8": {"stage2_thresh": 0.3, "ensemble": True, "ensemble_extra2": True},
    }[release]
    suffixes = ["", "_b", "_c"] if release == "v8" else [""]
    shapes = _linear("stage2_head", 2, 2 * width) | _encoder("stage2_encoder", width, **sizes)
    for x in suffixes:
        shapes |= _linear(f"tag_head{x}", 5, 2 * width) | _linear(f"tag_head2{x}", 5, 2 * width)
        shapes |= _encoder(f"encoder{x}", width, **sizes)
    generator = torch.Generator().manual_seed(0)
    tensors = {
        name: torch.randn(shape, generator=generator) * width**-0.5 + ("Norm.weight" in name)
        for name, shape in shapes.items()
    }
    # Words must differ more than they agree, or each gets the same tags.
    for name, tensor in tensors.items():
        tensor *= 0.2 if name.endswith(("bias", "value.weight", "type_embeddings.weight")) else 1
    for x in suffixes:  # or nearly every span would have a second piece
        tensors[f"tag_head2{x}.bias"][0] += 1.5
    return Checkpoint(config, tensors)


def _encoder(prefix, width, layers=2, inner=96, pieces=None, positions=128, embedding=None):
    embedding = embedding or width
    shapes = {
        "embeddings.word_embeddings.weight": (pieces or len(VOCABULARY), embedding),
        "embeddings.position_embeddings.weight": (positions, embedding),
        "embeddings.token_type_embeddings.weight": (2, embedding),
        **_norm("embeddings", embedding),
    }
    if embedding != width:
        shapes |= _linear("embeddings_project", width, embedding)
    for at in (f"encoder.layer.{number}" for number in range(layers)):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            shapes |= _linear(f"{at}.attention.{name}", width, width)
        shapes |= _linear(f"{at}.intermediate.dense", inner, width)
        shapes |= _linear(f"{at}.output.dense", width, inner)
        shapes |= _norm(f"{at}.attention.output", width) | _norm(f"{at}.output", width)
    return {f"{prefix}.{name}": shape for name, shape in shapes.items()}


def _linear(name, outputs, inputs):
    return {f"{name}.weight": (outputs, inputs), f"{name}.bias": (outputs,)}


def _norm(name, width):
    return {f"{name}.LayerNorm.weight": (width,), f"{name}.LayerNorm.bias": (width,)}
