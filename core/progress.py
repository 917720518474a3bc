"""Long work says how far it has come. Whoever cares listens; by default nobody does."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass(eq=False)
class Task:
    description: str
    total: int | None
    listener: "Listener"
    done: int = 0
    finished: bool = False
    share: float | None = None  # of the work that is done, where its steps differ in size
    started: float = field(default_factory=time.monotonic)

    @property
    def seconds_left(self) -> float | None:
        """Estimate the time left from the pace so far, or None while it is too early to tell."""
        share = self.share or (self.done / self.total if self.total else 0)
        elapsed = time.monotonic() - self.started
        # The first steps include loading the models.
        is_telling = self.done > 1 and elapsed > 3 and (share >= 0.02 or elapsed > 180)
        return elapsed * (1 - share) / share if share and is_telling else None

    def advance(self, amount: int = 1) -> None:
        self.done += amount
        self.listener(self)


Listener = Callable[[Task], None]
_listener: ContextVar[Listener] = ContextVar("progress listener", default=lambda task: None)


@contextmanager
def task(description: str, total: int | None = None) -> Iterator[Task]:
    current = Task(description, total, _listener.get())
    current.advance(0)
    try:
        yield current
    finally:
        current.finished = True
        current.advance(0)


def current_listener() -> Listener:
    return _listener.get()


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
