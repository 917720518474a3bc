"""A query's result as nodes and relationships."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from neo4j.graph import Node, Path, Relationship

from .database import Graph, Row, plain


@dataclass(frozen=True)
class GraphNode:
    id: str
    labels: list[str]
    properties: Row


@dataclass(frozen=True)
class GraphRelationship:
    start: str
    type: str
    end: str
    properties: Row


@dataclass(frozen=True)
class Subgraph:
    """A part of the graph. Both ends of each relationship are among its nodes."""

    nodes: list[GraphNode]
    relationships: list[GraphRelationship]
    truncated: bool


def subgraph_of(graph: Graph, values: Iterable[Any], truncated: bool) -> Subgraph:
    found = list(dict.fromkeys(_elements(list(values))))
    relationships = [each for each in found if isinstance(each, Relationship)]
    nodes = {each.element_id: _node(each) for each in found if isinstance(each, Node)}
    # The server sends a relationship without its ends, unless the query returns those too.
    ends = {end.element_id for each in relationships for end in each.nodes if end is not None}
    for row in graph.read("exploration/nodes_by_element", ids=sorted(ends - nodes.keys())):
        nodes[row["element"]] = GraphNode(row["node"].get("id", row["element"]), row["labels"], row["node"])
    linked = []
    for each in relationships:
        start, end = (nodes.get(node.element_id) if node is not None else None for node in each.nodes)
        if start and end:
            linked.append(GraphRelationship(start.id, each.type, end.id, plain(dict(each))))
    return Subgraph(list(nodes.values()), linked, truncated)


def _elements(value: Any) -> Iterator[Node | Relationship]:
    if isinstance(value, Node | Relationship):
        yield value
    elif isinstance(value, Path):
        yield from (*value.nodes, *value.relationships)
    elif isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _elements(part)


def _node(node: Node) -> GraphNode:
    return GraphNode(node.get("id", node.element_id), list(node.labels), plain(node))
