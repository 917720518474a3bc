"""The check behind the promise of evidence: what has no verbatim quote does not reach the graph."""

from dataclasses import replace

from ..core.extraction import Citation, Extraction


def verified(extraction: Extraction) -> Extraction:
    """Drop and count each quote that does not stand at its offsets, and whatever rested on it alone."""

    def stands(citation: Citation) -> bool:
        if not (citation.quote and 0 <= citation.passage < len(extraction.passages) and citation.start >= 0):
            return False
        text = extraction.passages[citation.passage].text
        return citation.end - citation.start == len(citation.quote) and text.startswith(
            citation.quote, citation.start
        )

    cited = [finding.citation for finding in extraction.findings]
    cited += [citation for statement in extraction.statements for citation in statement.citations]
    cited += [provision.citation for provision in extraction.provisions]
    unplaced = {provision.name: None for provision in extraction.provisions if not stands(provision.citation)}
    statements = [
        replace(statement, citations=tuple(filter(stands, statement.citations)))
        for statement in extraction.statements
    ]
    return replace(
        extraction,
        statements=tuple(statement for statement in statements if statement.citations),
        contract=extraction.contract and replace(extraction.contract, **unplaced),
        provisions=tuple(provision for provision in extraction.provisions if provision.name not in unplaced),
        findings=tuple(finding for finding in extraction.findings if stands(finding.citation)),
        dropped_quotes=extraction.dropped_quotes + sum(not stands(citation) for citation in cited),
    )
