"""Lays out a report on documents."""

from collections.abc import Iterator

from ...core.extraction import Tier
from ...core.text import capitalised
from ..rendering.outline import Footnote, Item, Outline, Section, Statement, as_items, list_section
from .brief import Scope
from .report import Citation, Contradiction, Exhibit, ReportedFinding, ResearchReport, Source

TIERS = {
    Tier.CONFIRMED: "Confirmed: stated outright, with data",
    Tier.STRONG_INDICATOR: "Strongly indicated",
    Tier.INFERENCE: "Inferred",
    Tier.SPECULATION: "Speculation: forecasts and hedges",
    Tier.UNKNOWN: "Unknown",
}


def report_outline(report: ResearchReport) -> Outline:
    citations = [Footnote(where(each, report), each.quote) for each in report.citations]
    return Outline(report.instruction, subtitle(report), sections(report), citations)


def sections(report: ResearchReport) -> list[Section]:
    inventories = [each for each in report.exhibits if each.kind == "inventory"]
    return [
        *_listed("Summary", report.summary),
        _sources(report.sources),
        *(_exhibit(each) for each in report.exhibits if each not in inventories),
        *_contradictions(report),
        *_findings(report.findings),
        *_listed("Agreements", report.agreements),
        *_listed("Extensions", report.extensions),
        *_listed("Qualifications", report.qualifications),
        *list_section("Evidence chains", [Item(first, as_items(rest)) for first, *rest in report.chains]),
        *_listed("Themes", report.themes),
        *_listed("Critique of the methods", report.critique),
        *_listed("Open questions", report.open_questions),
        *_listed("Recommendations", report.recommendations),
        *list_section(
            "The sources in brief", [_map(each) for each in report.sources if each.summary or each.sections]
        ),
        *map(_exhibit, inventories),
        *_listed("Notes", [Statement(note) for note in report.notes]),
    ]


def citations_in_order(report: ResearchReport) -> list[int]:
    """The numbers of the citations, in the order in which a reader meets them."""
    statements = []
    for section in sections(report):
        statements += [cell for row in section.rows for cell in row]
        statements += [each.statement for item in section.items for each in (item, *item.details)]
    return list(dict.fromkeys(number for statement in statements for number in statement.citations))


def where(citation: Citation, report: ResearchReport) -> str:
    page = f"page {citation.page}" if citation.page else None
    place = ", ".join(filter(None, [citation.document, page, citation.section, citation.element]))
    is_removed = any(each.is_removed and each.document_id == citation.document_id for each in report.sources)
    remarks = ["read by a model"] * citation.model_read + ["no longer in the workspace"] * is_removed
    remarks += ["withdrawn"] * citation.is_withdrawn
    return f"{place} ({'; '.join(remarks)})" if remarks else place


def subtitle(report: ResearchReport) -> str:
    by = "from the graph, without a language model" if report.method == "local" else "with a language model"
    count = f"{len(report.sources)} source{'s' * (len(report.sources) > 1)}"
    since = " A source has been withdrawn since: see the notes." * any(
        each.is_withdrawn for each in report.sources
    )
    return f"A {report.scope} research on {count}, written {by}.{since}"


def _listed(title: str, statements: list[Statement]) -> list[Section]:
    return list_section(title, as_items(statements))


def _sources(sources: list[Source]) -> Section:
    def cells(source: Source) -> list[object]:
        name = source.document + " (no longer in the workspace)" * source.is_removed
        return [name, source.title, source.date, source.kind, source.pages, source.tables, source.figures]

    rows = [[Statement("" if cell is None else str(cell)) for cell in cells(each)] for each in sources]
    return Section(
        "Sources", columns=["Source", "Title", "Date", "Kind", "Pages", "Tables", "Figures"], rows=rows
    )


def _map(source: Source) -> Item:
    by = f", by {', '.join(source.authors)}" if source.authors else ""
    details = [
        *source.summary,
        *(Statement(f"Method: {each.text}", each.citations) for each in source.methodology),
    ]
    details += [Statement(f"Main sections: {'; '.join(source.sections)}.")] if source.sections else []
    return Item(Statement(f"{source.document}: {source.title}{by}"), as_items(details))


def _exhibit(exhibit: Exhibit) -> Section:
    return Section(
        exhibit.title, charts=exhibit.charts, columns=exhibit.columns, rows=exhibit.rows, note=exhibit.note
    )


def _contradictions(report: ResearchReport) -> list[Section]:
    def item(each: Contradiction) -> Item:
        heading = f"{capitalised(each.explanation)}{' (a change)' * each.is_change}"
        return Item(
            Statement(heading), as_items([*each.sides, *each.closer_look, Statement(each.implication)])
        )

    if report.scope == Scope.QUICK:
        return []
    items = [item(each) for each in report.contradictions]
    return [Section("Contradictions", items=items, note="" if items else "None was found.")]


def _findings(findings: list[ReportedFinding]) -> Iterator[Section]:
    yield Section("Findings", note="" if findings else "None was found.")
    for tier, title in TIERS.items():
        own = [each for each in findings if each.tier is tier]
        # A reason that all share says no more than the heading does.
        has_reasons = len({each.reasoning for each in own}) > 1 or tier is Tier.UNKNOWN
        yield from list_section(title, [_finding(each, has_reasons) for each in own], level=3)


def _finding(finding: ReportedFinding, with_reason: bool) -> Item:
    details = [Statement(finding.reasoning)] if with_reason and finding.reasoning else []
    is_in_the_claim = "value" in finding.data and finding.data["value"] in finding.claim
    if finding.data and not is_in_the_claim:
        details.append(Statement("; ".join(f"{name}: {value}" for name, value in finding.data.items())))
    details += [Statement("Supported by", finding.supporting)] if finding.supporting else []
    details += [Statement("Contradicted by", finding.contradicting)] if finding.contradicting else []
    return Item(Statement(finding.claim, finding.citations), as_items(details))
