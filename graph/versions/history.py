"""Lists the versions of a document."""

import datetime
from dataclasses import dataclass
from typing import Literal

from ...core.errors import NotFoundError
from ..database import Graph
from ..documents.catalogue import StoredVersion, shortest_paths


@dataclass(frozen=True)
class Version:
    document_id: str
    document: str
    path: str  # the shortest end of its key that tells it from its namesakes
    date: datetime.date | None
    is_current: bool
    replaces: list[str]  # the ids of the versions just before it
    method: Literal["stated", "inferred", "person"] | None  # how that is known


def versions_around(graph: Graph, id: str) -> list[Version]:
    """The document's whole family, the newest first. It is itself among them, even if it has no other."""
    rows = graph.read("versions/family", id=id)
    paths = shortest_paths(rows)
    return [
        Version(
            row["id"],
            row["name"],
            paths[row["id"]],
            row["date"],
            not row["later"],
            row["replaces"],
            row["method"],
        )
        for row in rows
    ]


def previous_version(graph: Graph, document: StoredVersion) -> str:
    """The id of the one that it replaces."""
    [own] = [each for each in versions_around(graph, document.id) if each.document_id == document.id]
    if not own.replaces:
        raise NotFoundError(
            f"No earlier version of {document.name} is known. Name both documents, "
            "or say which it replaces with `evigraph documents supersede`."
        )
    return own.replaces[-1]
