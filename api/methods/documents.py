"""The methods of `Evigraph` that bring documents in and take them out."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ...graph import derived
from ...graph.crossref.pending import cross_reference_again
from ...graph.documents import catalogue
from ...graph.documents.catalogue import DocumentDetails, DocumentSummary
from ...graph.documents.tags import set_tags
from ...ingest.leftovers import forget_abandoned
from ...ingest.options import IngestOptions
from ...ingest.pipeline import Outcome, collect, ingest
from ...ingest.preview import Preview, preview
from ...ingest.removal import remove_named
from ...ingest.sources.gathering import Given
from .base import Methods, several


class Documents(Methods):
    def ingest(
        self,
        *sources: Given,
        exclude: Sequence[str] = (),
        force: bool = False,
        dry_run: bool = False,
        password: str | None = None,
        yes: bool = False,
        max_cost: float | None = None,
        on_outcome: Callable[[Outcome], None] = lambda outcome: None,
    ) -> list[Outcome]:
        """Read files, folders and URLs into the graph. A file that fails is an outcome, and raises nothing.

        With Gemini, `yes` agrees that this workspace's text goes to Google, and `max_cost` is in US dollars.
        """
        options = IngestOptions(several(exclude), force, dry_run, password, yes=yes, max_cost=max_cost)
        return collect(ingest(self._graph, self.settings, sources, options), on_outcome)

    def extract(
        self,
        *files: str | Path,
        password: str | None = None,
        yes: bool = False,
        max_cost: float | None = None,
    ) -> Iterator[Preview]:
        """What would be ingested, in order. Needs no database."""
        return preview(files, self.settings, password, yes, max_cost)

    def documents(self) -> list[DocumentSummary]:
        return catalogue.summaries(self._graph)

    def document(self, document: str | Path) -> DocumentDetails:
        """Here and below, a document is given by its id, key, name or path."""
        return catalogue.details(self._graph, str(document))

    def tag(
        self, document: str | Path, add: Sequence[str] = (), remove: Sequence[str] = ()
    ) -> DocumentSummary:
        found = catalogue.find_one(self._graph, str(document))
        set_tags(self._graph, found.key, several(add), several(remove))
        return catalogue.summaries(self._graph, [found.id])[0]

    def remove(self, *documents: str | Path) -> list[Outcome]:
        """Leave the graph as if these had never been ingested. If one is not found, none is removed."""
        found = remove_named(self._graph, self.settings, [str(document) for document in documents])
        return [Outcome(each.name, each.key, "removed") for each in found]

    def rebuild(self) -> None:
        """Compute entities, relationships and cross-references afresh from what the documents state."""
        derived.rebuild(self._graph)
        cross_reference_again(self._graph, self.settings)
        forget_abandoned(self._graph, self.settings)
