"""Reads from the graph and the record of activity what the scores rest on."""

import datetime
from collections import defaultdict
from collections.abc import Sequence

from ...core.extraction import Kind
from ...core.settings import Settings
from ...core.text import words
from ...graph.database import Graph, Row
from ...graph.derived import batches
from ...providers.activity import SECONDS_A_DAY, ActivityLog
from .departures import list_departures
from .results import Facts
from .signals import DAYS_OF_USE, WorkspaceContext
from .wording import EDITION, ONE_OFF

# Of these only the latest edition holds. Last year's report is not replaced by this year's.
KINDS_WITH_EDITIONS = [Kind.PRICING, Kind.POLICY, Kind.PROCESS]


def read_facts(graph: Graph, ids: list[str]) -> list[Facts]:
    return [Facts(**row) for batch in batches(ids) for row in graph.read("health/facts", ids=batch)]


def read_context(
    graph: Graph, settings: Settings, today: datetime.date, only: Sequence[Facts] | None = None
) -> WorkspaceContext:
    """Read what the signals need to know. With `only`, newer editions are sought for those alone."""
    midnight = datetime.datetime.combine(today, datetime.time(), datetime.UTC).timestamp()
    log = ActivityLog(settings.home, graph.workspace)
    uses = log.uses(midnight - DAYS_OF_USE * SECONDS_A_DAY) if settings.record_activity else {}
    kinds = [kind for kind in KINDS_WITH_EDITIONS if only is None or any(each.kind == kind for each in only)]
    title_words = [""] if only is None else [_lasting_word(each.title) for each in only]
    [workspace] = graph.read("health/workspace", kinds=kinds, title_words=title_words)
    departed = {each.entity_id: each.date for each in list_departures(graph) if each.date <= today}
    return WorkspaceContext(
        today=today,
        documents=workspace["documents"],
        uses=uses,
        total_uses=sum(uses.values()),
        departed=departed,
        newer_editions=newer_editions(workspace["dated"], today),
    )


def _series_title(title: str) -> list[str]:
    return words(EDITION.sub(" ", title.replace("_", " ")))


def _lasting_word(title: str) -> str:
    """Pick a word that every edition's title has. Neo4j cannot fold accents, so it may be empty."""
    return max((word for word in _series_title(title) if word in title.lower()), key=len, default="")


def newer_editions(documents: list[Row], today: datetime.date) -> dict[str, Row]:
    """Find each document's latest edition: the one with its title, but for a year or a version."""
    series: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for document in documents:
        title = _series_title(document["title"])
        if title and document["date"] <= today and not ONE_OFF.search(document["title"]):
            series[document["kind"], *title].append(document)
    newer = {}
    for editions in series.values():
        latest = max(editions, key=lambda each: (each["date"], each["id"]))
        newer |= {each["id"]: latest for each in editions if each["date"] < latest["date"]}
    return newer
