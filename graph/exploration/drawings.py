"""Parts of the graph that are small enough to draw. Two nodes have one line, however much joins them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ...core.errors import NotFoundError
from ..database import Graph, Row
from ..subgraphs import GraphNode, Subgraph
from .connections import EntityPath
from .evidence import Evidence, read_evidence

NEIGHBOURS_AT_A_TIME = 12
HUBS_OF_AN_OVERVIEW = 8
NODES_OF_AN_OVERVIEW = 24
LINES_OF_AN_OVERVIEW = 50
MOST_NODES = 200
QUOTES_A_TIE = 5


@dataclass(frozen=True)
class Dot:
    """A node of a drawing.

    `kind` is `entity` or `document` for one that has a page, and whose `neighbours` can be added.
    """

    id: str
    name: str
    type: str
    kind: str
    neighbours: int = 0


@dataclass(frozen=True)
class Line:
    """A line of a drawing. It points as its surest relationship does, whose label comes first."""

    start: str
    end: str
    labels: list[str]


@dataclass(frozen=True)
class Drawing:
    dots: list[Dot]
    lines: list[Line]
    focus: tuple[str, ...] = ()
    truncated: bool = False


@dataclass(frozen=True)
class Tie:
    """One of the relationships behind a line. `evidence` has the first five of its `quotes`."""

    start: str
    label: str
    end: str
    remark: str | None
    quotes: int
    evidence: list[Evidence]


def overview(graph: Graph) -> Drawing:
    """The most salient entities that have relationships, with some of their neighbours."""
    ids = [
        row["id"]
        for row in graph.read("drawings/main_entities", hubs=HUBS_OF_AN_OVERVIEW, most=NODES_OF_AN_OVERVIEW)
    ]
    drawing = _drawn(graph, ids, ids)
    lines = drawing.lines[:LINES_OF_AN_OVERVIEW]
    joined = {end for line in lines for end in (line.start, line.end)}
    return Drawing([dot for dot in drawing.dots if dot.id in joined], lines)


def around(graph: Graph, id: str, shown: Sequence[str] = (), hidden_types: Sequence[str] = ()) -> Drawing:
    """Draw a node and its next few neighbours, with their lines to each other and to those `shown`."""
    rows = graph.read("drawings/neighbours", id=id, hidden=list(hidden_types))
    known = set(shown)
    more = [row["id"] for row in rows if row["id"] not in known]
    # Each step doubles them, so that a hub takes a few steps and not dozens.
    new = [id, *more[: min(max(NEIGHBOURS_AT_A_TIME, len(rows) - len(more)), MOST_NODES // 2)]]
    drawing = _drawn(graph, new, [*new, *shown])
    if not drawing.dots:
        raise NotFoundError(f"The workspace {graph.workspace} has no entity or document {id}.")
    return replace(drawing, focus=(id,))


def of_paths(graph: Graph, paths: list[EntityPath]) -> Drawing:
    ids = list({node.id for path in paths for node in path.nodes})
    ends = (paths[0].nodes[0].id, paths[0].nodes[-1].id) if paths else ()
    return replace(_drawn(graph, ids, ids), focus=ends)


def of_subgraph(graph: Graph, subgraph: Subgraph) -> Drawing:
    """Draw a subgraph's first relationships, since a report gives its most important rows first."""
    ends = [end for each in subgraph.relationships for end in (each.start, each.end)]
    ids = list(dict.fromkeys([*ends, *(node.id for node in subgraph.nodes)]))
    kept = set(ids[:MOST_NODES])
    known = {row["id"]: Dot(**row) for row in graph.read("drawings/nodes", ids=list(kept))}
    lines = _lines(
        {"start": each.start, "end": each.end, "label": each.properties.get("label") or each.type}
        for each in subgraph.relationships
        if {each.start, each.end} <= kept and each.start != each.end
    )
    dots = [known.get(node.id) or _plain_dot(node) for node in subgraph.nodes if node.id in kept]
    return Drawing(dots, lines, truncated=subgraph.truncated or len(ids) > MOST_NODES)


def ties_between(graph: Graph, start: str, end: str) -> list[Tie]:
    rows = graph.read("drawings/between", start=start, end=end)
    quotes = read_evidence(graph, (id for row in rows for id in row["citations"][:QUOTES_A_TIE]))
    ties = []
    for row in rows:
        cited = row.pop("citations")
        evidence = [quotes[id] for id in cited[:QUOTES_A_TIE] if id in quotes]
        ties.append(Tie(**row, quotes=len(cited), evidence=evidence))
    return ties


def _drawn(graph: Graph, new: list[str], every: list[str]) -> Drawing:
    dots = [Dot(**row) for row in graph.read("drawings/nodes", ids=new)]
    return Drawing(dots, _lines(graph.read("drawings/relationships", new=new, all=every)))


def _lines(relationships: Iterable[Row]) -> list[Line]:
    lines: dict[frozenset[str], Line] = {}
    for each in relationships:
        line = lines.setdefault(frozenset([each["start"], each["end"]]), Line(each["start"], each["end"], []))
        label = str(each["label"]).replace("_", " ").lower()
        if label not in line.labels:
            line.labels.append(label)
    return list(lines.values())


def _plain_dot(node: GraphNode) -> Dot:
    label = min(node.labels, default="node")
    name = node.properties.get("claim") or node.properties.get("name") or label
    return Dot(node.id, str(name), label.upper(), "other")
