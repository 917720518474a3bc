"""The methods of `Evigraph` for research on documents, and for saved research of either kind."""

import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from ...core.choices import choose
from ...core.errors import UsageError
from ...graph.documents.catalogue import Filters
from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.workspaces import researches
from ...graph.workspaces.researches import Kind, ResearchRecord
from ...ingest.options import IngestOptions
from ...ingest.sources.gathering import Given
from ...research.documents.brief import Brief, Scope, Thinking
from ...research.documents.conducting import conduct
from ...research.documents.sources import Sources
from ...research.saved import archive, sharing
from ...research.saved.archive import Research
from ...research.saved.formats import rendered
from ...research.saved.sharing import PublicLink, SharedLink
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
        chosen = Sources(sources, filters, keep, options)
        return conduct(self._graph, self.settings, brief, chosen, member=self._viewer.name or None)

    def researches(
        self, *, kind: str | None = None, favourites: bool = False, offset: int = 0, limit: int = DEFAULT_ROWS
    ) -> Page[ResearchRecord]:
        """The newest come first. `kind` is `documents` or `panel`."""
        if kind not in (None, *get_args(Kind)):
            raise UsageError(f"There is no kind of research {kind}. Choose from {', '.join(get_args(Kind))}.")
        return archive.list_research(
            self._graph, self.settings, self._viewer, offset, limit, kind, favourites
        )

    def saved_research(self, id: str) -> Research:
        return archive.read_research(self._graph, self.settings, id, self._viewer)

    def render_research(self, id: str, format: str = "markdown") -> str:
        """Its report as `markdown`, as self-contained `html`, or as `json`."""
        return rendered(self.saved_research(id), format)

    def delete_research(self, id: str) -> None:
        archive.delete_research(self._graph, self.settings, id, self._viewer)

    def favourite_research(self, id: str, favourite: bool = True) -> Research:
        """Each person has favourites of their own."""
        researches.set_favourite(
            self._graph, researches.read(self._graph, id, self._viewer).id, self._viewer, favourite
        )
        return self.saved_research(id)

    def share_research(self, id: str) -> SharedLink:
        """Whoever has the link can read the report, with its quotes, and needs no key."""
        return sharing.share(self._graph, self.settings, id, self._viewer)

    def unshare_research(self, id: str) -> None:
        sharing.unshare(self._graph, self.settings, id, self._viewer)

    def public_links(self) -> list[PublicLink]:
        """Every research that is shared, whoever shared it."""
        return sharing.public_links(self._graph, self.settings)
