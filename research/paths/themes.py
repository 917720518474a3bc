"""Answers "What are the main themes?" by what the most documents name and measure, with a quote for each."""

import re

from ...core.text import shortened
from ...graph.database import Row
from ..answers.composing import disagreements, numbers
from ..answers.quotes import conflicts_with
from ..answers.results import Answer, Quote
from ..retrieval.index import Index
from ..retrieval.seeds import Question
from .edges import place_in, quote_in
from .wordings import OVERVIEWS

MOST_ENTITIES = 5
MOST_MEASURES = 5
LONGEST_QUOTE_SHOWN = 200


def by_themes(question: Question) -> Answer | None:
    text = question.text.rstrip("?.! ")
    asked = next((each for each in OVERVIEWS if re.fullmatch(each["wording"], text, re.I | re.X)), None)
    if asked is None:
        return None
    index = question.index
    rows = index.graph.read(
        "paths/main_entities", types=asked["types"], documents=index.documents, limit=MOST_ENTITIES
    )
    if asked.get("with_measures"):
        rows += index.graph.read("paths/main_measures", documents=index.documents, limit=MOST_MEASURES)
    themes = _quoted(index, [row for row in rows if row["documents"] > 1] or rows)
    if not themes:
        return None
    conflicts = conflicts_with(index, list(themes), " ".join(quote.quote for quote in themes))
    citations = list(dict.fromkeys([*themes, *(conflict.other for conflict in conflicts)]))
    lines = [
        f"{row['name']}, in {row['documents']} document{'s' * (row['documents'] > 1)}: "
        f"“{shortened(quote.quote, LONGEST_QUOTE_SHOWN)}” {numbers([quote], citations)}"
        for quote, row in themes.items()
    ]
    short = "; ".join(row["name"] for row in themes.values())
    lines = ["What the most documents speak of:", *lines, *disagreements(conflicts, citations)]
    return Answer(question.text, short, "\n".join(lines), citations, conflicts=conflicts)


def _quoted(index: Index, rows: list[Row]) -> dict[Quote, Row]:
    """A quote of its own for each theme."""
    themes: dict[Quote, Row] = {}
    for row in rows:
        places = map(place_in, row["places"])
        quotes = (quote_in(passage, place) for place in places for passage in index.passages([place.passage]))
        if quote := next((quote for quote in quotes if quote not in themes), None):
            themes[quote] = row
    return themes
