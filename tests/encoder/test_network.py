from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from thinc.api import Ragged
from toy_models import everything

from dizgebert_spacy._encoder import network as network_module
from dizgebert_spacy._encoder.network import Network
from dizgebert_spacy._encoder.pooling import build_first_last_pooling
from dizgebert_spacy._encoder.quantization import Int8Linear, dequantize, has_int8_kernels
from dizgebert_spacy._encoder.windows import windows
from dizgebert_spacy._pipeline.bundle import BUNDLE_PATH, read_bundle

TEXTS = [
    "Sonunda gözden düştü.",
    "Projede yol aldık.",
    "Müdür bu hataya göz mü yumdu?",
    "Otobüs kısa sürede çok yol aldı, biz de pencereden dağları seyretmeye karar verdik.",
    "Evet",
]
SENTENCES = [text.split() for text in TEXTS]
needs_kernels = pytest.mark.skipif(
    not has_int8_kernels(torch.device("cpu")), reason="this processor has only the portable path"
)


def bundled_network():
    return read_bundle(BUNDLE_PATH)[0].network


@given(st.integers(0, 700), st.integers(6, 130))
def test_windows_keep_each_item_once_with_context(length, size):
    items = list(range(length))
    cover = list(windows(length, size))
    assert [item for window in cover for item in items[window.read][window.kept]] == items
    for window in cover:
        assert window.end - window.start <= size
        assert window.start == 0 or window.keep_start - window.start >= size // 6
        assert window.end == length or window.end - window.keep_end >= size // 6


@pytest.fixture(scope="module")
def tokenizer():
    return bundled_network().tokenizer


@given(word=st.text(min_size=1) | st.sampled_from(["<s>", "</s>", "\u200b", "▁"]))
def test_any_word_gets_a_piece(tokenizer, word):
    [pieces] = tokenizer([word])
    assert pieces


def test_the_encoder_reads_the_same_however_a_word_is_typed(tokenizer):
    [pieces] = set(tokenizer(["çıktı", "ÇIKTI", "cikti", "c\u0327ıktı"]))
    assert "".join(tokenizer.strings(pieces)).lstrip("▁") == "çıktı"


@needs_kernels
@pytest.mark.parametrize("count", [1, 7, 8, 50])
def test_the_kernel_multiplies_like_the_portable_path_at_the_extremes(count):
    torch.manual_seed(0)
    weight = torch.randint(-63, 64, (16, 1536), dtype=torch.int8)
    rows = torch.randn(count, 1536)
    weight[0], rows[0] = 63, 1
    parts = weight, torch.rand(16), torch.randn(16)
    fast, portable = (Int8Linear.build(*parts, kernels=x)(rows) for x in (True, False))
    torch.testing.assert_close(fast, portable)


@needs_kernels
def test_the_portable_path_gives_the_same_states(monkeypatch):
    fast = bundled_network()(SENTENCES).states
    no_kernels = Mock(return_value=False)
    monkeypatch.setattr(network_module, "has_int8_kernels", no_kernels)
    torch.testing.assert_close(bundled_network()(SENTENCES).states, fast)
    no_kernels.assert_called()


def test_int8_states_are_close_to_those_of_transformers():
    network = bundled_network()
    int8 = network(SENTENCES).states
    floats = replace(network, stored=dequantize(network.tensors))(SENTENCES).states
    assert torch.cosine_similarity(floats, int8).min() > 0.97
    assert not torch.allclose(floats, int8, atol=1e-4), "both took the same path"


def test_a_sentences_states_do_not_depend_on_its_batch():
    network = bundled_network()
    alone = torch.cat([network([words]).states for words in SENTENCES])
    torch.testing.assert_close(network(SENTENCES).states, alone)


def test_results_do_not_depend_on_the_batch(drop_in):
    batched = [everything(doc) for doc in drop_in.pipe(TEXTS * 3)]
    assert batched == [everything(drop_in(text)) for text in TEXTS] * 3
    assert any(spans for spans, _ in batched)


def test_more_layers_than_the_encoder_has(toy_bert):
    with pytest.raises(ValueError, match="has 2 layers, not 3"):
        Network.from_pretrained(toy_bert, layers=3, normalize=True)


def test_pooling_takes_the_first_and_last_piece_and_allows_none():
    states = np.array([[1], [2], [3], [4]], dtype="f")
    pooled, backprop = build_first_last_pooling().begin_update(Ragged(states, np.array([3, 0, 1])))
    assert pooled.tolist() == [[1, 3], [0, 0], [4, 4]]
    assert backprop(np.ones_like(pooled)).dataXd.tolist() == [[1], [0], [1], [2]]
