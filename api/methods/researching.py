"""The methods of `Evigraph` for research on documents."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from ...core.choices import choose
from ...graph.documents.catalogue import Filters
from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.workspaces import researches
from ...graph.workspaces.researches import ResearchRecord
from ...ingest.pipeline import IngestOptions
from ...ingest.sources.gathering import Given
from ...research.documents import archive
from ...research.documents.archive import Research
from ...research.documents.brief import Brief, Scope, Thinking
from ...research.documents.conducting import conduct
from ...research.documents.rendering.formats import rendered
from ...research.documents.sources import Sources
from .base import Methods, several


class Researching(Methods):
    def research(
        self,
        instruction: str,
        *sources: Given,
        scope: str = "moderate",
        thinking: str = "high",
        keep: bool = True,
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
        password: str | None = None,
        yes: bool = False,
        max_cost: float | None = None,
    ) -> Research:
        """A report on these files, folders, URLs or documents, and on those that pass the filters."""
        brief = Brief(
            instruction, choose(Scope, scope, "scope"), choose(Thinking, thinking, "thinking level")
        )
        filters = Filters(several(documents), folder, tag, kind, since)
        options = IngestOptions(password=password, yes=yes, max_cost=max_cost)
        return conduct(self._graph, self.settings, brief, Sources(sources, filters, keep, options))

    def researches(self, *, offset: int = 0, limit: int = DEFAULT_ROWS) -> Page[ResearchRecord]:
        """The newest come first."""
        return researches.list_records(self._graph, offset, limit)

    def saved_research(self, id: str) -> Research:
        return archive.read_research(self._graph, self.settings, id)

    def render_research(self, id: str, format: str = "markdown") -> str:
        """Its report as `markdown`, as self-contained `html`, or as `json`."""
        return rendered(self.saved_research(id), format)

    def delete_research(self, id: str) -> None:
        archive.delete_research(self._graph, self.settings, id)
