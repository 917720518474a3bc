"""An errand is a piece of work that a Celery worker does for a home, on any machine.

The broker carries ids alone. The work and its result are encrypted files in the shared folder. SQLite stays
on the home's own disk: a worker is sent the rows that it needs, and returns those that it has added.
"""

import threading
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TypeVar

from ...core.settings import Settings

T = TypeVar("T")


class Queue(StrEnum):
    READING = "reading"  # keeps a core busy
    CALLS = "calls"  # mostly waits for another service


def run_errand(
    settings: Settings,
    work: Callable[[Settings], T],
    queue: Queue = Queue.CALLS,
    documents: Sequence[str] = (),
    abandoned: threading.Event | None = None,
) -> T:
    """Without a broker, this simply calls `work`. It must be picklable, and safe to run twice.

    The worker is given the cached model output of `documents`. Setting `abandoned` ends the wait.
    """
    if settings.broker_url is None:
        return work(settings)
    from .sending import send_and_wait

    return send_and_wait(settings, work, queue, documents, abandoned or threading.Event())
