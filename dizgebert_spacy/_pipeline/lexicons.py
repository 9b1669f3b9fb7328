"""The entries that a component matches: those it was built with, and a user's own."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from .._formats.lexicon import read_lexicon
from .._lexicon.bundled import bundled_entries
from .._lexicon.entry import Entry
from .._lexicon.matcher import Matcher
from .._lexicon.merging import merge_entries
from .._lexicon.stored import StoredEntries, entries_to_tsv


@cache
def bundled_matcher() -> Matcher:
    return Matcher(bundled_entries())


class Lexicons:
    def __init__(self, user_path: str | None) -> None:
        self._user_path = user_path
        self._base = bundled_entries()
        self._user: tuple[Entry, ...] | None = ()
        if user_path is not None:
            # A pipeline that is being loaded brings its own copy, and needs no file.
            self._user = self._read_user() if Path(user_path).exists() else None

    def check(self) -> None:
        """Fail now if the user's entries have come neither from their file nor from loading."""
        if self._user is None:
            self._user = self._read_user()

    def reread(self) -> None:
        """Take the user's entries from their file, in place of a saved copy."""
        self._user = self._read_user()
        self.__dict__.pop("matcher", None)

    @cached_property
    def matcher(self) -> Matcher:
        if not self.user_entries and self._base.text == bundled_entries().text:
            return bundled_matcher()
        return Matcher(merge_entries(self.user_entries, self._base))

    @property
    def user_entries(self) -> tuple[Entry, ...]:
        self.check()
        return self._user or ()

    def add_to_base(self, entries: Sequence[Entry]) -> None:
        """Entries that are saved with the weights, and scored like the bundled ones."""
        if entries:
            self._base = StoredEntries(entries_to_tsv([*self._base, *entries]))
            self.__dict__.pop("matcher", None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "base": self._base.text,
            "user": entries_to_tsv(self.user_entries),
            "user_path": self._user_path,
        }

    def from_dict(self, stored: dict[str, Any]) -> None:
        """Take the stored user entries too, unless the setting now names another list or none."""
        self._base = StoredEntries(stored["base"])
        if stored["user_path"] == self._user_path:
            self._user = tuple(StoredEntries(stored["user"], from_user=True))
        self.check()
        self.__dict__.pop("matcher", None)

    def _read_user(self) -> tuple[Entry, ...]:
        path = Path(str(self._user_path))
        if not path.exists():
            raise FileNotFoundError(f"The `lexicon` setting names {path}, which does not exist.")
        return tuple(read_lexicon(path))
