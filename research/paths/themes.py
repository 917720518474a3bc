"""Answers "What are the main themes?" by the topics, and "Who are the main people?" by salience."""

import re
from typing import TYPE_CHECKING

from ...core.text import shortened, stems
from ...graph.database import Row
from ..answers.composing import disagreements, numbers
from ..answers.quotes import conflicts_with, quote_of
from ..answers.results import Answer, Quote
from ..retrieval.index import Index
from ..retrieval.seeds import Question, fused
from ..retrieval.units import Unit, units_of
from .edges import place_in, quote_in
from .wordings import OVERVIEWS

if TYPE_CHECKING:
    from ...graph.topics.listing import Topic

FEWEST_DOCUMENTS = 4
PASSAGES_READ = 4
MOST_ENTITIES = 5
MOST_MEASURES = 5
LONGEST_QUOTE_SHOWN = 200


def by_themes(question: Question) -> Answer | None:
    text = question.text.rstrip("?.! ")
    asked = next((each for each in OVERVIEWS if re.fullmatch(each["wording"], text, re.I | re.X)), None)
    if asked is None:
        return None
    index = question.index
    if asked.get("by_topics") and (answer := _by_topics(question)):
        return answer
    rows = index.graph.read(
        "paths/main_entities", types=asked["types"], documents=index.documents, limit=MOST_ENTITIES
    )
    if asked.get("by_topics"):
        rows += index.graph.read("paths/main_measures", documents=index.documents, limit=MOST_MEASURES)
    themes = _quoted(index, [row for row in rows if row["documents"] > 1] or rows)
    if not themes:
        return None
    return _answer(question, "What the most documents speak of:", themes)


def _by_topics(question: Question) -> Answer | None:
    """Answer with the topics. None if the documents are too few, or an earlier day is asked for."""
    index = question.index
    from ...graph.topics.listing import list_topics  # slow to import, and few questions need it

    topics = [] if index.as_of else list_topics(index.graph, index.documents)
    total = sum(len(topic.documents) for topic in topics)
    if total < FEWEST_DOCUMENTS or len(topics) < 2:
        return None
    themes = {
        quote_of(unit): {"name": topic.name, "documents": len(topic.documents)}
        for topic in topics
        if (unit := _typical_unit(index, topic))
    }
    return _answer(question, f"The {total:,} documents fall into {len(topics)} topics:", themes)


def _typical_unit(index: Index, topic: "Topic") -> Unit | None:
    """Choose a topic's quote: in its most typical document, the earliest prose with most of its words."""
    within = index.within([topic.documents[0].id])
    passages = within.passages(list(fused(within, topic.name))[:PASSAGES_READ])
    named, wanted = stems(topic.name), stems(" ".join(topic.keywords))

    def fit(unit: Unit) -> tuple[bool, int]:
        shown = stems(shortened(unit.text, LONGEST_QUOTE_SHOWN))
        return unit.text.endswith("."), 2 * len(named & shown) + len(wanted & shown)

    return max((unit for passage in passages for unit in units_of(passage)), key=fit, default=None)


def _answer(question: Question, opening: str, themes: dict[Quote, Row]) -> Answer:
    conflicts = conflicts_with(question.index, list(themes), " ".join(quote.quote for quote in themes))
    citations = list(dict.fromkeys([*themes, *(conflict.other for conflict in conflicts)]))
    lines = [
        f"{row['name']}, in {row['documents']} document{'s' * (row['documents'] > 1)}: "
        f"“{shortened(quote.quote, LONGEST_QUOTE_SHOWN)}” {numbers([quote], citations)}"
        for quote, row in themes.items()
    ]
    short = "; ".join(row["name"] for row in themes.values())
    lines = [opening, *lines, *disagreements(conflicts, citations)]
    return Answer(question.text, short, "\n".join(lines), citations, conflicts=conflicts)


def _quoted(index: Index, rows: list[Row]) -> dict[Quote, Row]:
    """Give each theme a quote of its own."""
    themes: dict[Quote, Row] = {}
    for row in rows:
        places = map(place_in, row["places"])
        quotes = (quote_in(passage, place) for place in places for passage in index.passages([place.passage]))
        if quote := next((quote for quote in quotes if quote not in themes), None):
            themes[quote] = row
    return themes
