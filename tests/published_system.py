"""The published model as its description gives it, in plain torch and without our package."""

from collections import Counter
from typing import NamedTuple

import torch
from torch.nn import functional

TAGS = ["O", "B-VID", "I-VID", "B-LVC", "I-LVC"]
TAGS2 = ["o", "b-VID", "i-VID", "b-LVC", "i-LVC"]


class PublishedSpan(NamedTuple):
    start: int
    end: int
    category: str
    start2: int = 0
    end2: int = 0

    @property
    def members(self):
        return tuple(sorted({*range(self.start, self.end), *range(self.start2, self.end2)}))


def electra(tensors, prefix, ids):
    def layer(kind, name, x, *shape):
        return kind(x, *shape, tensors[f"{prefix}.{name}.weight"], tensors[f"{prefix}.{name}.bias"])

    def linear(name, x):
        return layer(functional.linear, name, x)

    def norm(name, x):
        return layer(lambda *args: functional.layer_norm(*args, 1e-12), name, x, x.shape[1:])

    def embed(kind, rows):
        return tensors[f"{prefix}.embeddings.{kind}_embeddings.weight"][rows]

    x = embed("word", ids) + embed("position", slice(len(ids))) + embed("token_type", 0)
    x = norm("embeddings.LayerNorm", x)
    if f"{prefix}.embeddings_project.weight" in tensors:
        x = linear("embeddings_project", x)
    depth = sum(name.startswith(f"{prefix}.") and name.endswith("key.bias") for name in tensors)
    for at in (f"encoder.layer.{number}" for number in range(depth)):
        query, key, value = (
            linear(f"{at}.attention.self.{role}", x).view(len(ids), -1, 64).transpose(0, 1)
            for role in ("query", "key", "value")
        )
        mixed = ((query @ key.transpose(1, 2) / 8).softmax(-1) @ value).transpose(0, 1).flatten(1)
        x = x + linear(f"{at}.attention.output.dense", mixed)
        x = norm(f"{at}.attention.output.LayerNorm", x)
        inner = functional.gelu(linear(f"{at}.intermediate.dense", x))
        x = norm(f"{at}.output.LayerNorm", x + linear(f"{at}.output.dense", inner))
    return x


def viterbi(scores, labels):
    def move(previous, label):
        return 0 if label[0] not in "Ii" or previous[1:] == label[1:] else -1e9

    paths = [(0.0, ["O"])]
    for row in scores:
        paths = [
            max(
                ((total + move(path[-1], label) + score, [*path, label]) for total, path in paths),
                key=lambda scored: scored[0],
            )
            for label, score in zip(labels, row, strict=True)
        ]
    return max(paths, key=lambda scored: scored[0])[1][1:]


def cut_pieces(tags):
    pieces = []
    for i, tag in enumerate(tags):
        if tag[0] in "Bb":
            pieces.append([i, i + 1, tag[2:]])
        elif tag[0] in "Ii":
            pieces[-1][1] = i + 1
    return pieces


def list_spans(tags, tags2):
    free, gappy = cut_pieces(tags), []
    for start2, end2, category in cut_pieces(tags2):
        if partners := [piece for piece in free if piece[2] == category]:
            nearest = min(partners, key=lambda x: min(abs(start2 - x[1]), abs(x[0] - end2)))
            free.remove(nearest)
            first, second = sorted([nearest[:2], [start2, end2]], key=lambda piece: piece[0])
            gappy.append(PublishedSpan(*first, category, *second))
    return gappy + [PublishedSpan(*piece) for piece in free]


def merge(spans_by_body):
    if len(spans_by_body) == 1:
        return spans_by_body[0]
    spans = [span for spans in spans_by_body for span in spans]
    votes = Counter(span[:3] for span in spans)
    accepted = []
    for key in sorted(votes, key=lambda key: (votes[key], key[1] - key[0]), reverse=True):
        if all(key[1] <= other.start or other.end <= key[0] for other in accepted):
            accepted.append(next(span for span in spans if span[:3] == key))
    return accepted


class PublishedModel:
    """For words that have no punctuation inside them, in sentences of up to 126 pieces."""

    def __init__(self, config, tensors, vocabulary):
        self.config = config
        self.tensors = {name: tensor.float() for name, tensor in tensors.items()}
        self.vocabulary = vocabulary
        self.bodies = "".join(x for x in "abc" if f"tag_head{_suffix(x)}.bias" in tensors)

    def predict(self, words, body="a"):
        suffix = _suffix(body)
        vectors = torch.cat(self._ends(f"encoder{suffix}", words), dim=1)
        layers = [
            viterbi(self._head(head + suffix, vectors).tolist(), self.config[labels])
            for head, labels in (("tag_head", "tags"), ("tag_head2", "tags2"))
        ]
        return list(zip(words, *layers, strict=True))

    def candidates(self, words):
        columns = [list(zip(*self.predict(words, body), strict=True)) for body in self.bodies]
        return merge([list_spans(tags, tags2) for _, tags, tags2 in columns])

    def literal_prob(self, words, first_word, last_word):
        firsts, lasts = self._ends("stage2_encoder", words)
        scores = self._head("stage2_head", torch.cat([firsts[first_word], lasts[last_word]]))
        return scores.softmax(-1)[0].item()

    def _head(self, name, vectors):
        return vectors @ self.tensors[f"{name}.weight"].T + self.tensors[f"{name}.bias"]

    def _ends(self, encoder, words):
        pieces, firsts, lasts = ["[CLS]"], [], []
        for word in words:
            firsts.append(len(pieces))
            pieces += self._word_pieces(word)
            lasts.append(len(pieces) - 1)
        ids = [self.vocabulary.index(piece) for piece in [*pieces, "[SEP]"]]
        states = electra(self.tensors, encoder, ids)
        return states[firsts], states[lasts]

    def _word_pieces(self, word, prefix=""):
        if not word:
            return []
        end = max(i for i in range(1, len(word) + 1) if prefix + word[:i] in self.vocabulary)
        return [prefix + word[:end], *self._word_pieces(word[end:], "##")]


def _suffix(body):
    return "" if body == "a" else f"_{body}"
