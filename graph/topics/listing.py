"""The map of a workspace: its topics, each with its documents, entities and open conflicts.

Topics are worked out when they are asked for, so that no ingest pays for them. The Topic nodes keep the last
result, for queries and for the next asker. They are deleted whenever a document goes.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.errors import NotFoundError
from ...core.ids import make_id
from ..database import Graph, Row, Transaction
from ..exploration.disputes import Dispute, list_disputes
from ..exploration.evidence import Node, node

ENTITIES_OF_A_TOPIC = 8
DOCUMENTS_READ_FOR_ENTITIES = 100


@dataclass(frozen=True)
class TopicDocument:
    id: str
    name: str
    title: str
    is_replaced: bool


@dataclass(frozen=True)
class OpenConflict:
    """`id` is that of the disputed fact, as `contradictions` gives it."""

    id: str
    explanation: str


@dataclass(frozen=True)
class Topic:
    """Its most typical documents come first, and copies and replaced versions last."""

    id: str
    name: str
    keywords: list[str]
    documents: list[TopicDocument]
    entities: list[Node]
    conflicts: list[OpenConflict]


def list_topics(graph: Graph, documents: list[str] | None = None) -> list[Topic]:
    """The largest first. With `documents`, the topics of just these, which are not kept."""
    rows = graph.read("topics/documents", documents=documents)
    stored, basis = graph.read("topics/stored"), _basis(rows)
    if stored and stored[0]["properties"]["basis"] == basis:
        groups = [
            (row["properties"]["name"], row["properties"]["keywords"], row["documents"]) for row in stored
        ]
    else:
        from .grouping import groups_of  # scikit-learn takes a second to import

        groups = groups_of(graph, rows)
    topics = _described(graph, groups)
    nodes = [_node(graph, topic, position, basis) for position, topic in enumerate(topics)]
    if documents is None and nodes != stored:
        _save(graph, nodes, basis)
    return topics


def find_topic(graph: Graph, id: str) -> Topic:
    if found := next((each for each in list_topics(graph) if each.id == id), None):
        return found
    raise NotFoundError("The documents have changed, and this topic with them. Look at the topics again.")


def refresh_for(graph: Graph, query: str) -> None:
    """Bring the Topic nodes up to date before a query that reads them."""
    if re.search(r":\s*Topic\b", query):
        list_topics(graph)


def _basis(documents: list[Row]) -> str:
    return make_id(repr(documents))


def _described(graph: Graph, groups: Sequence[tuple[str, list[str], list[str]]]) -> list[Topic]:
    typical = [ids[:DOCUMENTS_READ_FOR_ENTITIES] for _, _, ids in groups]
    entities = graph.read("topics/entities", groups=typical, most=ENTITIES_OF_A_TOPIC)
    disputes = [each for each in list_disputes(graph) if not (each.review or each.is_change)]
    return [
        Topic(
            make_id(ids[0], "topic"),
            name,
            keywords,
            [TopicDocument(**row) for row in graph.read("topics/titles", ids=ids)],
            [node(each) for each in named["entities"]],
            _conflicts_in(set(ids), disputes),
        )
        for (name, keywords, ids), named in zip(groups, entities, strict=True)
    ]


def _conflicts_in(documents: set[str], disputes: list[Dispute]) -> list[OpenConflict]:
    return [
        OpenConflict(each.id, each.explanation)
        for each in disputes
        if any(finding.evidence.document_id in documents for side in each.sides for finding in side.findings)
    ]


def _node(graph: Graph, topic: Topic, position: int, basis: str) -> Row:
    properties = {
        "id": topic.id,
        "workspace": graph.workspace,
        "name": topic.name,
        "keywords": topic.keywords,
        "entities": [each.name for each in topic.entities],
        "conflicts": [each.explanation for each in topic.conflicts],
        "position": position,
        "basis": basis,
    }
    return {"properties": properties, "documents": [each.id for each in topic.documents]}


def _save(graph: Graph, nodes: list[Row], basis: str) -> None:
    def replace(transaction: Transaction) -> None:
        [state] = transaction.run("workspaces/state")
        # A document that was removed meanwhile must leave no word behind.
        is_unchanged = _basis(transaction.run("topics/documents", documents=None)) == basis
        if is_unchanged and not (state["rebuilding"] or state["restoring"]):
            transaction.run("topics/clear")
            transaction.run("topics/save", topics=nodes)

    graph.writing(replace, during_rebuild=True)
