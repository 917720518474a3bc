"""From a question to a cited answer."""

from collections.abc import Callable
from dataclasses import replace

from ...core.errors import ProviderError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.documents.catalogue import Filters
from ...providers.gemini.client import may_write
from ..figures.answering import by_figures
from ..paths.answering import by_path
from ..paths.themes import by_themes
from ..retrieval.index import Index
from ..retrieval.search import checked, open_index
from ..retrieval.seeds import Question
from .cells import by_cells
from .chained import by_reading
from .nested import by_parts
from .pairs import by_sides
from .prose import OnSentence, by_model, instead_of_model
from .results import NO_ANSWER, Answer
from .yes_or_no import by_yes_or_no

Answerer = Callable[[Question], Answer | None]
# Tried in order. None passes the question on; an Answer ends the search, even one that declines.
FROM_THE_GRAPH: tuple[Answerer, ...] = (by_themes, by_path, by_figures)
FROM_PASSAGES: tuple[Answerer, ...] = (by_sides, by_yes_or_no, by_cells, by_parts, by_reading)
NOT_AGREED = (
    "This is the local answer. Gemini writes them once you have agreed, in `evigraph ingest`, "
    "that this workspace's text goes to Google."
)


def ask(
    graph: Graph, settings: Settings, question: str, filters: Filters, on_sentence: OnSentence | None = None
) -> Answer:
    whole = as_question(open_index(graph, settings, filters), question)
    if may_write(settings):
        return replace(_written(whole, on_sentence), question=question)
    local = replace(answer_locally(whole), question=question)
    return replace(local, warnings=(*local.warnings, NOT_AGREED)) if settings.uses_gemini else local


def as_question(index: Index, text: str) -> Question:
    return Question(index, " ".join(checked(text).replace("’", "'").split()))


def answer_locally(question: Question) -> Answer:
    return _first(question, FROM_THE_GRAPH) or _read(question)


def _written(question: Question, on_sentence: OnSentence | None) -> Answer:
    """The model is given what the graph has settled. The local reader runs only if the model fails."""
    settled = _first(question, FROM_THE_GRAPH)
    try:
        return by_model(question, settled, on_sentence)
    except ProviderError as error:
        return instead_of_model(settled or _read(question), error)


def _read(question: Question) -> Answer:
    return _first(question, FROM_PASSAGES) or Answer(question.text, None, NO_ANSWER)


def _first(question: Question, answerers: tuple[Answerer, ...]) -> Answer | None:
    return next(filter(None, (answerer(question) for answerer in answerers)), None)
