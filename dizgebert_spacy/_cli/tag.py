"""`dizgebert tag`."""


def tag() -> None:
    """Mark the idioms in files."""
