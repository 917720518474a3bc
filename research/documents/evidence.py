"""The second phase: the findings of each document that bear on the instruction."""

from collections import Counter
from dataclasses import dataclass, field, replace

from ...core.extraction import Kind, Tier
from ...core.text import stems
from ...extraction.language.modality import is_forecast, stance_of
from ...graph.database import Row
from ...graph.exploration.evidence import Evidence, evidence_from
from .corpus import Corpus, Document
from .report import Citation

# What a finding's weight is made of.
SALIENCE, WORDS, MEANING, ANSWERS = 1.0, 0.6, 0.5, 1.2
USUAL_SALIENCE, USUAL_COSINE = 0.5, 0.5
# Figures from tables are better read in the exhibits.
WEIGHT_OF_A_ROW = 0.6
# Of two claims' words. Above it, the second says nothing new.
MOST_OVERLAP = 0.6
MOST_OF_A_SECTION = 2
WEIGHT_OF_AN_EARLIER = 0.9
LEAST_SHARE_OF_THE_BEST = 0.45
REASONS = {
    Tier.CONFIRMED: "Stated outright, with data.",
    Tier.STRONG_INDICATOR: "Stated, but without data.",
    Tier.INFERENCE: "A conclusion that the source draws.",
    Tier.SPECULATION: "A forecast or a hedge.",
}


@dataclass(frozen=True)
class Found:
    """A finding for the report. `place` is a `Citation` for what a model read from a picture."""

    id: str | None
    claim: str
    tier: Tier
    place: Evidence | Citation
    reasoning: str
    data: dict[str, str] = field(default_factory=dict)
    salience: float = 1.0
    weight: float = 1.0


def findings_of(corpus: Corpus, document: Document) -> list[Found]:
    """List a document's findings, the weightiest for the instruction first."""
    rows = corpus.graph.read("research/findings", id=document.id, **corpus.vectors)
    found = [_found(corpus, document, row) for row in rows]
    stated = {(row["evidence"]["passage"], row["evidence"]["start"]) for row in rows}
    found += [
        _gathered(corpus, each)
        for each in corpus.answering
        if each.document_id == document.id
        and (each.passage, each.start) not in stated
        and len(stems(each.quote)) > 2
    ]
    return sorted(found, key=lambda each: -each.weight)


def most_telling(findings: list[Found], most: int) -> list[Found]:
    """The first that repeat none before them, spread over the document's sections if it has enough."""
    distinct: list[Found] = []
    for finding in findings[: 10 * most]:
        if not any(_repeats(finding, earlier) for earlier in distinct):
            distinct.append(finding)
    seen: Counter[str | None] = Counter()
    crowding = []
    for finding in distinct:
        crowding.append(seen[finding.place.section] // MOST_OF_A_SECTION)
        seen[finding.place.section] += 1
    ranked = sorted(zip(distinct, crowding, strict=True), key=lambda each: -each[0].weight * 0.85 ** each[1])
    return [finding for finding, _ in ranked[:most]]


def latest_word(corpus: Corpus, found: list[list[Found]]) -> list[Found]:
    """Merge all documents' findings, the weightiest first. In a series of reports, a later one prevails."""
    is_a_series = len(corpus.documents) > 1 and corpus.voice is not None
    kept: list[Found] = []
    for age, own in enumerate(reversed(found)):
        if is_a_series:
            own = [replace(each, weight=each.weight * WEIGHT_OF_AN_EARLIER**age) for each in own]
            own = [each for each in own if not any(_repeats(each, later) for later in kept)]
        kept += own
    kept.sort(key=lambda each: -each.weight)
    return [each for each in kept if each.weight >= LEAST_SHARE_OF_THE_BEST * kept[0].weight]


def say_the_same(a: str, b: str) -> bool:
    own, other = stems(a), stems(b)
    return len(own & other) > MOST_OVERLAP * len(own | other)


def _repeats(finding: Found, other: Found) -> bool:
    return finding.place == other.place or say_the_same(finding.claim, other.claim)


def _chance_of_answering(corpus: Corpus, place: Evidence) -> float:
    chances = [
        each
        for own, each in corpus.answering.items()
        if (own.passage, own.start) == (place.passage, place.start)
    ]
    return max(chances, default=0.0)


def _gathered(corpus: Corpus, place: Evidence) -> Found:
    """Make a finding of a sentence that is none of its document's, but answers the instruction."""
    is_open = stance_of(place.quote, Kind.REFERENCE).is_hedged or is_forecast(place.quote)
    tier = Tier.SPECULATION if is_open else Tier.STRONG_INDICATOR
    weight = SALIENCE * USUAL_SALIENCE + WORDS * corpus.bearing(place.quote) + MEANING * USUAL_COSINE
    weight += ANSWERS * corpus.answering[place]
    return Found(None, place.quote, tier, place, REASONS[tier], salience=USUAL_SALIENCE, weight=weight)


def _found(corpus: Corpus, document: Document, row: Row) -> Found:
    evidence, tier = evidence_from(row["evidence"]), Tier(row["tier"])
    weight = SALIENCE * row["salience"] + WORDS * corpus.bearing(row["claim"]) + MEANING * row["cosine"]
    weight += ANSWERS * _chance_of_answering(corpus, evidence)
    is_prose = evidence.quote.rstrip('”")').endswith(".")
    data = {name: str(value) for name, value in row["data"].items() if value}
    return Found(
        id=row["id"],
        # Among several papers, "the authors" must say whose.
        claim=f"{document.author_year}: {row['claim']}" if document.author_year else row["claim"],
        tier=tier,
        place=evidence,
        reasoning=REASONS[tier],
        data=data if any(map(str.isdigit, data.get("value", ""))) else {},
        salience=row["salience"] * (1 if is_prose else WEIGHT_OF_A_ROW),
        weight=weight * (1 if is_prose else WEIGHT_OF_A_ROW),
    )
