"""Answers with several rows of a table, where the question fits them all alike."""

from ..retrieval.seeds import Question
from ..retrieval.units import Unit, is_row, units_of
from .quotes import quote_of
from .results import Found, Step

MOST_ROWS = 30


def rows_alike(question: Question, best: Unit, confidence: float) -> Found | None:
    """Find every row with the best one's words, as for "Who is on the board?". One would pass for all."""
    if not is_row(best.text):
        return None
    index, passage = question.index, best.passage
    beside = index.passages(
        row["id"] for row in index.graph.read("answers/neighbours", passages=[passage.id])
    )
    table = sorted(
        {passage, *(each for each in beside if each.headings == passage.headings)},
        key=lambda each: each.position,
    )
    wanted, header = question.stems & best.stems, best.text.partition(": ")[0]
    rows = [
        unit
        for each in table
        for unit in units_of(each)
        if unit.text.startswith(f"{header}: ") and wanted <= unit.stems and unit.lead_in in ("", best.lead_in)
    ]
    if not 1 < len(rows) <= MOST_ROWS:
        return None
    labels = [unit.text.removeprefix(f"{header}: ").partition("; ")[0] for unit in rows]
    steps = tuple(
        Step(passage.section or passage.title, header.lower(), label, (quote_of(unit),))
        for label, unit in zip(labels, rows, strict=True)
    )
    return Found(tuple(dict.fromkeys(labels)), steps, confidence=confidence)
