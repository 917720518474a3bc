"""What a form offers to choose from."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..database import Graph, Row
from .catalogue import shortest_paths

MOST_CHOICES = 2000
MOST_VERSIONS = 20


@dataclass(frozen=True)
class Choices:
    """What a filter offers. Documents and tags are pairs of a value and its label."""

    documents: list[tuple[str, str]]
    tags: list[tuple[str, str]]
    versions: list[Row]  # {old, old_id, new, new_id}, the latest first


def choices(graph: Graph, chosen: Sequence[str | None] = ()) -> Choices:
    """List what a filter can offer. Of very many documents it takes the latest, and the `chosen` ids."""
    ids = [id for id in chosen if id]
    [row] = graph.read("documents/choices", chosen=ids, most=MOST_CHOICES, versions=MOST_VERSIONS)
    documents = sorted(shortest_paths(row["documents"]).items(), key=lambda pair: pair[1].casefold())
    return Choices(documents, [(tag, tag) for tag in row["tags"]], row["versions"])
