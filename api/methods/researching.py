"""The methods of `Evigraph` for research on documents, and for saved research of either kind."""

from typing import Annotated, get_args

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
from ..arguments import Documents, Folder, Limit, MaxCost, Offset, OfKind, Password, Since, Tag, Yes
from ..operation import ADMIN, EDITOR, READER, Argument, operation
from .base import Methods, several


class Researching(Methods):
    @operation(EDITOR, command="research")
    def research(
        self,
        instruction: str,
        *sources: Annotated[Given, Argument("Files, folders, URLs or documents' names.")],
        scope: Annotated[str, Argument("How much to read.", choices=Scope)] = "moderate",
        thinking: Annotated[str, Argument("How hard Gemini thinks.", choices=Thinking)] = "high",
        keep: Annotated[bool, Argument("Leave new sources in the workspace.")] = True,
        documents: Documents = (),
        folder: Folder = None,
        tag: Tag = None,
        kind: OfKind = None,
        since: Since = None,
        password: Password = None,
        yes: Yes = False,
        max_cost: MaxCost = None,
    ) -> Research:
        """Write a cited report on some documents. Without any, on those that bear most on the instruction."""
        brief = Brief(
            instruction, choose(Scope, scope, "scope"), choose(Thinking, thinking, "thinking level")
        )
        filters = Filters(several(documents), folder, tag, kind, since)
        options = IngestOptions(password=password, yes=yes, max_cost=max_cost)
        chosen = Sources(sources, filters, keep, options)
        return conduct(self._graph, self.settings, brief, chosen, member=self._viewer.name or None)

    @operation(READER, "GET /research", command="researches list", name="list_research")
    def researches(
        self,
        *,
        kind: Annotated[str | None, Argument(choices=Kind)] = None,
        favourites: Annotated[bool, Argument("Only the favourites.")] = False,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[ResearchRecord]:
        """List the saved research, the newest first. Another member's panel is listed while it is shared."""
        if kind not in (None, *get_args(Kind)):
            raise UsageError(f"There is no kind of research {kind}. Choose from {', '.join(get_args(Kind))}.")
        return archive.list_research(
            self._graph, self.settings, self._viewer, offset, limit, kind, favourites
        )

    @operation(READER, "GET /research/{research_id}", name="get_research")
    def saved_research(self, id: str) -> Research:
        """Give a research. Poll until `finished` is set, or it is a `draft` or `awaiting_confirmation`."""
        return archive.read_research(self._graph, self.settings, id, self._viewer)

    def render_research(self, id: str, format: str = "markdown") -> str:
        """Write its report as `markdown`, as self-contained `html`, or as `json`."""
        return rendered(self.saved_research(id), format)

    @operation(EDITOR, "DELETE /research/{research_id}", command="researches delete")
    def delete_research(self, id: str) -> None:
        """Delete a saved research. Its sources stay."""
        archive.delete_research(self._graph, self.settings, id, self._viewer)

    @operation(EDITOR, "PATCH /research/{research_id}/favourite")
    def favourite_research(self, id: str, favourite: bool = True) -> Research:
        """Add a research to one's own favourites, or take it off."""
        researches.set_favourite(
            self._graph, researches.read(self._graph, id, self._viewer).id, self._viewer, favourite
        )
        return self.saved_research(id)

    @operation(EDITOR, "POST /research/{research_id}/share", command="researches share")
    def share_research(self, id: str) -> SharedLink:
        """Make a link at which anyone can read a completed report, with its quotes, while the server runs."""
        return sharing.share(self._graph, self.settings, id, self._viewer)

    @operation(EDITOR, "DELETE /research/{research_id}/share", command="researches unshare")
    def unshare_research(self, id: str) -> None:
        """Withdraw a research's link for good. An admin may withdraw any."""
        sharing.unshare(self._graph, self.settings, id, self._viewer)

    @operation(ADMIN, "GET /public-links")
    def public_links(self) -> list[PublicLink]:
        """List every research that anyone can read, whoever shared it."""
        return sharing.public_links(self._graph, self.settings)
