"""spaCy leaves span groups on their old token indices when tokens are merged or split."""

import weakref
from typing import Any

from spacy.language import Language


class PipeOrder:
    """Watches a pipeline without keeping it alive. A pickled copy watches none."""

    def __init__(self, nlp: Language | None) -> None:
        self._nlp = None if nlp is None else weakref.ref(nlp)

    def __reduce__(self) -> tuple[Any, ...]:
        return PipeOrder, (None,)

    def check(self, component: object) -> None:
        if (nlp := self._nlp() if self._nlp else None) is None:
            return
        own_name = None
        for name, pipe in nlp.pipeline:
            if own_name and nlp.get_pipe_meta(name).retokenizes:
                raise ValueError(
                    f"{name} merges or splits tokens after {own_name}, whose spans would then "
                    f"cover other words. Change the order of the pipes: {name} must come before "
                    f"{own_name}, and before a transformer that it listens to."
                )
            own_name = name if pipe is component else own_name
