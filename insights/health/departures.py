"""People who have left. The decision follows its person through merges and fuller names."""

import datetime
from dataclasses import dataclass

from ...core.errors import NotFoundError, UsageError
from ...core.extraction import EntityType
from ...core.ids import make_id
from ...graph.database import Graph
from ...graph.exploration.entities import find_entity


@dataclass(frozen=True)
class Departure:
    """A person who has left. `documents` counts those that they wrote."""

    name: str
    entity_id: str
    date: datetime.date
    documents: int


def list_departures(graph: Graph) -> list[Departure]:
    return [Departure(**row["departure"]) for row in graph.read("health/departures")]


def record_departure(graph: Graph, reference: str, day: datetime.date) -> Departure:
    person = find_entity(graph, reference)
    if person.type is not EntityType.PERSON:
        raise UsageError(f"{person.name} is not a person. Its type is {person.type}.")
    earlier = _decisions(graph, person.id)
    decision = {
        "id": make_id(graph.workspace, "decision", "departed", person.id),
        "kind": "departed",
        "name": "departed",
        "person": person.id,
        "value": person.name,
        "date": day,
    }
    graph.writing(lambda transaction: transaction.run("health/decide", undone=earlier, decisions=[decision]))
    return next(each for each in list_departures(graph) if each.entity_id == person.id)


def undo_departure(graph: Graph, reference: str) -> None:
    """Take back a departure, also of someone whom no document names any more."""
    try:
        id = find_entity(graph, reference).id
    except NotFoundError:
        id = next((each.entity_id for each in list_departures(graph) if each.name == reference), reference)
    decisions = _decisions(graph, id)
    if not decisions:
        raise NotFoundError(f"{reference} is not marked as departed. See `evigraph health departed`.")
    graph.writing(lambda transaction: transaction.run("health/decide", undone=decisions, decisions=[]))


def _decisions(graph: Graph, person: str) -> list[str]:
    rows = graph.read("health/departures")
    return [id for row in rows if row["departure"]["entity_id"] == person for id in row["decisions"]]
