"""Sends an errand, and waits for it. If its worker falls silent, another is given it.

Celery alone would do that only after Redis's visibility timeout, which must outlast the longest errand.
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
from . import Queue, Terms, WorkersLostError, baggage
from .broker import Sign, broker_of
from .parcels import Call, Parcel

logger = logging.getLogger(__name__)
T = TypeVar("T")
SECONDS_A_LOOK = 1
SECONDS_BEFORE_WARNING = 5
SECONDS_BETWEEN_WARNINGS = 300
_warned_at: dict[str, float] = {}


def send_and_wait(settings: Settings, work: Callable[[Settings], T], terms: Terms) -> T:
    calls_out = terms.queue is not Queue.READING
    for _ in range(terms.attempts):
        call = Call(work, settings, baggage.for_worker(settings, terms.documents, calls_out), calls_out)
        parcel = Parcel.new(settings, call)
        try:
            is_done = _Wait(settings, parcel, terms).until_it_ends()
            baggage.take_in(settings.home, parcel.usage())
            if is_done:
                return _result(parcel)
        except _AbandonedError:
            baggage.take_in(settings.home, parcel.usage(), with_cache=False)
            raise
        finally:
            parcel.delete()
        logger.warning("A worker has fallen silent during the errand %s.", parcel.id)
    raise WorkersLostError("Each worker that took it stopped in the middle.")


class _AbandonedError(ProviderError):
    pass


def _result(parcel: Parcel) -> Any:
    result = parcel.read("result")
    if isinstance(result, Exception):
        raise result
    return result


class _Wait:
    def __init__(self, settings: Settings, parcel: Parcel, terms: Terms) -> None:
        self._parcel, self._terms = parcel, terms
        self._queue, self._abandoned = terms.queue, terms.abandoned
        self._broker, self._patience = broker_of(settings), settings.worker_timeout
        self._is_sent = self._is_begun = False
        self._since = self._accounted_for_at = self._reached_at = time.monotonic()

    def until_it_ends(self) -> bool:
        """False if its worker has fallen silent."""
        while not self._abandoned.is_set():
            self._parcel.touch()
            if sign := self._look():
                self._heed(sign)
                if sign.is_done:
                    return True
            if self._is_begun and self._is_overdue():
                return False
            if not self._is_begun and time.monotonic() - self._since > self._terms.seconds_to_begin:
                raise ProviderError("No worker has taken it in time.")
        raise _AbandonedError("The run was stopped first.")

    def _heed(self, sign: Sign) -> None:
        if sign.refusal:
            raise ProviderError(sign.refusal)
        if sign.note:
            self._terms.on_note(sign.note)
        if sign.step:
            with progress.task(sign.step):
                pass

    def _look(self) -> Sign | None:
        try:
            sign = self._ask_the_broker()
        except AuthenticationError as error:
            raise ProviderError("Redis refuses the password in EVIGRAPH_BROKER_URL.") from error
        except (RedisError, OperationalError) as error:
            if time.monotonic() - self._reached_at > self._patience:
                raise ProviderError("The Redis of EVIGRAPH_BROKER_URL cannot be reached.") from error
            _warn("The Redis of EVIGRAPH_BROKER_URL does not answer. The work waits for it.")
            self._accounted_for_at = time.monotonic()  # the worker cannot reach it either
            self._abandoned.wait(SECONDS_A_LOOK)
            return None
        self._reached_at = time.monotonic()
        return sign

    def _ask_the_broker(self) -> Sign | None:
        # Neither queued nor begun for so long, it was lost with Redis's memory, or in a dying worker's hands.
        if not self._is_sent or (not self._is_begun and self._is_overdue()):
            self._broker.is_served(self._queue)  # fails sooner than Celery would, and gives the cause
            self._broker.send(self._queue, self._parcel.workspace, self._parcel.id)
            self._is_sent, self._accounted_for_at = True, time.monotonic()
        sign = self._broker.next_sign(self._parcel.id, SECONDS_A_LOOK)
        self._is_begun = self._is_begun or sign is not None
        if sign or (not self._is_begun and self._broker.waiting(self._queue)):
            self._accounted_for_at = time.monotonic()
        has_waited = not self._is_begun and time.monotonic() - self._since > SECONDS_BEFORE_WARNING
        if has_waited and not self._broker.is_served(self._queue):
            _warn(f"No worker takes the queue `{self._queue}`. The work waits for an `evigraph worker`.")
        return sign

    def _is_overdue(self) -> bool:
        return time.monotonic() - self._accounted_for_at > self._patience


def _warn(message: str) -> None:
    """Once for all the errands that wait."""
    now = time.monotonic()
    if message not in _warned_at or now - _warned_at[message] > SECONDS_BETWEEN_WARNINGS:
        _warned_at[message] = now
        logger.warning(message)
