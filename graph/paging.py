"""A part of a long list."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..core.errors import UsageError
from .database import Graph, Row

DEFAULT_ROWS = 50
MOST_ROWS = 1000
T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Page(Generic[T]):
    """A part of a list: `items` starts after `offset` others, of `total` in all."""

    items: list[T]
    total: int
    offset: int
    limit: int

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    def holding(self, items: list[U]) -> "Page[U]":
        return Page(items, self.total, self.offset, self.limit)


def read_page(graph: Graph, query: str, offset: int, limit: int, /, **parameters: Any) -> Page[Row]:
    """The query cuts its list from $offset to $end, and returns `items` and `total`."""
    require_between("limit", limit, 1, MOST_ROWS)
    if offset < 0:
        raise UsageError(f"The offset cannot be negative, and it is {offset}.")
    [row] = graph.read(query, offset=offset, end=offset + limit, **parameters)
    return Page(row["items"], row["total"], offset, limit)


def page_of(items: list[T], offset: int, limit: int) -> Page[T]:
    return Page(items[offset : offset + limit], len(items), offset, limit)


def require_between(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise UsageError(f"The {name} must be from {least} to {most:,}, not {value}.")
