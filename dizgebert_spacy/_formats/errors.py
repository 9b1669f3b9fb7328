"""What is wrong with a user's file, and where."""

_MOST_PLACES = 5


class InputError(ValueError):
    def __init__(self, name: str, line: int | None, cause: str) -> None:
        super().__init__(name, line, cause)

    def __str__(self) -> str:
        name, line, cause = self.args
        return f"{name}: {cause}" if line is None else f"{name}, line {line}: {cause}"

    def of_item(self, number: int) -> "InputError":
        """The same error, in a format whose records are numbered and have no lines."""
        name, _, cause = self.args
        return InputError(name, None, f"item {number}: {cause}")


def first_few(places: list[str]) -> str:
    return ", ".join(places[:_MOST_PLACES]) + ", ..." * (len(places) > _MOST_PLACES)
