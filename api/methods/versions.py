"""The methods of `Evigraph` that list and correct a document's versions."""

from pathlib import Path

from ...graph.crossref.pending import cross_reference_again
from ...graph.documents.catalogue import find_one
from ...graph.versions.decisions import Kind, decide
from ...graph.versions.history import Version, versions_around
from .base import Methods


class Versions(Methods):
    def versions(self, document: str | Path) -> list[Version]:
        """The document's whole family, the newest first."""
        return versions_around(self._graph, find_one(self._graph, str(document)).id)

    def supersede(self, old: str | Path, new: str | Path, *, undo: bool = False) -> list[Version]:
        """Say that `new` replaces `old`. `undo` takes back whatever a person has said of the two."""
        return self._decide(old, new, None if undo else "supersede")

    def separate_versions(self, first: str | Path, second: str | Path) -> list[Version]:
        """Say that neither replaces the other."""
        return self._decide(first, second, "separate")

    def _decide(self, old: str | Path, new: str | Path, kind: Kind | None) -> list[Version]:
        older, newer = (find_one(self._graph, str(each)) for each in (old, new))
        decide(self._graph, older, newer, kind)
        cross_reference_again(self._graph, self.settings)
        return versions_around(self._graph, newer.id)
