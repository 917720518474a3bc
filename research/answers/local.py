"""The third step without a model: code works out what it can, and else the best unit is the answer."""

from collections.abc import Callable
from dataclasses import replace

from ..figures.answering import by_figures
from ..paths.answering import by_path
from ..paths.themes import by_themes
from ..retrieval.seeds import Question
from ..tables.answering import by_table
from .comparisons import by_comparison
from .composing import answer_from
from .descriptions import by_description
from .passages import read
from .quotes import quote_of
from .results import NO_ANSWER, Answer, Found
from .runner_up import with_runner_up
from .surveys import by_each_document, outline

CLOSEST = 3


def worked_out(question: Question) -> Answer | None:
    """Answer by the graph, a series or a table. None passes the question on, and an empty answer does not."""
    return by_themes(question) or by_path(question) or by_figures(question) or _first(question, by_table)


def answer_locally(question: Question, topic: str = "", settled: Answer | None = None) -> Answer:
    """Answer without a language model. `settled` is from `worked_out`, and `topic` the conversation's."""
    answer = settled or outline(question) or _first(question, by_each_document, by_comparison, by_description)
    if answer and answer.answer:
        return answer
    text = read(question, topic, hops=answer is None)
    if answer is None and text.found:
        return with_runner_up(question, answer_from(question, text.found), text.readings)
    declined = answer or Answer(
        question.text, None, NO_ANSWER, confidence=round(text.best.confidence, 2) if text.best else 0
    )
    return replace(declined, closest=[quote_of(each.unit) for each in text.readings[:CLOSEST]])


def _first(question: Question, *ways: Callable[[Question], Found | None]) -> Answer | None:
    found = next(filter(None, (way(question) for way in ways)), None)
    return found and answer_from(question, found)
