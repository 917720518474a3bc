"""The methods of `Evigraph` that list the disputed facts, review links and follow chains of them."""

from typing import Annotated

from ...core.choices import choose
from ...graph.crossref.reviews import Review
from ...graph.documents.catalogue import find_one
from ...graph.exploration.disputes import Dispute, is_about, list_disputes
from ...graph.exploration.evidence_chains import MOST_CHAINS, EvidenceChain, list_chains
from ...graph.exploration.findings import CrossReference, read_finding
from ...graph.exploration.reviewing import review_links
from ...graph.paging import DEFAULT_ROWS, MOST_ROWS, Page, page_of, require_between
from ..arguments import Dismissed, Document, Limit, OfDocument, Offset
from ..operation import EDITOR, READER, Argument, operation
from .base import Methods

CONFIRM = "Record that a link, or each link of a contradiction, is right."
DISMISS = "Record that it is wrong. Answers and reports then leave it out."
UNDO = "Take back a confirmation or a dismissal."


class Disputes(Methods):
    @operation(READER, "GET /contradictions", command="contradictions")
    def contradictions(
        self,
        about: Annotated[str | None, Argument("A part of a name or a claim.")] = None,
        *,
        document: OfDocument = None,
        dismissed: Dismissed = False,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[Dispute]:
        """Show each disputed fact once, with the sources of each side, the most material first."""
        require_between("limit", limit, 1, MOST_ROWS)
        require_between("offset", offset, 0, 1_000_000_000)
        id = None if document is None else find_one(self._graph, str(document)).id
        found = [each for each in list_disputes(self._graph, dismissed) if is_about(each, about, id)]
        return page_of(found, offset, limit)

    @operation(EDITOR, "PATCH /cross-references/{cross_reference_id}", wrap="links")
    @operation(EDITOR, command="cross-references confirm", fixed={"review": "confirmed"}, help=CONFIRM)
    @operation(EDITOR, command="cross-references dismiss", fixed={"review": "dismissed"}, help=DISMISS)
    @operation(EDITOR, command="cross-references undo", fixed={"review": None}, help=UNDO)
    def review_cross_reference(
        self,
        id: Annotated[str, Argument("Of a contradiction or a link. Its start is enough.")],
        review: Annotated[str | None, Argument("Null undoes a review.", choices=Review)],
    ) -> list[CrossReference]:
        """Confirm or dismiss a link, or undo that. A contradiction's id stands for all of its links."""
        chosen = None if review is None else choose(Review, review, "review")
        return review_links(self._graph, self.settings, id, chosen)

    @operation(READER, "GET /evidence-chains", command="cross-references chains", wrap="chains")
    def evidence_chains(
        self,
        finding: Annotated[
            str | None, Argument("The id of the finding to start from.", field="finding_id")
        ] = None,
        *,
        document: Annotated[Document | None, Argument("Start from this document's findings.")] = None,
        limit: Annotated[Limit, Argument(most=MOST_CHAINS)] = 10,
    ) -> list[EvidenceChain]:
        """Show chains of findings that continue, support, limit or contradict each other in turn."""
        graph = self._graph
        start = None if finding is None else read_finding(graph, finding).id
        return list_chains(
            graph, start, None if document is None else find_one(graph, str(document)).id, limit
        )
