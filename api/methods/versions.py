"""The methods of `Evigraph` that list and correct a document's versions."""

from pathlib import Path
from typing import Annotated

from ...graph.crossref.pending import cross_reference_again
from ...graph.documents.catalogue import find_one
from ...graph.versions.decisions import Kind, decide
from ...graph.versions.history import Version, versions_around
from ..arguments import Document
from ..operation import EDITOR, READER, Argument, operation
from .base import Methods


class Versions(Methods):
    @operation(READER, "GET /documents/{document_id}/versions", command="documents versions", tool=True)
    def versions(self, document: Document) -> list[Version]:
        """List a document's versions, the newest first, and say which is current."""
        return versions_around(self._graph, find_one(self._graph, str(document)).id)

    @operation(EDITOR, command="documents supersede", tool=True, wrap="versions")
    @operation(
        EDITOR,
        "DELETE /documents/{document_id}/successors/{new_document_id}",
        fixed={"undo": True},
        name="undo_supersede",
        help="Take back what a person has said of the two documents.",
    )
    def supersede(
        self,
        old: Annotated[Document, Argument("The document that is replaced.")],
        new: Annotated[Document, Argument("The one that replaces it.")],
        *,
        undo: Annotated[bool, Argument("Take back what was said of the two.")] = False,
    ) -> list[Version]:
        """Record a person's word that `new` replaces `old`. It lasts when the files change or move."""
        return self._decide(old, new, None if undo else "supersede")

    @operation(EDITOR, command="documents separate")
    def separate_versions(self, first: Document, second: Document) -> list[Version]:
        """Say that two documents are not versions of each other. `supersede --undo` takes it back."""
        return self._decide(first, second, "separate")

    def _decide(self, old: str | Path, new: str | Path, kind: Kind | None) -> list[Version]:
        older, newer = (find_one(self._graph, str(each)) for each in (old, new))
        decide(self._graph, older, newer, kind)
        cross_reference_again(self._graph, self.settings)
        self.refresh_matrices()
        return versions_around(self._graph, newer.id)
