"""Spreads documents over worker processes, so that all cores work and a crash costs one file.

They are plain subprocesses: multiprocessing would run a user's script again unless it had a main guard.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from ..core.errors import UnreadableError
from .sources.source import Failure, Source

T = TypeVar("T")
# Results that may wait for the caller. Enough for the workers to stay busy during a transaction.
WINDOW = 256
# The numerical libraries would each start a thread for every core, in every worker.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}


class Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            # -P: a file in the user's folder must not stand in for a module.
            [sys.executable, "-P", "-m", f"{__package__}.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD,
            start_new_session=True,  # Ctrl-C goes to the parent alone, which then ends its workers
        )

    def call(self, work: Callable[[], T]) -> T:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(work, self._process.stdin)
            self._process.stdin.flush()
            answer = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.end()
            raise UnreadableError(f"Its reader crashed, with status {self._process.returncode}.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def end(self) -> None:
        self._process.kill()
        self._process.wait()


# Kept between runs, since loading the models takes seconds.
_idle: list[Worker] = []


def run_all(
    job: Callable[[Source], T], sources: Sequence[Source], workers: int, in_order: bool = False
) -> Generator[T | Failure]:
    """One result for each source, as soon as it is ready, or else in their order. `job` must be picklable."""
    busy: set[Worker] = set()
    threads = ThreadPoolExecutor(workers, thread_name_prefix="worker")
    waiting = iter(sources)
    futures: list[Future[Any]] = []
    try:
        while True:
            futures += [
                threads.submit(_run, job, each, busy) for each in islice(waiting, WINDOW - len(futures))
            ]
            if not futures:
                return
            wait(futures[:1] if in_order else futures, return_when=FIRST_COMPLETED)
            ready = next(future for future in futures if future.done())
            futures.remove(ready)
            yield ready.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in list(busy):
            worker.end()


def _run(job: Callable[[Source], T], source: Source, busy: set[Worker]) -> T | Failure:
    worker = _take_worker()
    busy.add(worker)
    try:
        return worker.call(partial(job, source))
    except UnreadableError as error:
        return Failure(source.key, source.name, str(error), source.parent)
    finally:
        busy.discard(worker)
        _idle.append(worker)


def _take_worker() -> Worker:
    with suppress(IndexError):
        while True:
            worker = _idle.pop()
            if worker.is_alive():
                return worker
    return Worker()


@atexit.register
def _end_idle_workers() -> None:
    while _idle:
        _idle.pop().end()
