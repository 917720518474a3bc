"""A form whose values are refused comes back as it was filled in, with the reason beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fastapi import Response
from pydantic import BaseModel

from ...core.errors import ConflictError, ForbiddenError, NotFoundError, UsageError


@dataclass(frozen=True)
class Attempt:
    """What a template is given as `form`."""

    entered: dict[str, Any]
    problem: str | None = None

    @property
    def status(self) -> int:
        return 422 if self.problem else 200


def attempt(
    fields: BaseModel, change: Callable[[], Response], again: Callable[[Attempt], Response]
) -> Response:
    try:
        return change()
    except (UsageError, NotFoundError, ConflictError, ForbiddenError) as error:
        return again(Attempt(fields.model_dump(mode="json"), str(error)))
