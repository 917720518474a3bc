"""From a question to a cited answer."""

from collections.abc import Callable
from dataclasses import replace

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
from .chained import by_reading
from .nested import by_parts
from .pairs import by_sides
from .prose import OnSentence, by_model
from .results import NO_ANSWER, Answer
from .yes_or_no import by_yes_or_no

# Tried in order. None passes the question on; an Answer ends the search, even one that declines.
ANSWERERS: tuple[Callable[[Question], Answer | None], ...] = (
    by_themes,
    by_path,
    by_figures,
    by_sides,
    by_yes_or_no,
    by_parts,
    by_reading,
)
NOT_AGREED = (
    "This is the local answer. Gemini writes them once you have agreed, in `evigraph ingest`, "
    "that this workspace's text goes to Google."
)


def ask(
    graph: Graph, settings: Settings, question: str, filters: Filters, on_sentence: OnSentence | None = None
) -> Answer:
    whole = as_question(open_index(graph, settings, filters), question)
    local = replace(answer_locally(whole), question=question)
    if may_write(settings):
        return by_model(whole, local, on_sentence)
    return replace(local, warnings=(*local.warnings, NOT_AGREED)) if settings.uses_gemini else local


def as_question(index: Index, text: str) -> Question:
    return Question(index, " ".join(checked(text).replace("’", "'").split()))


def answer_locally(question: Question) -> Answer:
    for answerer in ANSWERERS:
        if answer := answerer(question):
            return answer
    return Answer(question.text, None, NO_ANSWER)
