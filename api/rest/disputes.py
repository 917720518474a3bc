"""Routes for disputed facts, reviews of links, and evidence chains."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from ...graph.crossref.reviews import Review
from ...graph.documents.listing import require_stored
from ...graph.exploration.disputes import Dispute
from ...graph.exploration.evidence_chains import MOST_CHAINS, EvidenceChain
from ...graph.exploration.findings import CrossReference
from ...graph.paging import DEFAULT_ROWS, Page
from .guard import EDITOR, READER, CallersWorkspace, guarded_router
from .parameters import Body, DocumentFilter, Id, Limit, Offset, Words

router = guarded_router("graph")


class ReviewChange(Body):
    review: Review | None = Field(description="Null undoes a review.")


class ReviewedLinks(BaseModel):
    links: list[CrossReference]


class EvidenceChains(BaseModel):
    chains: list[EvidenceChain]


@router.get("/contradictions", openapi_extra=READER)
def list_contradictions(
    workspace: CallersWorkspace,
    about: Annotated[Words | None, Query(description="A part of a name or a claim.")] = None,
    document_id: DocumentFilter = None,
    dismissed: Annotated[bool, Query(description="Those that people have dismissed, instead.")] = False,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[Dispute]:
    """Each disputed fact once, with the sources of each side. The most material come first."""
    document = document_id and require_stored(workspace.graph, document_id)
    return workspace.contradictions(about, document=document, dismissed=dismissed, offset=offset, limit=limit)


@router.patch("/cross-references/{cross_reference_id}", openapi_extra=EDITOR)
def review_cross_reference(
    workspace: CallersWorkspace, cross_reference_id: Id, change: ReviewChange
) -> ReviewedLinks:
    """Confirm or dismiss a link. A contradiction's id stands for all of its links."""
    return ReviewedLinks(links=workspace.review_cross_reference(cross_reference_id, change.review))


@router.get("/evidence-chains", openapi_extra=READER)
def list_evidence_chains(
    workspace: CallersWorkspace,
    finding_id: Annotated[Id | None, Query(description="Start from this finding.")] = None,
    document_id: DocumentFilter = None,
    limit: Annotated[int, Query(ge=1, le=MOST_CHAINS)] = 10,
) -> EvidenceChains:
    """Paths of cross-references, by default from the most salient findings."""
    document = document_id and require_stored(workspace.graph, document_id)
    return EvidenceChains(chains=workspace.evidence_chains(finding_id, document=document, limit=limit))
