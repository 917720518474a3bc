"""The methods of `Evigraph` that check a claim or a draft, and compare two documents."""

import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from ...graph.documents.catalogue import Filters
from ...graph.rereading import rereading
from ...ingest.drafts import read_draft
from ...research.changes.compare import compare
from ...research.changes.results import Change
from ...research.checking.check import LONGEST_CLAIM, check
from ...research.checking.drafts import check_draft
from ...research.checking.markup import marked_up
from ...research.checking.results import CheckedClaim
from ...research.retrieval.search import open_index
from ..arguments import AsOf, Document, Documents, Folder, OfKind, Since, Tag
from ..operation import READER, Argument, operation
from .base import Methods, several


class Checking(Methods):
    @operation(READER, "POST /check", command="check", tool=True)
    def check(
        self,
        claim: Annotated[str, Argument(most=LONGEST_CLAIM)],
        *,
        documents: Documents = (),
        folder: Folder = None,
        tag: Tag = None,
        kind: OfKind = None,
        since: Since = None,
        as_of: AsOf = None,
    ) -> CheckedClaim:
        """Say whether the documents support a claim, with the quotes for and against it."""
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
        """Write what `check_draft` gave as `html`, `markdown` or `json`."""
        return marked_up(name, checked, format)

    @operation(
        READER,
        "GET /documents/{document_id}/changes/{new_document_id}",
        command="compare",
        name="list_changes",
    )
    @operation(
        READER,
        "GET /documents/{document_id}/changes",
        fixed={"new": None},
        name="list_latest_changes",
        help="Show what changed since the document's previous version, the most material first.",
    )
    def compare(
        self,
        old: Annotated[Document, Argument("A document. Alone, it is compared with its previous version.")],
        new: Annotated[Document | None, Argument("Its later version.")] = None,
        *,
        aspect: Annotated[str | None, Argument("Only changes on this, such as “risk factors”.")] = None,
    ) -> list[Change]:
        """Show what was added, removed and reworded, and which figures changed, the most material first."""
        return rereading(compare)(
            self._graph, self.settings, str(old), None if new is None else str(new), aspect
        )
