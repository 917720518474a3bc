"""The entities that a passage or a document names most, without dates and amounts."""

from ..database import Graph
from .evidence import Node, node


def named_in_passages(graph: Graph, passages: list[str], most: int) -> dict[str, list[Node]]:
    rows = graph.read("exploration/named_in_passages", ids=passages, most=most)
    return {row["id"]: [node(each) for each in row["entities"]] for row in rows}


def named_in_document(graph: Graph, document: str, most: int) -> list[Node]:
    return [node(row) for row in graph.read("exploration/named_in_document", id=document, most=most)]
