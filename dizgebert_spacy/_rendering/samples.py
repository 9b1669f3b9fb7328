"""What a report keeps of a corpus's text. Both collections shrink evenly to stay within a size."""

import heapq
import random
from collections import defaultdict
from collections.abc import Hashable
from typing import Generic, TypeVar

MOST_EXAMPLES_EACH = 30
MOST_EXAMPLES = 30_000
MOST_READING_CHARACTERS = 1_000_000

T = TypeVar("T")


class RandomSamples(Generic[T]):
    """A uniform sample of each key's items, the same on every run. No key is left without one."""

    def __init__(self) -> None:
        self.most_each = MOST_EXAMPLES_EACH
        self._heaps: dict[Hashable, list[tuple[float, int, T]]] = defaultdict(list)
        self._random = random.Random(0)
        self._seen = 0
        self._kept = 0

    def add(self, key: Hashable, item: T) -> None:
        self._seen += 1
        self._kept += 1
        heapq.heappush(self._heaps[key], (self._random.random(), self._seen, item))
        self._trim(key)
        while self._kept > MOST_EXAMPLES and self.most_each > 1:
            self.most_each -= 1
            for other in self._heaps:
                self._trim(other)

    def of(self, *keys: Hashable) -> list[T]:
        """The keys' samples together, in the order in which the items came."""
        kept = [x for key in keys for x in self._heaps.get(key, ())]
        return [item for _, _, item in sorted(kept, key=lambda x: x[1])]

    def _trim(self, key: Hashable) -> None:
        if len(self._heaps[key]) > self.most_each:
            heapq.heappop(self._heaps[key])
            self._kept -= 1


class Openings(Generic[T]):
    """The first sentences of each file. The longest openings give way when there is no room."""

    def __init__(self) -> None:
        self._most_each = MOST_READING_CHARACTERS
        self._sentences: dict[int, list[tuple[int, T]]] = defaultdict(list)  # with their ends
        self._offered: dict[int, int] = defaultdict(int)
        self._kept = 0

    def add(self, file: int, sentence: T, length: int) -> None:
        self._offered[file] += length
        if self._offered[file] > self._most_each:
            return
        self._sentences[file].append((self._offered[file], sentence))
        self._kept += length
        while self._kept > MOST_READING_CHARACTERS:
            self._most_each = self._most_each * 19 // 20
            for sentences in self._sentences.values():
                while sentences and sentences[-1][0] > self._most_each:
                    end, _ = sentences.pop()
                    self._kept -= end - (sentences[-1][0] if sentences else 0)

    def of(self, file: int) -> list[T]:
        return [sentence for _, sentence in self._sentences[file]]
