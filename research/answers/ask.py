"""From a question to a cited answer, in four steps: scope, gather, answer and verify."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...core.errors import ProviderError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.documents.catalogue import Filters
from ...graph.workspaces import unfinished_documents
from ...providers.llm.access import may_write
from ..retrieval.index import Index
from ..retrieval.search import checked, open_index
from ..retrieval.seeds import Question
from .conversation import Turn, standing_alone, topic_of
from .local import answer_locally, worked_out
from .prose import OnSentence, by_model, instead_of_model
from .results import Answer
from .wording import CUES

MOST_PARTS = 3
NOT_AGREED = (
    "This is the local answer. Gemini writes them once you have agreed, in `evigraph ingest`, "
    "that this workspace's text goes to Google."
)
_MARKER = re.compile(r"\[(\d+)\]")


def ask(
    graph: Graph,
    settings: Settings,
    text: str,
    filters: Filters,
    history: Sequence[Turn] = (),
    on_sentence: OnSentence | None = None,
) -> Answer:
    unfinished = unfinished_documents(graph)
    index = open_index(graph, settings, filters, question=text)
    answer = _answer(as_question(index, text, history), history, on_sentence)
    return replace(answer, question=text, warnings=(*answer.warnings, *filter(None, [unfinished])))


def _answer(question: Question, history: Sequence[Turn], on_sentence: OnSentence | None) -> Answer:
    settings, settled = question.index.settings, worked_out(question)
    if not may_write(settings):
        local = _in_parts(question, history, settled)
        return replace(local, warnings=(NOT_AGREED,) if settings.uses_gemini else ())
    try:
        return by_model(question, history, settled, on_sentence)
    except ProviderError as error:
        return instead_of_model(_in_parts(question, history, settled), error)


def ask_locally(index: Index, text: str) -> Answer:
    question = as_question(index, text)
    return _in_parts(question, (), worked_out(question))


def as_question(index: Index, text: str, history: Sequence[Turn] = ()) -> Question:
    plain = " ".join(checked(text).replace("’", "'").split())
    return Question(index, standing_alone(index, plain, history))


def _in_parts(question: Question, history: Sequence[Turn], settled: Answer | None) -> Answer:
    """Answer a question in two parts, each as a follow-up to the one before."""
    first, *others = CUES["versus"].split(question.text)
    parts = [*CUES["second_part"].split(first), *(f"and {each}" for each in others)]
    if settled or not 1 < len(parts) <= MOST_PARTS or not CUES.has("question_word", parts[0]):
        return answer_locally(question, topic_of(history), settled)
    turns, answers = list(history), []
    for part in parts:
        asked = as_question(question.index, f"{part.rstrip('?')}?", turns if answers else ())
        answers.append(answer_locally(asked, topic_of(turns), worked_out(asked)))
        turns.append(Turn(asked.text, answers[-1].answer))
    if not any(each.answer for each in answers):
        return answer_locally(question, topic_of(history))
    return _joined(sorted(answers, key=lambda each: each.answer is None))


def _joined(answers: list[Answer]) -> Answer:
    citations = list(dict.fromkeys(quote for each in answers for quote in each.citations))

    def renumbered(part: Answer) -> str:
        numbers = {str(own): citations.index(quote) + 1 for own, quote in enumerate(part.citations, start=1)}
        text = _MARKER.sub(lambda marker: f"[{numbers.get(marker[1], marker[1])}]", part.text)
        return text if part.answer else f"I didn't find the answer to “{part.question}”"

    return replace(
        answers[0],
        answer="; ".join(dict.fromkeys(each.answer for each in answers if each.answer)),
        text="\n".join(dict.fromkeys(map(renumbered, answers))),
        citations=citations,
        path=[step for each in answers for step in each.path],
        conflicts=list(dict.fromkeys(conflict for each in answers for conflict in each.conflicts)),
        confidence=min(each.confidence for each in answers if each.answer),
    )
