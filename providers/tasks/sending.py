"""Sends a task, and waits for it. If its worker falls silent, another is given it.

Celery's settings cannot do this. `task_acks_late` redelivers only after Redis's visibility timeout, which is
never renewed and so must outlast the longest task. `task_reject_on_worker_lost` needs the prefork pool.
"""

import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from kombu.exceptions import OperationalError
from redis.exceptions import AuthenticationError, RedisError

from ...core import progress
from ...core.errors import ProviderError
from ...core.settings import Settings
from . import home_files
from .broker import Heartbeat, broker_of
from .files import Payload, TaskFiles
from .options import Queue, TaskOptions, WorkersLostError

logger = logging.getLogger(__name__)
T = TypeVar("T")
SECONDS_BETWEEN_POLLS = 1
SECONDS_BEFORE_WARNING = 5
SECONDS_BETWEEN_WARNINGS = 300
_warned_at: dict[str, float] = {}


def send_and_wait(settings: Settings, work: Callable[[Settings], T], options: TaskOptions) -> T:
    calls_out = options.queue is not Queue.READING
    for _ in range(options.attempts):
        payload = Payload(
            work, settings, home_files.for_worker(settings, options.documents, calls_out), calls_out
        )
        files = TaskFiles.new(settings, payload)
        try:
            is_done = _Wait(settings, files, options).until_it_ends()
            home_files.merge(settings.home, files.usage())
            if is_done:
                return _result(files)
        except _AbandonedError:
            home_files.merge(settings.home, files.usage(), with_cache=False)
            raise
        finally:
            files.delete()
        logger.warning("A worker has fallen silent during the task %s.", files.id)
    raise WorkersLostError("Each worker that took it stopped in the middle.")


class _AbandonedError(ProviderError):
    pass


def _result(files: TaskFiles) -> Any:
    result = files.read("result")
    if isinstance(result, Exception):
        raise result
    return result


class _Wait:
    def __init__(self, settings: Settings, files: TaskFiles, options: TaskOptions) -> None:
        self._files, self._options = files, options
        self._queue, self._abandoned = options.queue, options.abandoned
        self._broker, self._timeout = broker_of(settings), settings.worker_timeout
        self._is_sent = self._is_begun = False
        self._since = self._accounted_for_at = self._reached_at = time.monotonic()

    def until_it_ends(self) -> bool:
        """Wait for the task, and say whether it was done. It was not if its worker has fallen silent."""
        while not self._abandoned.is_set():
            self._files.touch()
            if heartbeat := self._poll():
                self._handle(heartbeat)
                if heartbeat.is_done:
                    return True
            if self._is_begun and self._is_overdue():
                return False
            if not self._is_begun and time.monotonic() - self._since > self._options.seconds_to_begin:
                raise ProviderError("No worker has taken it in time.")
        raise _AbandonedError("The run was stopped first.")

    def _handle(self, heartbeat: Heartbeat) -> None:
        if heartbeat.refusal:
            raise ProviderError(heartbeat.refusal)
        if heartbeat.note:
            self._options.on_note(heartbeat.note)
        if heartbeat.step:
            with progress.task(heartbeat.step):
                pass

    def _poll(self) -> Heartbeat | None:
        try:
            heartbeat = self._ask_the_broker()
        except AuthenticationError as error:
            raise ProviderError("Redis refuses the password in EVIGRAPH_BROKER_URL.") from error
        except (RedisError, OperationalError) as error:
            if time.monotonic() - self._reached_at > self._timeout:
                raise ProviderError("The Redis of EVIGRAPH_BROKER_URL cannot be reached.") from error
            _warn("The Redis of EVIGRAPH_BROKER_URL does not answer. The work waits for it.")
            self._accounted_for_at = time.monotonic()  # the worker cannot reach it either
            self._abandoned.wait(SECONDS_BETWEEN_POLLS)
            return None
        self._reached_at = time.monotonic()
        return heartbeat

    def _ask_the_broker(self) -> Heartbeat | None:
        # Neither queued nor begun for so long, it was lost with Redis's memory, or in a dying worker's hands.
        if not self._is_sent or (not self._is_begun and self._is_overdue()):
            self._broker.is_served(self._queue)  # fails sooner than Celery would, and gives the cause
            self._broker.send(self._queue, self._files.workspace, self._files.id)
            self._is_sent, self._accounted_for_at = True, time.monotonic()
        heartbeat = self._broker.next_heartbeat(self._files.id, SECONDS_BETWEEN_POLLS)
        self._is_begun = self._is_begun or heartbeat is not None
        if heartbeat or (not self._is_begun and self._broker.waiting(self._queue)):
            self._accounted_for_at = time.monotonic()
        has_waited = not self._is_begun and time.monotonic() - self._since > SECONDS_BEFORE_WARNING
        if has_waited and not self._broker.is_served(self._queue):
            _warn(f"No worker takes the queue `{self._queue}`. The work waits for an `evigraph worker`.")
        return heartbeat

    def _is_overdue(self) -> bool:
        return time.monotonic() - self._accounted_for_at > self._timeout


def _warn(message: str) -> None:
    """Log a warning once for all the tasks that wait."""
    now = time.monotonic()
    if message not in _warned_at or now - _warned_at[message] > SECONDS_BETWEEN_WARNINGS:
        _warned_at[message] = now
        logger.warning(message)
