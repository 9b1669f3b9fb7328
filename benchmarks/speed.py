"""Words a second, latency and peak memory, against the reference's shape.

    python benchmarks/speed.py dev.cupt

Each figure comes from a fresh process and its first pass over the text, so caches start empty.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from measuring import WAYS, load_pipeline, peak_megabytes, read_sentences, run_measurement

_PIECES_A_WORD = 1.3
_BASELINE_EVERY = 20  # the baseline reads every 20th sentence, which takes it half a minute
_LATENCY_EVERY = 10

Tag = Callable[[Sequence[tuple[str, int]]], Iterable[Any]]


def reference_shape() -> Tag:
    """Three random ELECTRA-base bodies in fp32, a sentence a call, without stage 2."""
    import torch
    from transformers import ElectraConfig, ElectraModel

    config = ElectraConfig(
        vocab_size=32_000,
        embedding_size=768,
        hidden_size=768,
        num_attention_heads=12,
        intermediate_size=3072,
    )
    bodies = [ElectraModel(config).eval() for _ in range(3)]

    @torch.inference_mode()
    def tag(sentences: Sequence[tuple[str, int]]) -> Iterable[Any]:
        for _, words in sentences:
            ids = torch.randint(config.vocab_size, (1, round(words * _PIECES_A_WORD)))
            yield [body(ids) for body in bodies]

    return tag


def stock_spancat(folder: Path) -> Tag:
    """spaCy's own `spancat` over spans of 2 to 4 tokens, on a random encoder of stage 1's size."""
    import spacy
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    from dizgebert_spacy._pipeline.bundle import BUNDLE_PATH

    config = json.loads((BUNDLE_PATH / "manifest.json").read_bytes())["stages"]["stage1"]["config"]
    BertModel(BertConfig(**config)).save_pretrained(folder)
    definition = str(BUNDLE_PATH / "tokenizer.json")
    PreTrainedTokenizerFast(tokenizer_file=definition, pad_token="<pad>").save_pretrained(folder)
    listener = {
        "@architectures": "spacy-transformers.TransformerListener.v1",
        "pooling": {"@layers": "reduce_mean.v1"},
    }
    suggester = {"@misc": "spacy.ngram_suggester.v1", "sizes": [2, 3, 4]}
    nlp = spacy.blank("tr")
    nlp.add_pipe("transformer", config={"model": {"name": str(folder)}})
    settings = {"model": {"tok2vec": listener}, "suggester": suggester, "threshold": 1.0}
    nlp.add_pipe("spancat", config=settings).add_label("VID")
    nlp.initialize()
    return lambda sentences: nlp.pipe(text for text, _ in sentences)


def ours(way: str, saved: Path) -> Tag:
    nlp = load_pipeline(way, saved)
    return lambda sentences: nlp.pipe(text for text, _ in sentences)


def measure(way: str, cupt: Path, saved: Path) -> dict[str, float]:
    others = {"baseline": reference_shape, "spancat": lambda: stock_spancat(saved / "spancat")}
    tag = others[way]() if way in others else ours(way, saved)
    _seconds(tag, [("Dün ona söz verdim, gözü arkada kalmadı.", 9)])
    sentences = read_sentences(cupt)[:: _BASELINE_EVERY if way == "baseline" else 1]
    speed = sum(words for _, words in sentences) / _seconds(tag, sentences)
    latency = statistics.median(_seconds(tag, [x]) for x in sentences[::_LATENCY_EVERY])
    return {"speed": speed, "latency": latency, "memory": peak_megabytes()}


def _seconds(tag: Tag, sentences: Sequence[tuple[str, int]]) -> float:
    started = time.perf_counter()
    for _ in tag(sentences):
        pass
    return time.perf_counter() - started


def report(cupt: Path) -> None:
    print("| on one core | words/s | ratio | one sentence, ms | peak MB |")
    print("|---|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as saved:
        load_pipeline("load", Path(saved)).to_disk(saved)
        results = {}
        for way in ("baseline", *WAYS, "spancat"):
            x = results[way] = run_measurement(__file__, [cupt, "--measure", way, saved])
            ratio = x["speed"] / results["baseline"]["speed"]
            print(
                f"| {way} | {x['speed']:,.0f} | {ratio:.0f} | {1000 * x['latency']:.1f} "
                f"| {x['memory']:,.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cupt", type=Path)
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        way, saved = arguments.measure
        print(json.dumps(measure(way, arguments.cupt, Path(saved))))
    else:
        report(arguments.cupt)
