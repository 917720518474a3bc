"""Long work says how far it has come. Whoever cares listens; by default nobody does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(eq=False)
class Task:
    description: str
    total: int | None
    listener: "Listener"
    done: int = 0
    finished: bool = False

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


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
