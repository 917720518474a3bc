"""How a task is to be run, and how that can fail."""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from ...core.errors import ProviderError


class Queue(StrEnum):
    READING = "reading"  # keeps a core busy
    CALLS = "calls"  # mostly waits for another service


@dataclass(frozen=True)
class TaskOptions:
    queue: Queue = Queue.CALLS
    documents: Sequence[str] = ()  # whose cached model output the worker is given
    # A task that itself brings its worker down must not do so to all of them.
    attempts: int = 3
    seconds_to_begin: float = math.inf
    abandoned: threading.Event = field(default_factory=threading.Event)  # setting it ends the wait
    on_note: Callable[[str], None] = lambda note: None


class WorkersLostError(ProviderError):
    """Each worker that took the task has fallen silent. It may have been done, or not."""
