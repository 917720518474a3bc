"""Notices that are found by looking at the graph, as the links behind them are made afresh with each change.

Their keys come from what the documents say. So a rebuild, a move or a copy of a file is no news.
"""

import datetime
import json
from collections import defaultdict
from functools import cached_property

from ...core.ids import make_id
from ...core.settings import Settings
from ...core.text import capitalised, words
from ...graph.database import Graph, Row
from ...graph.exploration.disputes import list_disputes
from ...graph.free_cypher import Caps
from ...graph.paging import MOST_ROWS
from ...graph.reports import running
from ...graph.reports.library import is_confined, load_report, require_approved
from ...graph.workspaces import other_workspaces
from ...graph.workspaces.events import ANY_DOCUMENT, EventKind
from .items import Item, line, quoted
from .notices import Notice
from .rules import Conditions

VERBS = {
    "BUDGET": "has the budget",
    "DEADLINE": "is due",
    "WORKS_AT": "works at",
    "REPORTS_TO": "reports to",
    "PART_OF": "is part of",
    "LOCATED_IN": "is in",
    "SIGNED": "has signed",
    "RELATED_TO": "is related to",
}
DUE = {"deadline": "is due", "expiry": "ends", "renewal": "renews itself", "notice": "needs notice by"}


class Snapshot:
    """What stands in the graph at one moment. Rules share what is costly to read."""

    def __init__(self, graph: Graph, settings: Settings, today: datetime.date) -> None:
        self._graph, self._settings, self._today = graph, settings, today
        self._deadlines: dict[int, list[Notice]] = {}

    @cached_property
    def _contradictions(self) -> list[Notice]:
        return contradictions(self._graph)

    def facts(self, wanted: Conditions, watched: set[str]) -> list[Notice]:
        """List what stands in the graph for these conditions. It is no news to a rule that is made now."""
        notices = []
        if EventKind.CONTRADICTION in wanted.events:
            notices += self._contradictions
        if EventKind.ENTITY_CHANGED in wanted.events:
            notices += relationships(self._graph, sorted(watched))
        if wanted.report:
            notices += report_rows(self._graph, self._settings, wanted)
        return notices

    def deadlines(self, wanted: Conditions) -> list[Notice]:
        if EventKind.DEADLINE not in wanted.events:
            return []
        if wanted.days not in self._deadlines:
            self._deadlines[wanted.days] = deadlines(self._graph, self._today, wanted.days)
        return self._deadlines[wanted.days]


def contradictions(graph: Graph) -> list[Notice]:
    """List the live contradictions, the weightiest first."""
    # The pairs of one dispute share a topic, so that they are counted as the page counts them.
    notices = []
    disputes = {link: each.id for each in list_disputes(graph) for link in each.links}
    for row in graph.read("alerts/contradictions"):
        ends = row["earlier"], row["later"]
        item = Item(
            "",
            line(capitalised(row["explanation"])),
            quotes=[quoted(each) for each in ends],
            about="contradictions",
            documents=[each["document_id"] for each in ends],
        )
        keys, topic = (_key(row["id"]),), disputes.get(row["id"], row["topic"])
        notices.append(
            Notice(EventKind.CONTRADICTION, item, frozenset(row["about"]), 10 * row["weight"], keys, topic)
        )
    return notices


def relationships(graph: Graph, entities: list[str]) -> list[Notice]:
    notices = []
    for row in graph.read("alerts/relationships", ids=entities, types=list(VERBS)):
        latest = row["citations"][0]
        item = Item(
            "",
            line(f"{row['head']} {row['label'] or VERBS[row['type']]} {row['tail']}"),
            quotes=[quoted(latest)],
            about="entity",
            about_id=row["entity"],
            documents=sorted({each["document_id"] for each in row["citations"]}),
        )
        # By its ends too, so that the same thing in other words is no news.
        keys = [_key(row["type"], row["label"], row["head"], row["tail"])]
        keys += [_key(row["type"], *words(each["quote"])) for each in row["citations"]]
        weight = 10 * row["confidence"] + 10 * (row["type"] in ("BUDGET", "DEADLINE"))
        notices.append(
            Notice(EventKind.ENTITY_CHANGED, item, frozenset([row["entity"]]), weight, tuple(keys))
        )
    return notices


def deadlines(graph: Graph, today: datetime.date, days: int) -> list[Notice]:
    """List the coming deadlines, the nearest first."""
    parameters = {"from": today, "days": days, "limit": MOST_ROWS}
    sources: dict[tuple[object, ...], list[Row]] = defaultdict(list)
    for row in graph.read("reports/deadlines", **parameters):
        sources[row["due"], row["what"], row["subject"], *_parties(row)].append(row)
    return [_deadline(rows, today) for rows in sources.values()]


def _parties(row: Row) -> list[str]:
    """Contracts from one template share their title and their sentences."""
    return [] if row["what"] == "deadline" else row["entity_ids"]


def _deadline(rows: list[Row], today: datetime.date) -> Notice:
    row, due = rows[0], rows[0]["due"]
    left = (due - today).days
    item = Item(
        "",
        line(f"{line(row['subject'], 120)} {DUE[row['what']]} {due.day} {due:%B %Y}"),
        label={0: "today", 1: "tomorrow"}.get(left, f"in {left} days"),
        quotes=[quoted(row)] if row["quote"] else [],
        about="document",
        about_id=row["document_id"],
        documents=sorted({each["document_id"] for each in rows}),
    )
    stage = (row["what"], str(due), left <= 1, *_parties(row))
    keys = [_key(*stage, row["subject"]), *(_key(*stage, each["quote"]) for each in rows if each["quote"])]
    entities = frozenset(id for each in rows for id in each["entity_ids"])
    return Notice(EventKind.DEADLINE, item, entities, max(0, 20 - left), tuple(keys))


def report_rows(graph: Graph, settings: Settings, wanted: Conditions) -> list[Notice]:
    """Run a rule's report as it would run for a member, whoever made the rule."""
    report = load_report(settings, wanted.report or "")
    if other_workspaces(graph):
        require_approved(report)
    caps = Caps(MOST_ROWS, settings.query_seconds, is_confined(report, is_admin=False))
    notices = []
    for row in running.report_rows(graph, report, wanted.parameters, caps).rows:
        cells = [f"{name}: {_cell(value)}" for name, value in row.items() if value not in (None, "", [])]
        item = Item(
            "",
            line(cells[0] if cells else "An empty row", 160),
            label=line(report.title, 60),
            detail=line(" · ".join(cells[1:])),
            about="report",
            about_id=report.name,
            documents=[ANY_DOCUMENT],
        )
        keys = (_key(json.dumps(row, sort_keys=True, default=str)),)
        notices.append(Notice(EventKind.REPORT_ROWS, item, keys=keys))
    return notices


def _cell(value: object) -> str:
    if isinstance(value, dict):  # a node, whose other properties may hold a path on the server
        return str(value.get("name", "…"))
    return ", ".join(map(_cell, value)) if isinstance(value, list) else str(value)


def _key(*parts: str | int | None) -> str:
    return make_id(*parts)[:16]
