"""What a search gives back."""

from dataclasses import dataclass, field
from enum import StrEnum


class Mode(StrEnum):
    GRAPH = "graph"
    RERANKED = "reranked"
    HYBRID = "hybrid"
    VECTOR = "vector"
    KEYWORD = "keyword"


@dataclass(frozen=True)
class Hit:
    document: str
    key: str
    title: str
    page: int | None
    section: str | None
    text: str
    score: float
    passage: str  # its id
    path: list[str]  # the documents and entities through which a chain reached it; empty if none did
    superseded_by: list[str]
    entities: list[str] = field(default_factory=list)  # the names in it, without dates and amounts
