"""The methods of `Evigraph` for papers and the works that they cite."""

from pathlib import Path

from ...graph.documents import catalogue
from ...graph.papers.bibtex import as_bibtex
from ...graph.papers.listing import Paper, list_papers
from .base import Methods


class Papers(Methods):
    def papers(self, *documents: str | Path, cited: bool = False) -> list[Paper]:
        """The papers among these documents, or among all. With `cited`, the works that those cite."""
        found = catalogue.find(self._graph, [str(each) for each in documents]) if documents else []
        return list_papers(self._graph, [each.id for each in found] or None, cited)

    def bibtex(self, *documents: str | Path, cited: bool = False) -> str:
        """What `papers` lists, as the text of a .bib file."""
        return as_bibtex(self.papers(*documents, cited=cited))
