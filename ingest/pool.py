"""Spreads documents over worker processes, so that all cores work and a crash or a hang costs one file.

They are plain subprocesses, as no library's pool will do. Those on multiprocessing, such as Pebble,
run a user's script again unless it has a main guard, and with loky one crash fails every waiting file.
None lets a task extend its own time limit, stops one by its memory, or ends the programs that it started.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import psutil

from ..core.errors import UnreadableError
from .allowance import Allowance, Limits
from .sources.source import MEGABYTE, Failure, Source

T = TypeVar("T")
# Results that may wait for the caller. Enough for the workers to stay busy during a transaction.
WINDOW = 256
SECONDS_A_TICK = 1
SECONDS_BETWEEN_WEIGHINGS = 0.05
USUAL_LIMITS = Limits()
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
        self._overran: str | None = None
        self._ending = threading.Lock()

    def call(self, work: Callable[[], T], limits: Limits) -> T:
        """Have the worker do the work. It may ask for multiples of the limits, as it learns the size."""
        assert self._process.stdin and self._process.stdout
        try:
            with self._within(limits, Allowance(1)):
                pickle.dump(work, self._process.stdin)
                self._process.stdin.flush()
                answer = pickle.load(self._process.stdout)
            while isinstance(answer, Allowance):
                with self._within(limits, answer):
                    answer = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.end()
            cause = self._overran or f"Its reader crashed, with status {self._process.returncode}."
            raise UnreadableError(cause) from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def end(self) -> None:
        """Kill the worker, with what it has started, even if that has outlived it or left its group."""
        if not self._ending.acquire(blocking=False):  # once only, as its id may be another's afterwards
            self._process.wait()
            return
        descendants = []
        with suppress(psutil.Error):
            descendants = (
                psutil.Process(self._process.pid).children(recursive=True) if self.is_alive() else []
            )
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()
        self._process.wait()

    @contextmanager
    def _within(self, limits: Limits, allowance: Allowance) -> Iterator[None]:
        is_done = threading.Event()
        seconds, megabytes = limits.seconds * allowance.multiple, limits.megabytes * allowance.memory
        watcher = threading.Thread(target=self._watch, args=(is_done, seconds, megabytes), daemon=True)
        watcher.start()
        try:
            yield
        finally:
            is_done.set()
            watcher.join()

    def _watch(self, is_done: threading.Event, seconds: float, megabytes: float) -> None:
        """End the worker if it overruns. A limit on its address space would count unused memory too."""
        deadline, most = time.monotonic() + seconds, self._megabytes() + megabytes
        while not is_done.wait(SECONDS_BETWEEN_WEIGHINGS):
            if time.monotonic() > deadline:
                cause = f"after {seconds:,.0f} seconds. If it needs longer, raise EVIGRAPH_READER_TIMEOUT."
            elif self._megabytes() > most:
                cause = (
                    f"at {megabytes:,.0f} MB of memory. If it needs more, raise EVIGRAPH_READER_MEGABYTES."
                )
            else:
                continue
            self._overran = f"Its reader was stopped {cause}"
            return self.end()
        return None

    def _megabytes(self) -> float:
        with suppress(psutil.Error):  # it has ended
            return psutil.Process(self._process.pid).memory_info().rss / MEGABYTE
        return 0


# Kept between runs, since loading the models takes seconds.
_idle: list[Worker] = []


def run_all(
    job: Callable[[Source], T],
    sources: Sequence[Source],
    workers: int,
    in_order: bool = False,
    *,
    limits: Limits = USUAL_LIMITS,
) -> Generator[T | Failure]:
    """Run a picklable job on each source, and yield the results as they come, or else in order."""
    with closing(run_ticking(job, sources, workers, in_order, limits=limits)) as results:
        yield from (each for each in results if each is not None)


def run_ticking(
    job: Callable[[Source], T],
    sources: Sequence[Source],
    workers: int,
    in_order: bool = False,
    *,
    limits: Limits,
) -> Generator[T | Failure | None]:
    """Run as `run_all` does, and yield None for each second without a result, to free the caller."""
    busy: set[Worker] = set()

    def end_the_busy() -> None:
        for worker in list(busy):
            worker.end()

    return ticking(partial(_run, job, busy=busy, limits=limits), sources, workers, end_the_busy, in_order)


def ticking(
    run: Callable[[Source], T],
    sources: Sequence[Source],
    at_a_time: int,
    on_end: Callable[[], None],
    in_order: bool = False,
) -> Generator[T | None]:
    """Call `run` in threads, and yield the results. `on_end` must make unfinished calls return."""
    threads = ThreadPoolExecutor(at_a_time, thread_name_prefix="worker")
    waiting = iter(sources)
    futures: list[Future[Any]] = []
    try:
        while True:
            futures += [threads.submit(run, each) for each in islice(waiting, WINDOW - len(futures))]
            if not futures:
                return
            while not wait(futures[:1] if in_order else futures, SECONDS_A_TICK, FIRST_COMPLETED).done:
                yield None
            ready = next(future for future in futures if future.done())
            futures.remove(ready)
            yield ready.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        on_end()


def _run(job: Callable[[Source], T], source: Source, busy: set[Worker], limits: Limits) -> T | Failure:
    worker = _take_worker()
    busy.add(worker)
    try:
        return worker.call(partial(job, source), limits)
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
