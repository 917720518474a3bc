"""What people have searched for and asked, and which documents served them."""

import logging
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ..core.errors import StorageError
from ..core.ids import document_id
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents import catalogue
from ..graph.paging import MOST_ROWS, require_between
from ..providers.activity import DAYS_KEPT, SECONDS_A_DAY, ActivityLog, Query
from .answers.results import Quote
from .retrieval.results import Hit

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class DocumentUse:
    document: str
    document_id: str
    times: int


@dataclass(frozen=True)
class Activity:
    """What people have asked and used. In each list the most frequent comes first."""

    queries: list[Query]
    unanswered: list[Query]
    documents: list[DocumentUse]


def record(
    settings: Settings, kind: Literal["search", "ask"], text: str, shown: Iterable[Hit | Quote]
) -> None:
    if settings.record_activity:
        documents = [document_id(settings.workspace, each.key) for each in shown]
        storable = text.encode(errors="replace").decode()
        try:
            ActivityLog(settings.home, settings.workspace).record(kind, storable, documents)
        except StorageError as error:  # a full disk need not keep anyone from reading
            logger.warning("The query is not recorded. %s", error)


def summarise(graph: Graph, settings: Settings, days: int, limit: int) -> Activity:
    require_between("days", days, 1, DAYS_KEPT)
    require_between("limit", limit, 1, MOST_ROWS)
    log, since = ActivityLog(settings.home, graph.workspace), time.time() - days * SECONDS_A_DAY
    uses = Counter(log.uses(since))
    present = {each.id: each.name for each in catalogue.summaries(graph, list(uses))}
    documents = [DocumentUse(present[id], id, times) for id, times in uses.most_common() if id in present]
    return Activity(log.commonest(since, limit), log.unanswered(since, limit), documents[:limit])
