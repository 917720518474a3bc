"""The methods of `Evigraph` for papers and the works that they cite."""

from typing import Annotated

from ...graph.documents import catalogue
from ...graph.papers.bibtex import as_bibtex
from ...graph.papers.listing import Paper, list_papers
from ..arguments import Document
from ..operation import READER, Argument, operation
from .base import Methods

Among = Annotated[Document, Argument("Only among these documents. By default, all.")]
Cited = Annotated[bool, Argument("The works that they cite, in place of the papers.")]


class Papers(Methods):
    @operation(READER, "GET /papers", command="papers list")
    def papers(self, *documents: Among, cited: Cited = False) -> list[Paper]:
        """List the papers by author and year, the most cited first."""
        found = catalogue.find(self._graph, [str(each) for each in documents]) if documents else []
        return list_papers(self._graph, [each.id for each in found] or None, cited)

    @operation(READER, command="papers bibtex")
    def bibtex(self, *documents: Among, cited: Cited = False) -> str:
        """Give the papers as the text of a .bib file."""
        return as_bibtex(self.papers(*documents, cited=cited))
