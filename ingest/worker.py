"""A worker process: takes pickled calls from its parent on standard input, and answers on standard output."""

import logging
import os
import pickle
import sys

from ..core.errors import EvigraphError, UnreadableError

logger = logging.getLogger(__name__)


def main() -> None:
    # Libraries print. Only answers may reach the real standard output.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    try:
        while True:
            call = pickle.load(sys.stdin.buffer)
            try:
                answer = call()
            except (EvigraphError, OSError) as error:
                answer = error
            except Exception as error:
                logger.exception("A fault in evigraph, and not in the file:")
                answer = UnreadableError(f"evigraph failed on it: {type(error).__name__}: {error}")
            pickle.dump(answer, answers)
            answers.flush()
    except (EOFError, BrokenPipeError):
        os._exit(0)  # the parent is gone


if __name__ == "__main__":
    main()
