"""The second phase: the findings of each document that bear on the instruction."""

from collections import Counter
from dataclasses import dataclass, field

from ...core.extraction import Tier
from ...core.text import stems
from ...graph.database import Row
from ...graph.exploration.evidence import Evidence, evidence_from
from .corpus import Corpus, Document
from .report import Citation

# What a finding's weight is made of.
SALIENCE, WORDS, MEANING = 1.0, 0.6, 0.5
# Figures from tables are better read in the exhibits.
WEIGHT_OF_A_ROW = 0.6
# Of two claims' words. Above it, the second says nothing new.
MOST_OVERLAP = 0.6
MOST_OF_A_SECTION = 2
REASONS = {
    Tier.CONFIRMED: "Stated outright, with data.",
    Tier.STRONG_INDICATOR: "Stated, but without data.",
    Tier.INFERENCE: "A conclusion that the source draws.",
    Tier.SPECULATION: "A forecast or a hedge.",
}


@dataclass(frozen=True)
class Found:
    """`place` is a `Citation` for what a model read from a picture."""

    id: str | None
    claim: str
    tier: Tier
    place: Evidence | Citation
    reasoning: str
    data: dict[str, str] = field(default_factory=dict)
    salience: float = 1.0
    weight: float = 1.0


def findings_of(corpus: Corpus, document: Document) -> list[Found]:
    """All of them, the weightiest for the instruction first."""
    rows = corpus.graph.read("research/findings", id=document.id, vector=corpus.vector)
    return sorted((_found(corpus, row) for row in rows), key=lambda each: -each.weight)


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


def _repeats(finding: Found, earlier: Found) -> bool:
    own, other = stems(finding.claim), stems(earlier.claim)
    return finding.place == earlier.place or len(own & other) > MOST_OVERLAP * len(own | other)


def _found(corpus: Corpus, row: Row) -> Found:
    evidence, tier = evidence_from(row["evidence"]), Tier(row["tier"])
    weight = SALIENCE * row["salience"] + WORDS * corpus.bearing(row["claim"]) + MEANING * row["cosine"]
    is_prose = evidence.quote.rstrip('”")').endswith(".")
    data = {name: str(value) for name, value in row["data"].items() if value}
    return Found(
        id=row["id"],
        claim=row["claim"],
        tier=tier,
        place=evidence,
        reasoning=REASONS[tier],
        data=data if "value" in data else {},
        salience=row["salience"] * (1 if is_prose else WEIGHT_OF_A_ROW),
        weight=weight * (1 if is_prose else WEIGHT_OF_A_ROW),
    )
