"""Repeats a read that a writer's commit has torn.

Neo4j gives a reader no snapshot. A node that is deleted during a query comes back with null properties, and
one that a query found may be gone for the next. Any field of any row can be hit, so the cure is here and not
at each use. Readers could wait for the writers' lock, but they would then stand still during an ingest.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from tenacity import retry, retry_if_exception, stop_after_attempt, wait_exponential

from ..core.errors import DatabaseError

ATTEMPTS = 4
# What code raises on meeting a null or a gap. A real fault raises it every time, and so still comes out.
SIGNS = (AttributeError, LookupError, TypeError, ValueError)
P = ParamSpec("P")
T = TypeVar("T")


def rereading(read: Callable[P, T], *more_signs: type[Exception]) -> Callable[P, T]:
    """`read` may be a coroutine function. It must be safe to repeat, and keep no rows between calls."""

    def is_torn(error: BaseException) -> bool:
        return isinstance(error, SIGNS + more_signs) or _names_a_deleted_node(error)

    again = retry(
        retry=retry_if_exception(is_torn),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(multiplier=0.05),
        reraise=True,
    )
    return again(read)


def _names_a_deleted_node(error: BaseException) -> bool:
    code = getattr(error.__cause__, "code", None)
    return isinstance(error, DatabaseError) and code == "Neo.ClientError.Statement.EntityNotFound"
