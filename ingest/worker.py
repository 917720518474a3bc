"""A worker process: takes pickled calls from its parent on standard input, and answers on standard output."""

import logging
import os
import pickle
import signal
import sys
import threading
import time
from functools import partial
from typing import BinaryIO

from ..core.errors import EvigraphError, UnreadableError
from ..core.logs import write_json_lines
from . import allowance

logger = logging.getLogger(f"{__package__}.worker")  # run as a program, its own name is __main__


def main() -> None:
    # Libraries print. Only answers may reach the real standard output.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if os.environ.get("EVIGRAPH_LOG_FORMAT") == "json":
        write_json_lines()
    allowance.announce = partial(_send, answers)
    if sys.platform != "win32":
        threading.Thread(target=_end_with_parent, args=(os.getppid(),), daemon=True).start()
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
            _send(answers, answer)
    except (EOFError, BrokenPipeError):
        os._exit(0)  # the parent is gone


def _send(answers: BinaryIO, answer: object) -> None:
    pickle.dump(answer, answers)
    answers.flush()


def _end_with_parent(parent: int) -> None:
    """End this worker when its parent is killed, since nobody would then stop a reader that hangs."""
    while os.getppid() == parent:
        time.sleep(1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
