"""From a question to a cited answer. A question that holds another is answered from the inside out."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.errors import ProviderError
from ...core.settings import Settings
from ...core.text import stems
from ...graph.database import Graph
from ...graph.documents.catalogue import Filters
from ...providers.gemini.client import is_allowed
from ..retrieval.chains import rank_by_chains, rank_seeds
from ..retrieval.index import Index
from ..retrieval.search import checked, open_index
from ..retrieval.seeds import Question
from .evidence import Gathered, gather
from .posts import by_post
from .quotes import conflicts_with
from .reading import read
from .relationships import asked_relationship, follow
from .results import NO_ANSWER, Answer, Conflict, Found, Quote, Step
from .writing import Prose, write

NOT_AGREED = (
    "This is the local answer. Gemini writes them once you have agreed, in `evigraph ingest`, "
    "that this workspace's text goes to Google."
)
MOST_HOPS = 4
MOST_BRANCHES = 3
LONGEST_QUESTION_TO_SPLIT = 300
# "the supplier for the pilot " and "'s supplier": what turns a name into a description of something else.
_ROLE_BEFORE = re.compile(
    r"\b[Tt]he (?:(?!the |of )[a-z-]+ ){1,2}(?:of|for|on|behind) (?:the )?(?:[a-z]+ )?[\"“]?$"
)
_ROLE_AFTER = re.compile(r"\.?'s (?:(?:main|chief|lead|line|parent|project) )?[a-z-]+")
_QUALIFIER = re.compile(r"[\"”]?(?: \([^()]*\))?")


def ask(graph: Graph, settings: Settings, question: str, filters: Filters) -> Answer:
    index = open_index(graph, settings, filters)
    text = " ".join(checked(question).replace("’", "'").split())
    found = _by_structure(index, text, MOST_HOPS)
    may_send = is_allowed(settings)
    whole = Question(index, text)
    ranked = rank_by_chains(whole) if found is None or may_send else []
    found = found or read(whole, ranked)
    local = _answer(index, question, found) if found and found.answers else Answer(question, None, NO_ANSWER)
    if not may_send:
        return replace(local, warnings=(NOT_AGREED,)) if settings.uses_gemini else local
    evidence = gather(whole, ranked, local.path)
    try:
        prose = write(index, text, evidence)
    except ProviderError as error:
        return replace(local, warnings=(f"This is the local answer. {error}",))
    if prose is None:
        return Answer(question, None, NO_ANSWER, method="gemini")
    return _in_prose(index, local, evidence, prose)


def _by_structure(index: Index, question: str, hops: int) -> Found | None:
    if len(question) > LONGEST_QUESTION_TO_SPLIT:
        return None
    asked = asked_relationship(question)
    if asked and (found := follow(index, *asked)):
        return found
    if found := by_post(index, question):
        return found
    if hops == 1:
        return None
    for phrase in dict.fromkeys(_inner_phrases(index, question, asked[1] if asked else "")):
        asks_for_more = stems(question.replace(phrase, " "))
        if asks_for_more and (found := _inside_out(index, question, phrase, hops)):
            return found
    return None


def _inner_phrases(index: Index, question: str, thing: str) -> Iterator[str]:
    """Descriptions that stand for something unnamed: "the supplier for Project X", "Ortiz's manager"."""
    for name in index.names_in(question):
        start, end = name.start, name.end - 2 * question[: name.end].endswith("'s")
        if qualifier := _QUALIFIER.match(question, end):
            end = qualifier.end()
        if role := _ROLE_AFTER.match(question, end):
            yield question[start : role.end()]
        elif role := _ROLE_BEFORE.search(question[:start]):
            yield question[role.start() : end]
    if re.search(r" (of|for|that|who|which) |'s ", thing):
        yield thing


def _inside_out(index: Index, question: str, phrase: str, hops: int) -> Found | None:
    inner = _one_part(index, f"Who or what is {phrase}?", hops=1)
    if inner is None:
        return None
    inner = _narrowed_to_a_name(index, inner, phrase)
    answers, steps, are_rivals = [], list(inner.steps), inner.are_rivals
    is_settled = not inner.answers
    for bridge in inner.answers[:MOST_BRANCHES]:
        is_a_name = not bridge.islower() and any(letter.isalpha() for letter in bridge)
        if is_a_name and (outer := _one_part(index, question.replace(phrase, bridge), hops - 1)):
            answers += outer.answers
            steps += outer.steps
            are_rivals |= outer.are_rivals
            is_settled = True
    return Found(tuple(dict.fromkeys(answers)), tuple(steps), are_rivals) if is_settled else None


def _narrowed_to_a_name(index: Index, inner: Found, phrase: str) -> Found:
    """Without the reader an answer is a whole sentence, and the next hop starts from its first new name."""
    if len(inner.steps) != 1 or inner.answers != (inner.steps[0].quotes[0].quote,):
        return inner
    [sentence] = inner.answers
    names = [sentence[name.start : name.end] for name in index.names_in(sentence)]
    new = next((name for name in names if not stems(name) <= stems(phrase)), None)
    return Found((new,), (replace(inner.steps[0], end=new),)) if new else inner


def _one_part(index: Index, text: str, hops: int) -> Found | None:
    question = Question(index, text)
    return _by_structure(index, text, hops) or read(question, rank_seeds(question))


def _answer(index: Index, question: str, found: Found) -> Answer:
    quotes = list(dict.fromkeys(quote for step in found.steps for quote in step.quotes))
    conflicts = conflicts_with(index, quotes, " ".join([question, *found.answers]))
    citations = list(dict.fromkeys([*quotes, *(conflict.other for conflict in conflicts)]))
    short = (" or " if found.are_rivals else "; ").join(found.answers)
    sentences = [f"{short.rstrip('.')} {_numbers(quotes, citations)}."]
    sentences += _disagreements(conflicts, citations)
    if found.are_rivals and len(found.answers) > 1 and not conflicts:
        sentences.append("The sources disagree.")
    sentences += _replacements(citations)
    return Answer(question, short, " ".join(sentences), citations, list(found.steps), conflicts)


def _in_prose(index: Index, local: Answer, evidence: Gathered, prose: Prose) -> Answer:
    """Code adds the conflicts and replacements, so that no model can smooth them over."""
    quotes = list(dict.fromkeys(quote for _, cited in prose.sentences for quote in cited))
    matter = " ".join([local.question, *(text for text, _ in prose.sentences)])
    conflicts = conflicts_with(index, quotes, matter)
    citations = list(dict.fromkeys([*quotes, *(conflict.other for conflict in conflicts)]))
    sentences = [f"{text.rstrip('.')} {_numbers(cited, citations)}." for text, cited in prose.sentences]
    sentences += _disagreements(conflicts, citations) + _replacements(citations)
    path = _cited_steps(local.path, quotes)
    if not path or path != local.path:
        path = _cited_steps(evidence.paths, quotes)
    text = " ".join(sentences)
    return Answer(local.question, prose.short, text, citations, path, conflicts, "gemini", prose.warnings)


def _cited_steps(steps: list[Step], quotes: list[Quote]) -> list[Step]:
    return [step for step in steps if set(step.quotes) & set(quotes)]


def _replacements(citations: list[Quote]) -> list[str]:
    successors = {quote.document: quote.superseded_by for quote in citations}
    return [f"{old} has been replaced by {', '.join(newer)}." for old, newer in successors.items() if newer]


def _disagreements(conflicts: list[Conflict], citations: list[Quote]) -> list[str]:
    """One sentence for each cited quote that is disputed, unless an earlier one has already shown it."""
    sentences: list[str] = []
    shown: set[Quote] = set()
    for conflict in conflicts:
        if not {conflict.cited, conflict.other} & shown:
            sides = {conflict.cited, conflict.other}
            related = [each for each in conflicts if {each.cited, each.other} & sides]
            # In the order of the explanation, which gives the earlier value first.
            earlier = [each.other if each.cited_is_later else each.cited for each in related]
            quotes = earlier + [quote for each in related for quote in (each.cited, each.other)]
            shown.update(quotes)
            is_a_change = conflict.cited.document in conflict.other.superseded_by
            opening = "This has changed" if is_a_change else "The sources disagree"
            sentences.append(f"{opening}: {conflict.explanation} {_numbers(quotes, citations)}.")
    return sentences


def _numbers(quotes: list[Quote], citations: list[Quote]) -> str:
    return "".join(f"[{citations.index(quote) + 1}]" for quote in dict.fromkeys(quotes))
