"""Rules: conditions on events, and what is done when they hold. A subscription is one member's own rule."""

import datetime
import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter

from ...core.choices import choose
from ...core.errors import NotFoundError, UsageError
from ...core.extraction import Kind
from ...core.ids import workspace_id
from ...graph.database import Graph, Row
from ...graph.documents.tags import LONGEST_TAG
from ...graph.exploration.entities import find_entity
from ...graph.paging import require_between
from ...graph.workspaces.events import EventKind

MOST_RULES = 100  # of one member, or of the workspace
MOST_VALUES = 50
DAYS_AHEAD = 14
EVERYONE = "everyone"
OF_ENTITIES = [EventKind.ENTITY_MENTIONED, EventKind.ENTITY_CHANGED]
_USUAL = [EventKind.DOCUMENT_ADDED, EventKind.DOCUMENT_CHANGED, EventKind.QUALITY_DROPPED]


@dataclass(frozen=True)
class Conditions:
    """When a rule applies.

    All that are given must hold, and in a list any one will do. `kinds` and `tags` are those of a document.
    `words` must stand in the alert's line or its quotes. A deadline is told `days` ahead, and again the day
    before.
    """

    events: list[EventKind] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)
    kinds: list[Kind] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    words: str | None = None
    report: str | None = None
    parameters: dict[str, Any] = field(default_factory=dict)
    days: int = DAYS_AHEAD
    least_relevance: int = 0


@dataclass(frozen=True)
class Actions:
    """What a rule does.

    `notify` has members' ids or `everyone`, and `channels` the ids of the workspace's own.
    """

    notify: list[str] = field(default_factory=list)
    channels: list[str] = field(default_factory=list)
    add_tags: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Rule:
    """A subscription, or a workspace's rule.

    `watching` has the entities' present names. `problem` says why its report did not run last time.
    """

    id: str
    name: str
    conditions: Conditions
    actions: Actions
    created: datetime.datetime
    watching: list[str] = field(default_factory=list)
    problem: str | None = None


_CONDITIONS, _ACTIONS = TypeAdapter(Conditions), TypeAdapter(Actions)


def checked(graph: Graph, given: Conditions) -> Conditions:
    """Validate conditions, turn their entities into ids, and fill in the usual events if none is named."""
    require_between("days", given.days, 0, 366)
    require_between("least relevance", given.least_relevance, 0, 100)
    if max(len(given.entities), len(given.tags)) > MOST_VALUES:
        raise UsageError(f"A rule may name {MOST_VALUES} entities and {MOST_VALUES} tags at most.")
    events = [choose(EventKind, each.replace("-", "_"), "event") for each in given.events]
    events = list(dict.fromkeys(events)) or _usual_events(given)
    if (EventKind.REPORT_ROWS in events) != bool(given.report) or (given.parameters and not given.report):
        raise UsageError("The event report_rows, a report and its parameters go only with each other.")
    if EventKind.DECISION_NEEDED in events:
        raise UsageError("Whoever has started a research is told of its decisions without a subscription.")
    if set(events) & set(OF_ENTITIES) and not given.entities:
        raise UsageError("The events entity_mentioned and entity_changed need an entity to watch.")
    return replace(
        given,
        events=events,
        entities=list(dict.fromkeys(find_entity(graph, each).id for each in given.entities)),
        kinds=[choose(Kind, each, "kind") for each in given.kinds],
        tags=checked_tags(given.tags),
        words=(given.words or "").strip() or None,
        parameters=json.loads(json.dumps(given.parameters, default=str)),
    )


def checked_tags(tags: list[str]) -> list[str]:
    if not all(0 < len(tag.strip()) <= LONGEST_TAG for tag in tags):
        raise UsageError(f"A tag has from 1 to {LONGEST_TAG} characters.")
    return [tag.strip() for tag in tags]


def _usual_events(given: Conditions) -> list[EventKind]:
    if given.report:
        return [EventKind.REPORT_ROWS]
    return [*(OF_ENTITIES if given.entities else _USUAL), EventKind.CONTRADICTION, EventKind.DEADLINE]


def create(
    graph: Graph, member: str | None, name: str, conditions: Conditions, actions: Actions, seen: list[str]
) -> Rule:
    """Store a subscription or a rule.

    `member` is None for a rule of the workspace. `seen` has the keys of what is no news to it.
    """
    if len(list_rules(graph, member)) >= MOST_RULES:
        raise UsageError(f"There may be {MOST_RULES} of these at most. Delete one first.")
    properties = {
        "id": secrets.token_hex(16),
        "name": name,
        "member": member,
        "conditions": json.dumps(asdict(conditions)),
        "actions": json.dumps(asdict(actions)),
        "seen": seen,
    }
    graph.record("alerts/create_rule", properties=properties, workspace_id=workspace_id(graph.workspace))
    return next(each for each in list_rules(graph, member) if each.id == properties["id"])


def list_rules(graph: Graph, member: str | None) -> list[Rule]:
    rules = [as_rule(row) for row in graph.read("alerts/rules", member=member, every=False)]
    return [replace(each, watching=_names(graph, each.conditions.entities)) for each in rules]


def delete(graph: Graph, member: str | None, id: str) -> None:
    if not graph.record("alerts/delete_rule", member=member, id=id):
        noun = "subscription" if member else "rule"
        raise NotFoundError(f"There is no {noun} {id}. List the {noun}s.")


def as_rule(row: Row) -> Rule:
    conditions, actions = _CONDITIONS.validate_json(row["conditions"]), _ACTIONS.validate_json(row["actions"])
    return Rule(row["id"], row["name"], conditions, actions, row["created"], problem=row["problem"])


def present_entities(graph: Graph, ids: list[str]) -> dict[str, str]:
    """The id and name that each has today. One that no document names any more lies dormant."""
    rows = [row for id in ids for row in graph.read("exploration/entity_by_id", id=id)]
    return {row["entity"]["id"]: row["entity"]["name"] for row in rows}


def _names(graph: Graph, ids: list[str]) -> list[str]:
    return list(present_entities(graph, ids).values())
