"""Walks the stated relationships: around one entity, and from one to another.

No walk goes through an amount or a date, which two things share by chance. A neighbourhood also stops at a
hub, which would join everything to everything.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ...core.choices import choose
from ...core.extraction import EntityType, Relation
from ..database import Graph, Row
from ..paging import MOST_ROWS, require_between
from .evidence import Node, Relationship, node, read_relationships

HUB_RELATIONSHIPS = 100
DEEPEST_NEIGHBOURHOOD = 3
LONGEST_PATH = 6  # also written in exploration/paths.cypher, where it cannot be a parameter
MOST_PATHS = 25
VALUES = (EntityType.MONEY, EntityType.DATE)


@dataclass(frozen=True)
class Neighbourhood:
    """The relationships around an entity.

    It is truncated if the limit was reached, or if a hub's own neighbours were left out.
    """

    entity: Node
    nodes: list[Node]
    relationships: list[Relationship]
    truncated: bool


@dataclass(frozen=True)
class EntityPath:
    """A path between two entities.

    `relationships[n]` joins `nodes[n]` and the next node, in either direction.
    """

    nodes: list[Node]
    relationships: list[Relationship]


def neighbourhood(graph: Graph, entity: Node, depth: int, types: Sequence[str], limit: int) -> Neighbourhood:
    """Read up to `limit` relationships around an entity: the nearest first, and then the surest."""
    require_between("depth", depth, 1, DEEPEST_NEIGHBOURHOOD)
    require_between("limit", limit, 1, MOST_ROWS)
    wanted = [choose(Relation, type, "relationship type").value for type in types] or None
    nodes = {entity.id: entity}
    found: dict[str, Row] = {}
    frontier, hubs = [entity.id], []
    for steps_left in reversed(range(depth)):
        rows = graph.read("exploration/neighbours", ids=frontier, types=wanted, most=limit + 1)
        found |= {row["identity"]: row for row in rows}
        if len(found) > limit or not steps_left:
            break
        reached = {row["other"]["id"]: row for row in rows if row["other"]["id"] not in nodes}
        nodes |= {id: node(row["other"]) for id, row in reached.items()}
        onward = [id for id in reached if nodes[id].type not in VALUES]
        hubs += [id for id in onward if reached[id]["degree"] > HUB_RELATIONSHIPS]
        frontier = [id for id in onward if id not in hubs]
    relationships = read_relationships(graph, list(found.values())[:limit])
    ends = [end for each in relationships for end in (each.start, each.end)]
    truncated = len(found) > limit or bool(hubs)
    return Neighbourhood(entity, list(dict.fromkeys([entity, *ends])), relationships, truncated)


def paths(graph: Graph, start: Node, end: Node, depth: int, limit: int) -> list[EntityPath]:
    """The shortest ones, if they have no more than `depth` relationships. The surest come first.

    Where all of those lead through a hub, the shortest that avoid hubs follow, since they may say more.
    """
    require_between("depth", depth, 1, LONGEST_PATH)
    require_between("limit", limit, 1, MOST_PATHS)
    if start == end:
        return [EntityPath([start], [])]
    read = partial(graph.read, "exploration/paths", start=start.id, end=end.id, depth=depth, limit=limit)
    shortest = read(hub=None)
    avoiding = read(hub=HUB_RELATIONSHIPS) if shortest else []
    rows = sorted(
        avoiding + [row for row in shortest if row not in avoiding], key=lambda row: len(row["steps"])
    )
    return [
        EntityPath([node(each) for each in row["nodes"]], read_relationships(graph, row["steps"]))
        for row in rows[:limit]
    ]
