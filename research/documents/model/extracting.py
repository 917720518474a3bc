"""The fast model maps a document, and finds its evidence. A quote counts only where code finds it."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from ....core.extraction import Tier
from ....extraction.claims.vetting import Grounds, Standing
from ....graph.exploration.evidence import Evidence
from ..brief import Scope
from ..corpus import Corpus, Document
from ..evidence import Found
from ..report import Citation
from .placing import place
from .reading import Reader


class Quoted(BaseModel):
    text: str
    quote: str


class DocumentMap(BaseModel):
    summary: list[Quoted]
    methodology: list[Quoted]
    figure_count: int


class Datum(BaseModel):
    label: str
    value: str


class ReadFinding(BaseModel):
    quote: str | None
    page: int | None
    element: str | None
    data: list[Datum]
    reasoning: str
    claim: str
    tier: Literal["CONFIRMED", "STRONG_INDICATOR", "INFERENCE", "SPECULATION"]


class ReadEvidence(BaseModel):
    findings: list[ReadFinding]


@dataclass(frozen=True)
class Outline:
    summary: list[tuple[str, Evidence]] = field(default_factory=list)
    methodology: list[tuple[str, Evidence]] = field(default_factory=list)
    figures: int = 0


def outline(corpus: Corpus, document: Document, reader: Reader) -> Outline:
    def placed(sentences: list[Quoted]) -> list[tuple[str, Evidence]]:
        found = [(each.text, place(corpus, document, each.quote, None)) for each in sentences]
        return [
            (text, quote)
            for text, quote in found
            if quote and _is_supported(corpus, text, _grounds(document, quote))
        ]

    scope = corpus.brief.scope
    asked = {"sentences": 4 if scope.includes(Scope.DEEP) else 2, "methodology": scope is Scope.COMPREHENSIVE}
    maps = reader.ask("map", DocumentMap, asked, "low")
    return Outline(
        summary=placed([each for part in maps for each in part.summary])[: asked["sentences"]],
        methodology=placed([each for part in maps for each in part.methodology])
        if asked["methodology"]
        else [],
        figures=max(0, sum(part.figure_count for part in maps)) if reader.pages else 0,
    )


def evidence(
    corpus: Corpus, document: Document, reader: Reader, known: list[Found]
) -> tuple[list[Found], int]:
    """The findings, and how many were dropped. One that the graph has among `known` keeps its id."""
    asked = {"instruction": corpus.brief.instruction, "most": corpus.brief.scope.findings_a_document}
    read = [each for part in reader.ask("evidence", ReadEvidence, asked, "high") for each in part.findings]
    if corpus.brief.scope.includes(Scope.DEEP):
        again = asked | {"already_found": [each.claim for each in read]}
        read += [
            each for part in reader.ask("evidence", ReadEvidence, again, "high") for each in part.findings
        ]
    verified = [_verified(corpus, document, reader, each, known) for each in read]
    return list({each.claim: each for each in verified if each}.values()), verified.count(None)


def _verified(
    corpus: Corpus, document: Document, reader: Reader, read: ReadFinding, known: list[Found]
) -> Found | None:
    data = {each.label: each.value for each in read.data}
    if not read.quote:
        if not (read.element and read.page and 1 <= read.page <= reader.pages):
            return None
        picture = Citation(document.name, document.id, read.page, None, read.element, None, model_read=True)
        # No code can check what was read from a chart, so it is never taken as confirmed.
        tier = Tier.STRONG_INDICATOR if read.tier == Tier.CONFIRMED else Tier(read.tier)
        return Found(None, read.claim, tier, picture, read.reasoning, data)
    quote = place(corpus, document, read.quote, read.page)
    if quote is None:
        return None
    grounds = _grounds(document, quote)
    return Found(
        id=next((each.id for each in known if _overlap(each.place, quote)), None),
        claim=read.claim if _is_supported(corpus, read.claim, grounds) else quote.quote,
        tier=Tier(read.tier),
        place=quote,
        reasoning=""
        if grounds.inventions(read.reasoning[:1].lower() + read.reasoning[1:])
        else read.reasoning,
        data={label: value for label, value in data.items() if not grounds.inventions(value)},
    )


def _is_supported(corpus: Corpus, text: str, grounds: Grounds) -> bool:
    return grounds.vet(text, corpus.settings) is Standing.SUPPORTED


def _grounds(document: Document, quote: Evidence) -> Grounds:
    source = document.source
    return Grounds(
        [quote.quote], [quote.section, source.title, document.owner, str(source.date), *source.authors]
    )


def _overlap(a: Evidence | Citation, b: Evidence) -> bool:
    return isinstance(a, Evidence) and a.passage == b.passage and a.start < b.end and b.start < a.end
