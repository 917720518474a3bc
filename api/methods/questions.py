"""The methods of `Evigraph` that search and answer."""

import datetime
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from ...core.errors import UsageError
from ...graph.documents.catalogue import Filters
from ...graph.rereading import rereading
from ...insights.health import scores
from ...insights.health.sources import with_stale_sources
from ...research import activity
from ...research.answers.ask import ask
from ...research.answers.conversation import History, checked_history
from ...research.answers.results import Answer
from ...research.retrieval.results import Hit, Mode
from ...research.retrieval.search import search
from .base import Methods, several


class Questions(Methods):
    def search(
        self,
        query: str,
        k: int = 5,
        *,
        mode: str = "graph",
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
        as_of: datetime.date | None = None,
    ) -> list[Hit]:
        if mode not in list(Mode):
            raise UsageError(f"There is no search mode {mode}. The modes are {', '.join(Mode)}.")
        filters = Filters(several(documents), folder, tag, kind, since, as_of)
        hits = rereading(search)(self._graph, self.settings, query, k, Mode(mode), filters)
        activity.record(self.settings, "search", query, hits)
        return hits

    def ask(
        self,
        question: str,
        *,
        history: History = (),
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
        as_of: datetime.date | None = None,
        on_sentence: Callable[[str], None] | None = None,
    ) -> Answer:
        """`history` has the earlier turns of a conversation, the oldest first.

        While a model writes, `on_sentence` is given each sentence that has been verified.
        """
        filters = Filters(several(documents), folder, tag, kind, since, as_of)
        # A second reading streams the same sentences, and the cache passes each on once.
        listener = cache(on_sentence) if on_sentence else None
        answer = rereading(ask)(
            self._graph, self.settings, question, filters, checked_history(history), listener
        )
        activity.record(self.settings, "ask", question, answer.citations)
        return rereading(with_stale_sources)(self._graph, self.settings, answer, scores.today())
