"""Repeats a read that failed because a writer committed while it ran.

Neo4j gives a reader no snapshot. A node that is deleted during a query comes back with null properties, and
one that a query found may be gone for the next. Any field of any row can be hit, so the cure is here and not
at each use. Readers could wait for the writers' lock, but they would then stand still during an ingest.
"""

import inspect
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from tenacity import retry, retry_if_exception, stop_after_attempt, wait_exponential

from ..core.errors import DatabaseError
from .database import STATES_BEFORE

ATTEMPTS = 4
# A commit's changes show a moment before it counts as done.
SECONDS_TO_FINISH_A_COMMIT = 0.2
# What code raises on meeting a null or a missing row.
SYMPTOMS = (AttributeError, LookupError, TypeError, ValueError)
P = ParamSpec("P")
T = TypeVar("T")


def rereading(read: Callable[P, T], *more_symptoms: type[Exception]) -> Callable[P, T]:
    """Wrap `read`, which may be a coroutine function, so that it is run again if a commit breaks it.

    It must be safe to repeat, and keep no rows between calls. An error without a commit is a bug.
    """

    def is_torn(error: BaseException) -> bool:
        is_symptom = isinstance(error, SYMPTOMS + more_symptoms)
        return _names_a_deleted_node(error) or (is_symptom and _has_met_a_commit())

    again: Any = retry(
        retry=retry_if_exception(is_torn),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(multiplier=0.05),
        reraise=True,
    )(read)

    @wraps(read)
    def watched(*args: P.args, **kwargs: P.kwargs) -> Any:
        with _watching_commits():
            return again(*args, **kwargs)

    @wraps(read)
    async def watched_coroutine(*args: P.args, **kwargs: P.kwargs) -> Any:
        with _watching_commits():
            return await again(*args, **kwargs)

    return cast(Callable[P, T], watched_coroutine if inspect.iscoroutinefunction(read) else watched)


@contextmanager
def _watching_commits() -> Iterator[None]:
    token = STATES_BEFORE.set({})
    try:
        yield
    finally:
        STATES_BEFORE.reset(token)


def _has_met_a_commit() -> bool:
    """Whether a database that the read has used has changed since it began."""
    time.sleep(SECONDS_TO_FINISH_A_COMMIT)
    return any(database.state() != before for database, before in list(STATES_BEFORE.get().items()))


def _names_a_deleted_node(error: BaseException) -> bool:
    code = getattr(error.__cause__, "code", None)
    return isinstance(error, DatabaseError) and code == "Neo.ClientError.Statement.EntityNotFound"
