"""Finds who could review a document."""

from collections.abc import Collection

from ...graph.database import Graph
from ...graph.derived import batches
from .results import Facts, Reviewer

# A project that is named more often than this says little of who knows one of its documents.
MOST_MENTIONS = 500


def find_reviewers(graph: Graph, documents: list[Facts], departed: Collection[str]) -> dict[str, Reviewer]:
    """The one who was assigned, else an author, else whoever is nearest in the graph. None who has left."""
    gone = {name.casefold() for name in _spellings(graph, departed)}
    found = {each.id: reviewer for each in documents if (reviewer := _own(each, departed, gone))}
    for batch in batches([each.id for each in documents if each.id not in found]):
        rows = graph.read("health/reviewers", ids=batch, departed=list(departed), most=MOST_MENTIONS)
        found |= {row["document"]: Reviewer(row["name"], row["reason"], False, row["id"]) for row in rows}
    return found


def _spellings(graph: Graph, people: Collection[str]) -> list[str]:
    return [row["alias"] for row in graph.read("health/spellings", ids=list(people))] if people else []


def _own(document: Facts, departed: Collection[str], gone: set[str]) -> Reviewer | None:
    if document.assigned and document.assigned.casefold() not in gone:
        return Reviewer(document.assigned, "was assigned", is_assigned=True)
    for author in document.authors:
        if author["is_person"] and author["id"] not in departed:
            return Reviewer(author["name"], "wrote it", entity_id=author["id"])
    return None
