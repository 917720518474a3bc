"""Writes one member's digest for a period."""

import datetime
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal
from zoneinfo import ZoneInfo

from ...core.settings import Settings
from ...core.wording import counted, listed
from ...graph.database import Graph
from ...graph.documents.catalogue import stored_versions
from ...graph.exploration.disputes import list_disputes
from ...graph.workspaces.events import OPERATOR
from ...graph.workspaces.members import Role, find_member
from ...ingest.store import Store
from ..alerts import standing
from ..alerts.composing import distinct
from ..alerts.items import Content, Item
from ..alerts.rendering import SUMMARY, page
from ..alerts.rules import list_rules, present_entities
from ..health.results import WEAK_BELOW
from ..health.scores import assess
from . import sections, summary
from .searches import Searches, read_searches

DAYS_AHEAD = 30


@dataclass(frozen=True)
class Period:
    since: datetime.datetime
    until: datetime.datetime
    zone: str | None  # None for this machine's

    def day_of(self, moment: datetime.datetime) -> datetime.date:
        return moment.astimezone(ZoneInfo(self.zone) if self.zone else None).date()


@dataclass(frozen=True)
class Digest:
    """A summary of one period.

    It `has_news` if documents have come, people have searched, or a deadline falls before the next one.
    `method` says who wrote the summary.
    """

    workspace: str
    title: str
    since: datetime.datetime
    until: datetime.datetime
    items: list[Item]
    is_empty: bool
    has_news: bool
    method: Literal["local", "gemini"]

    def html(self) -> str:
        """Render it as the e-mail has it, without the links."""
        return page(self.workspace, "digest", self.title, self.items)

    def content(self) -> Content:
        return Content("digest", self.title, Item("", self.title), self.items)


def gather(graph: Graph, settings: Settings, member: str, period: Period) -> Digest:
    today = period.day_of(period.until)
    followed = [id for rule in list_rules(graph, member) for id in rule.conditions.entities]
    watched = list(present_entities(graph, followed))
    arrived = _arrivals(graph, settings, period)
    documents = graph.read("alerts/documents", ids=arrived, watched=watched)
    entities = graph.read("digests/entities", ids=arrived, watched=watched, limit=sections.ROWS)
    undecided = {each.id for each in list_disputes(graph) if not (each.review or each.is_change)}
    conflicts = [each for each in standing.contradictions(graph) if each.topic in undecided]
    new = set(arrived)
    new_conflicts = distinct([each for each in conflicts if new & set(each.item.documents)])
    deadlines = standing.deadlines(graph, today, DAYS_AHEAD)
    health = assess(graph, settings, today)
    stale = [each for each in health if each.is_stale]
    weak = [each for each in health if each.quality < WEAK_BELOW and not each.is_stale]
    searches = _searches(graph, settings, member, period)
    items = [
        *sections.of_notices("Coming deadlines", deadlines, None),
        *sections.of_notices("Contradictions in the new documents", new_conflicts, "contradictions"),
        *sections.new_documents(documents),
        *sections.entity_activity(entities),
        *sections.search_insights(searches),
        *sections.stale_documents(stale),
        *sections.weak_documents(weak),
    ]
    if items:
        items = sections.recommendations(len(undecided), len(new_conflicts), stale, searches) + items
    counts = _counts(len(arrived), len(new_conflicts), len(deadlines), len(stale), len(weak), searches)
    prose = summary.written(settings, counts, items) if items else []
    opening = [Item(SUMMARY, each, documents=summary.sources_of(each, counts, items)) for each in prose]
    opening = opening or [Item(SUMMARY, each) for each in counts]
    days = max(1, round((period.until - period.since) / datetime.timedelta(1)))
    is_urgent = bool(deadlines and standing.deadlines(graph, today, min(days, 7)))
    return Digest(
        workspace=graph.workspace,
        title=_title(graph.workspace, period.day_of(period.since), today, days),
        since=period.since,
        until=period.until,
        items=opening + items,
        is_empty=not items,
        has_news=bool(arrived or searches.commonest or searches.unanswered or is_urgent),
        method="gemini" if prose else "local",
    )


def _arrivals(graph: Graph, settings: Settings, period: Period) -> list[str]:
    """Find the documents that arrived in a period."""
    # By when their bytes were stored. The graph keeps no time, as it follows from the documents alone.
    store, found = Store(settings.home, graph.workspace), []
    for each in stored_versions(graph):
        with suppress(FileNotFoundError):
            stored = store.original(each.id, each.sha256).stat().st_mtime
            if period.since.timestamp() < stored <= period.until.timestamp():
                found.append(each.id)
    return found


def _searches(graph: Graph, settings: Settings, member: str, period: Period) -> Searches:
    """What others have searched for is for admins alone, here as over REST."""
    if member == OPERATOR or find_member(graph, member).role == Role.ADMIN:
        return read_searches(settings, period.since, period.until)
    return Searches([], [], {})


def _counts(new: int, conflicts: int, deadlines: int, stale: int, weak: int, searches: Searches) -> list[str]:
    came = counted(new, "document is", "documents are")
    brought = f", with {counted(conflicts, 'contradiction')}" if conflicts else ""
    worn = [f"{number:,} {word}" for number, word in ((stale, "stale"), (weak, "weak")) if number]
    unanswered = len(searches.unanswered)
    sentences = [
        new and f"{came} new or changed{brought}.",
        deadlines
        and f"{counted(deadlines, 'deadline falls', 'deadlines fall')} in the next {DAYS_AHEAD} days.",
        unanswered and f"{'A question' if unanswered == 1 else 'Some questions'} found no answer.",
        worn and f"{listed(worn)} {'document needs' if stale + weak == 1 else 'documents need'} attention.",
    ]
    return [each for each in sentences if each]


def _title(workspace: str, first: datetime.date, last: datetime.date, days: int) -> str:
    end = f"{last.day} {last:%B %Y}"
    if days == 1:
        return f"Digest of {workspace}, {end}"
    rest = (
        f" {first:%B %Y}" if first.year != last.year else f" {first:%B}" if first.month != last.month else ""
    )
    return f"Digest of {workspace}, {first.day}{rest} to {end}"
