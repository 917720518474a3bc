"""From a question to a cited answer."""

from collections.abc import Callable
from dataclasses import replace

from ...core.errors import ProviderError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.documents.catalogue import Filters
from ...providers.gemini.client import is_allowed
from ..retrieval.chains import rank_by_chains
from ..retrieval.index import Index
from ..retrieval.search import checked, open_index
from ..retrieval.seeds import Question
from .chained import by_reading
from .pairs import by_sides
from .yes_or_no import by_yes_or_no
from .composing import disagreements, numbers, replacements
from .evidence import Gathered, gather
from .nested import by_parts
from .quotes import conflicts_with

from .results import NO_ANSWER, Answer, Quote, Step
from .writing import Prose, write

# Tried in order. None passes the question on; an Answer ends the search, even one that declines.
ANSWERERS: tuple[Callable[[Question], Answer | None], ...] = (
    by_sides,
    by_yes_or_no,
    by_parts,
    by_reading,
)
NOT_AGREED = (
    "This is the local answer. Gemini writes them once you have agreed, in `evigraph ingest`, "
    "that this workspace's text goes to Google."
)


def ask(graph: Graph, settings: Settings, question: str, filters: Filters) -> Answer:
    index = open_index(graph, settings, filters)
    whole = Question(index, " ".join(checked(question).replace("’", "'").split()))
    local = replace(answer_locally(whole), question=question)
    if not is_allowed(settings):
        return replace(local, warnings=(*local.warnings, NOT_AGREED)) if settings.uses_gemini else local
    evidence = gather(whole, rank_by_chains(whole), local.path)
    try:
        prose = write(index, whole.text, evidence)
    except ProviderError as error:
        return replace(local, warnings=(f"This is the local answer. {error}",))
    if prose is None:
        return Answer(question, None, NO_ANSWER, method="gemini")
    return _in_prose(index, local, evidence, prose)


def answer_locally(question: Question) -> Answer:
    for answerer in ANSWERERS:
        if answer := answerer(question):
            return answer
    return Answer(question.text, None, NO_ANSWER)


def _in_prose(index: Index, local: Answer, evidence: Gathered, prose: Prose) -> Answer:
    """Code adds the conflicts and replacements, so that no model can smooth them over."""
    quotes = list(dict.fromkeys(quote for _, cited in prose.sentences for quote in cited))
    matter = " ".join([local.question, *(text for text, _ in prose.sentences)])
    conflicts = conflicts_with(index, quotes, matter)
    citations = list(dict.fromkeys([*quotes, *(conflict.other for conflict in conflicts)]))
    sentences = [f"{text.rstrip('.')} {numbers(cited, citations)}." for text, cited in prose.sentences]
    sentences += disagreements(conflicts, citations) + replacements(citations)
    path = _cited_steps(local.path, quotes)
    if not path or path != local.path:
        path = _cited_steps(evidence.paths, quotes)
    text = " ".join(sentences)
    return Answer(local.question, prose.short, text, citations, path, conflicts, "gemini", prose.warnings)


def _cited_steps(steps: list[Step], quotes: list[Quote]) -> list[Step]:
    return [step for step in steps if set(step.quotes) & set(quotes)]
