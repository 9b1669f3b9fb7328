"""What is wrong with a user's file, and where."""


class InputError(ValueError):
    def __init__(self, name: str, line: int | None, cause: str) -> None:
        super().__init__(name, line, cause)

    def __str__(self) -> str:
        name, line, cause = self.args
        return f"{name}: {cause}" if line is None else f"{name}, line {line}: {cause}"
