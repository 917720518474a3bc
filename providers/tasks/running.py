"""Runs a task: on a worker if there is a broker, and else in this process."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from ...core.settings import Settings
from .options import TaskOptions

T = TypeVar("T")

note_taker: ContextVar[Callable[[str], None]] = ContextVar("note taker")


def run_task(settings: Settings, work: Callable[[Settings], T], options: TaskOptions | None = None) -> T:
    """Call `work` and give its result. With a broker, it must be picklable."""
    if settings.broker_url is None:
        return work(settings)
    from .sending import send_and_wait  # Celery is slow to import

    return send_and_wait(settings, work, options or TaskOptions())


def send_note(note: str) -> None:
    """Pass a note from a worker to the sender's `on_note`. Redis can read it, so it must be an id."""
    note_taker.get()(note)
