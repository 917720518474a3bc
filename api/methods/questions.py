"""The methods of `Evigraph` that search and answer."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from ...core.errors import UsageError
from ...graph.documents.catalogue import Filters
from ...research.answers.ask import ask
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
    ) -> list[Hit]:
        if mode not in list(Mode):
            raise UsageError(f"There is no search mode {mode}. The modes are {', '.join(Mode)}.")
        filters = Filters(several(documents), folder, tag, kind, since)
        return search(self._graph, self.settings, query, k, Mode(mode), filters)

    def ask(
        self,
        question: str,
        *,
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
    ) -> Answer:
        return ask(
            self._graph, self.settings, question, Filters(several(documents), folder, tag, kind, since)
        )
