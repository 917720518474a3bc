"""Displays the disputed facts, and the links between findings."""

from ...core.wording import counted
from ...graph.exploration.disputes import Dispute
from ...graph.exploration.evidence_chains import EvidenceChain
from ...graph.exploration.findings import CrossReference, Finding
from ..methods.disputes import Disputes
from ..methods.exploring import Exploring
from .displays import shows
from .terminal import note_if_empty, place, show, show_quote, text

ID_SHOWN = 8


@shows(Disputes.contradictions, most=20)
def _show_disputes(disputes: list[Dispute], graph: Disputes) -> None:
    for dispute in disputes:
        _show_heading(dispute.explanation, dispute)
        for number, side in enumerate(dispute.sides, start=1):
            show(f"{side.value or f'Side {number}'}: {counted(side.sources, 'source')}", "cyan", indent=1)
            for finding in side.findings:
                _show_finding(finding)
        show()
    if not disputes:
        show("No contradiction was found.")
        note_if_empty(graph)


@shows(Exploring.cross_references, Disputes.review_cross_reference, most=20, if_empty="No link was found.")
def _show_links(links: list[CrossReference]) -> None:
    for link in links:
        _show_heading(f"{link.type}: {link.explanation}", link)
        _show_finding(link.earlier)
        _show_finding(link.later)
        show()


@shows(Disputes.evidence_chains, if_empty="No chain was found.")
def _show_chains(chains: list[EvidenceChain]) -> None:
    for chain in chains:
        _show_finding(chain.findings[0])
        for link, reached in zip(chain.links, chain.findings[1:], strict=True):
            show(f"{link.type}: {link.explanation}", "cyan", indent=2)
            _show_finding(reached)
        show()


def _show_heading(heading: str, found: Dispute | CrossReference) -> None:
    marks = filter(None, [found.id[:ID_SHOWN], "a change" if found.is_change else None, found.review])
    show(text(heading, "bold") + text(f"  {', '.join(marks)}", "dim"))


def _show_finding(finding: Finding) -> None:
    where = finding.evidence
    show_quote(place(where.document, where.page, where.section), where.quote)
