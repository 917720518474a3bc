"""Keeps those who have left out of the answer to who holds a post now."""

from dataclasses import replace

from ..retrieval.seeds import Question
from .mismatch import MEANINGS, present_post
from .quotes import quote_at
from .results import Found, Quote


def without_leavers(question: Question, found: Found) -> tuple[Found, list[Quote]]:
    """Also the quotes that say they left."""
    if not present_post(question.text):
        return found, []
    left = {name: quotes for name in found.answers if (quotes := _departures(question, found, name))}
    answers = tuple(name for name in found.answers if name not in left)
    steps = tuple(step for step in found.steps if step.end not in left)
    return replace(found, answers=answers, steps=steps), [quotes[0] for quotes in left.values()]


def _departures(question: Question, found: Found, name: str) -> list[Quote]:
    index = question.index
    rows = index.graph.read(
        "answers/departures",
        ids=[id for known in index.names_in(name) for id in known.ids],
        passages=[quote.passage for step in found.steps if step.end == name for quote in step.quotes],
        label=MEANINGS["words"]["leaving"],
        documents=index.documents,
    )
    return [
        quote_at(passage, row["start"], row["end"])
        for row in rows
        for passage in index.passages([row["passage"]])
    ]
