"""The process that reads documents. It ends when its input does, or at a limit."""

import faulthandler
import pickle
import sys
import warnings
from importlib import import_module
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..limits import DOCUMENT_MEMORY


def main() -> None:
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        if most == resource.RLIM_INFINITY or most > DOCUMENT_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (DOCUMENT_MEMORY, most))
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        path, kind, encoding, seconds = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(seconds, exit=True)
        answer = _answer(path, kind, encoding)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, answers)
        answers.flush()


def _answer(path: Path, kind: str, encoding: str | None) -> tuple[list[Any], str, list[str]]:
    """The content, why it cannot be read, and notices."""
    reader = import_module(f".{kind}", __package__)
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            content = list(reader.read(path, encoding))
    except InputError as error:
        _, line, cause = error.args
        return [], f"line {line}: {cause}" if line else cause, []
    except MemoryError:
        raise
    except Exception as error:  # The libraries have no common error for a damaged file.
        detail = getattr(error, "strerror", None) or str(error)[:200] or type(error).__name__
        return [], f"it is damaged, locked with a password, or no {kind} file ({detail})", []
    return content, "", [str(x.message) for x in caught if x.category is UserWarning]


if __name__ == "__main__":
    main()
