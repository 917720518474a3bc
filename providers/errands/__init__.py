"""An errand is a piece of work that a Celery worker does for a home, on any machine.

The broker carries ids alone. The work and its result are encrypted files in the shared folder. SQLite stays
on the home's own disk: a worker is sent the rows that it needs, and returns those that it has added.
"""

import math
import threading
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from ...core.errors import ProviderError
from ...core.settings import Settings

T = TypeVar("T")


class Queue(StrEnum):
    READING = "reading"  # keeps a core busy
    CALLS = "calls"  # mostly waits for another service


@dataclass(frozen=True)
class Terms:
    queue: Queue = Queue.CALLS
    documents: Sequence[str] = ()  # whose cached model output the worker is given
    # An errand that itself brings its worker down must not do so to all of them.
    attempts: int = 3
    seconds_to_begin: float = math.inf
    abandoned: threading.Event = field(default_factory=threading.Event)  # setting it ends the wait
    on_note: Callable[[str], None] = lambda note: None


class WorkersLostError(ProviderError):
    """Each worker that took the errand has fallen silent. It may have been done, or not."""


note_taker: ContextVar[Callable[[str], None]] = ContextVar("note taker")


def run_errand(settings: Settings, work: Callable[[Settings], T], terms: Terms | None = None) -> T:
    """Without a broker, this simply calls `work`. With one, `work` must be picklable."""
    if settings.broker_url is None:
        return work(settings)
    from .sending import send_and_wait

    return send_and_wait(settings, work, terms or Terms())


def send_note(note: str) -> None:
    """From a worker to the sender's `on_note`, at once. It passes through Redis, so it must be an id."""
    note_taker.get()(note)
