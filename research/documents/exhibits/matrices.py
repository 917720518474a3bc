"""The exhibits that are review matrices: papers, competitors, risks and requirements."""

import re
from collections import Counter
from dataclasses import replace

from ....core.errors import UsageError
from ....core.extraction import Kind
from ....core.text import stems
from ....extraction.language.modality import stance_of
from ....graph.documents.catalogue import Filters
from ...answers.quotes import evidence_of
from ...answers.results import Quote
from ...matrix.building import Built, Plan, build
from ...matrix.columns import load_template
from ...matrix.results import NOT_FOUND, Cell
from ...retrieval.seeds import share
from ..corpus import Corpus, Document
from ..report import Exhibit, Statement

NOTE = "In the sources' own words."
MEANING_OF_MET = "Met means that a document says so. Beside an unaddressed one may stand the nearest quote."
FLAGS_OF_A_KIND = 2
MOST_LISTED = 6
STATED, POSSIBLE = "Stated", "Possible"
STATUSES = {False: "Unmet", True: "Met", None: "Unaddressed"}  # by a cell's value, the gravest first


def papers(corpus: Corpus) -> list[Exhibit]:
    documents = [each for each in corpus.documents if each.source.kind == Kind.PAPER]
    if not documents:
        return []
    matrix = _built(corpus, "papers", documents).matrix
    by_paper = {row[0].document_id: row for row in matrix.rows}
    rows = [
        [
            Statement(paper.author_year or paper.source.title),
            *(_quoted(corpus, cell) for cell in by_paper[paper.id]),
        ]
        for paper in corpus.documents
        if paper.id in by_paper
    ]
    columns = ["Paper", *(column[0].column for column in matrix.columns)]
    headlines = [_headline(label.text, method) for label, method, *_ in rows if method.citations]
    return [Exhibit("papers", "Methods, data sets and results", columns, rows, NOTE, headlines=headlines)]


def positioning(corpus: Corpus) -> list[Exhibit]:
    """Set the organisations that the documents speak for side by side, or else the documents."""
    side_of = {each.id: each.owner or each.source.title for each in corpus.documents}
    sides = list(dict.fromkeys(side_of.values()))
    if len(sides) < 2:
        return []
    rows = []
    for column in _built(corpus, "competitors", corpus.documents).matrix.columns:
        best = {side_of[cell.document_id]: cell for cell in reversed(_found(column))}
        cells = [_quoted(corpus, best.get(side)) for side in sides]
        rows += [[Statement(column[0].column), *cells]] if best else []
    first = zip(sides, rows[0][1:] if rows else (), strict=False)
    headlines = [_headline(side, cell) for side, cell in first if cell.citations]
    return [Exhibit("positioning", "Positioning", ["", *sides], rows, NOTE, headlines=headlines)]


def risks(corpus: Corpus) -> list[Exhibit]:
    columns = _built(corpus, "due-diligence", corpus.documents).matrix.columns
    rows = [
        [Statement(cell.column), Statement(_standing(corpus, cell)), _quoted(corpus, cell)]
        for column in columns
        for cell in list({each.citations[0].quote: each for each in _found(column)}.values())[
            :FLAGS_OF_A_KIND
        ]
    ]
    rows.sort(key=lambda row: row[1].text != STATED)
    stated = {risk.text.lower(): quote for risk, standing, quote in reversed(rows) if standing.text == STATED}
    silent = "; ".join(column[0].column.lower() for column in columns if not _found(column))
    exhibit = Exhibit(
        kind="risks",
        title="Risk flags",
        columns=["Risk", "Standing", "What the source says"],
        rows=rows,
        note="A stated risk has happened or is agreed; a possible one is hedged."
        + (f" Nothing was found under: {silent}." if silent else ""),
        headlines=[_headline(f"Flagged under {risk}", quote) for risk, quote in list(stated.items())[-1:]],
        advice=[
            Statement(f"Follow up the flag under {risk}.", quote.citations) for risk, quote in stated.items()
        ],
    )
    return [exhibit]


def requirements(corpus: Corpus) -> list[Exhibit]:
    """Set each requirement of the regulation against all the other documents."""
    try:
        built = _built(corpus, "requirements", corpus.documents, _named_regulation(corpus))
    except UsageError:  # it has no requirements
        return []
    rows = [
        _requirement(corpus, asked, column)
        for asked, column in zip(built.requirements, built.matrix.columns, strict=False)
    ]
    if not rows:
        return []
    title, counts = corpus.named(built.regulation[0].id).source.title, Counter(row[1].text for row in rows)
    tally = ", ".join(f"{counts[status]} {status.lower()}" for status in ("Met", "Unmet", "Unaddressed"))
    unmet = [
        Statement(f"Unmet: “{asked.text}”", asked.citations + said.citations)
        for asked, status, said in rows
        if status.text == "Unmet"
    ]
    silent = [asked for asked, status, _ in rows if status.text == "Unaddressed"]
    exhibit = Exhibit(
        kind="requirements",
        title=f"Requirements of {title}",
        columns=["Requirement", "Status", "Evidence"],
        rows=rows,
        note=" ".join([MEANING_OF_MET, *built.matrix.warnings]),
        headlines=[Statement(f"Of {len(rows)} requirements of {title}: {tally}."), *unmet][:MOST_LISTED],
        questions=[Statement(f"Is this met? “{each.text}”", each.citations) for each in silent[:MOST_LISTED]],
    )
    return [exhibit]


def _built(corpus: Corpus, template: str, documents: list[Document], regulation: str | None = None) -> Built:
    """Build a matrix with the local models, since a research has its own budget for a language model."""
    plan = Plan(load_template(template), Filters([each.id for each in documents]), regulation)
    return build(corpus.graph, corpus.settings.model_copy(update={"extractor": "local"}), plan)


def _named_regulation(corpus: Corpus) -> str | None:
    """The document whose title the instruction names after "with" or "against"."""
    _, *measured_by = re.split(r"\b(?:with|against|meets?)\b", corpus.brief.instruction, maxsplit=1)
    named = stems(" ".join(measured_by))
    shares = {each.id: share(stems(each.source.title), named) for each in corpus.documents}
    return max(shares, key=shares.__getitem__) if any(shares.values()) else None


def _requirement(corpus: Corpus, asked: Quote, column: list[Cell]) -> list[Statement]:
    gravest = min(column, key=lambda cell: (list(STATUSES).index(_is_met(cell)), -cell.confidence))
    said = _quoted(corpus, gravest) if gravest.citations else Statement("")
    evidence = evidence_of(asked, corpus.graph.workspace)
    return [corpus.citations.quoting(evidence), Statement(STATUSES[_is_met(gravest)]), said]


def _is_met(cell: Cell) -> bool | None:
    return cell.value if isinstance(cell.value, bool) else None


def _found(column: list[Cell]) -> list[Cell]:
    """The cells that quote something other than a "no", the surest first."""
    found = [cell for cell in column if cell.citations and cell.value is not False]
    return sorted(found, key=lambda cell: -cell.confidence)


def _standing(corpus: Corpus, cell: Cell) -> str:
    kind = Kind(corpus.named(cell.document_id).source.kind)
    return POSSIBLE if stance_of(cell.citations[0].quote, kind).is_hedged else STATED


def _quoted(corpus: Corpus, cell: Cell | None) -> Statement:
    quotes = [evidence_of(each, corpus.graph.workspace) for each in (cell.citations if cell else ())]
    held = next(filter(corpus.holds, quotes), None)  # an amendment may lie outside the research
    return corpus.citations.quoting(held) if held else Statement(f"{NOT_FOUND}.")


def _headline(label: str, quoted: Statement) -> Statement:
    return replace(quoted, text=f"{label}: “{quoted.text}”")
