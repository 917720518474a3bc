"""The methods of `Evigraph` that check a claim or a draft, and compare two documents."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from ...graph.documents.catalogue import Filters
from ...graph.rereading import rereading
from ...ingest.drafts import read_draft
from ...research.changes.compare import compare
from ...research.changes.results import Change
from ...research.checking.check import check
from ...research.checking.drafts import check_draft
from ...research.checking.markup import marked_up
from ...research.checking.results import CheckedClaim
from ...research.retrieval.search import open_index
from .base import Methods, several


class Checking(Methods):
    def check(
        self,
        claim: str,
        *,
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
        as_of: datetime.date | None = None,
    ) -> CheckedClaim:
        """Whether the documents bear the claim out, with the quotes for and against it."""
        filters = Filters(several(documents), folder, tag, kind, since, as_of)
        return rereading(check)(self._graph, self.settings, claim, filters)

    def check_draft(
        self,
        file: str | Path,
        *,
        content: bytes | None = None,
        password: str | None = None,
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
        as_of: datetime.date | None = None,
    ) -> list[CheckedClaim]:
        """Check each statement of a file, which is not stored. With `content`, `file` is only its name."""
        index = open_index(
            self._graph, self.settings, Filters(several(documents), folder, tag, kind, since, as_of)
        )
        name, origin = Path(file).name, Path(file).expanduser() if content is None else content
        return rereading(check_draft)(index, name, read_draft(name, origin, self.settings, password))

    def render_draft(self, name: str, checked: list[CheckedClaim], format: str = "markdown") -> str:
        """What `check_draft` gave, as `html`, `markdown` or `json`."""
        return marked_up(name, checked, format)

    def compare(
        self, old: str | Path, new: str | Path | None = None, *, aspect: str | None = None
    ) -> list[Change]:
        """What changed between two documents, the most material first.

        One alone is compared with its previous version.
        """
        return rereading(compare)(
            self._graph, self.settings, str(old), None if new is None else str(new), aspect
        )
