"""The methods of `Evigraph` that bring documents in and take them out."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

from ...graph import derived
from ...graph.crossref.pending import cross_reference_again
from ...graph.documents import catalogue
from ...graph.documents.catalogue import DocumentDetails, DocumentSummary
from ...graph.documents.tags import set_tags
from ...ingest.leftovers import forget_abandoned
from ...ingest.options import IngestOptions
from ...ingest.pipeline import Outcome, collect, ingest
from ...ingest.preview import Preview, preview
from ...ingest.reindex import reindex
from ...ingest.removal import remove_named
from ...ingest.sources.gathering import Given
from ..arguments import Document, DryRun, Exclude, Force, MaxCost, Password, Yes
from ..operation import OPERATOR, Argument, operation
from .base import Methods, several


class Documents(Methods):
    @operation(OPERATOR, command="ingest")
    def ingest(
        self,
        *sources: Annotated[Given, Argument("Files, folders, URLs and drive:ID.", least=1)],
        exclude: Exclude = (),
        force: Force = False,
        dry_run: DryRun = False,
        password: Password = None,
        yes: Yes = False,
        max_cost: MaxCost = None,
        on_outcome: Callable[[Outcome], None] = lambda outcome: None,
    ) -> list[Outcome]:
        """Read documents into the graph. Unchanged ones are skipped, and changed ones replaced.

        A file that fails is an outcome, and raises nothing.
        """
        options = IngestOptions(several(exclude), force, dry_run, password, yes=yes, max_cost=max_cost)
        outcomes = collect(ingest(self._graph, self.settings, sources, options), on_outcome)
        if not dry_run:
            self.refresh_matrices(max_cost)
        return outcomes

    @operation(OPERATOR, command="extract")
    def extract(
        self,
        *files: Annotated[str | Path, Argument("Files or URLs.", least=1)],
        password: Password = None,
        yes: Yes = False,
        max_cost: MaxCost = None,
    ) -> Iterator[Preview]:
        """Show what would be ingested from these files, in order. Needs no database."""
        return preview(files, self.settings, password, yes, max_cost)

    def documents(self) -> list[DocumentSummary]:
        """List the documents."""
        return catalogue.summaries(self._graph)

    @operation(OPERATOR, command="documents show")
    def document(self, document: Document) -> DocumentDetails:
        """Show a document's entities, relationships and findings."""
        return catalogue.details(self._graph, str(document))

    def tag(self, document: Document, add: Sequence[str] = (), remove: Sequence[str] = ()) -> DocumentSummary:
        """Add and remove a document's tags. They last when the file changes or moves."""
        found = catalogue.find_one(self._graph, str(document))
        set_tags(self._graph, found.key, several(add), several(remove))
        self.refresh_matrices()
        return catalogue.summaries(self._graph, [found.id])[0]

    @operation(OPERATOR, command="remove")
    def remove(
        self, *documents: Annotated[Document, Argument("Ids, keys, names or paths.", least=1)]
    ) -> list[Outcome]:
        """Take documents out of the graph, as if they had never been ingested. Your files stay.

        If one is not found, none is removed.
        """
        found = remove_named(self._graph, self.settings, [str(document) for document in documents])
        self.refresh_matrices()
        return [Outcome(each.name, each.key, "removed") for each in found]

    @operation(OPERATOR, command="rebuild")
    def rebuild(self) -> None:
        """Compute entities, relationships and cross-references afresh from what the documents state."""
        derived.rebuild(self._graph)
        cross_reference_again(self._graph, self.settings)
        forget_abandoned(self._graph, self.settings)

    @operation(OPERATOR, command="reindex")
    def reindex(self) -> int:
        """Embed the passages again, with EVIGRAPH_EMBEDDING_MODEL. If it is stopped, run it again.

        Returns the number of documents that needed it.
        """
        return reindex(self._graph, self.settings)
