"""The methods of `Evigraph` that list the disputed facts, review links and follow chains of them."""

from pathlib import Path

from ...core.choices import choose
from ...graph.crossref.reviews import Review
from ...graph.documents.catalogue import find_one
from ...graph.exploration.disputes import Dispute, is_about, list_disputes
from ...graph.exploration.evidence_chains import EvidenceChain, list_chains
from ...graph.exploration.findings import CrossReference, read_finding
from ...graph.exploration.reviewing import review_links
from ...graph.paging import DEFAULT_ROWS, MOST_ROWS, Page, page_of, require_between
from .base import Methods


class Disputes(Methods):
    def contradictions(
        self,
        about: str | None = None,
        *,
        document: str | Path | None = None,
        dismissed: bool = False,
        offset: int = 0,
        limit: int = DEFAULT_ROWS,
    ) -> Page[Dispute]:
        """Each disputed fact once, the most material first. `about` is a part of a name or a claim."""
        require_between("limit", limit, 1, MOST_ROWS)
        require_between("offset", offset, 0, 1_000_000_000)
        id = None if document is None else find_one(self._graph, str(document)).id
        found = [each for each in list_disputes(self._graph, dismissed) if is_about(each, about, id)]
        return page_of(found, offset, limit)

    def review_cross_reference(self, id: str, review: str | None) -> list[CrossReference]:
        """`review` is "confirmed", "dismissed", or None to undo. A dispute's id stands for all its links."""
        chosen = None if review is None else choose(Review, review, "review")
        return review_links(self._graph, self.settings, id, chosen)

    def evidence_chains(
        self, finding: str | None = None, *, document: str | Path | None = None, limit: int = 10
    ) -> list[EvidenceChain]:
        """Paths of cross-references from the finding with this id, or else from the most salient ones."""
        graph = self._graph
        start = None if finding is None else read_finding(graph, finding).id
        return list_chains(
            graph, start, None if document is None else find_one(graph, str(document)).id, limit
        )
