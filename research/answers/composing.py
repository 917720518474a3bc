"""Words an answer: numbers its citations, and adds what is said against them."""

import re
from dataclasses import replace

from ..retrieval.seeds import Question
from .leavers import without_leavers
from .quotes import conflicts_with, later_figures
from .results import NO_ANSWER, Answer, Conflict, Found, Quote

_NAMES_A_TIME = re.compile(r"\d|\b(quarter|half|year|month|ago|previous\w*|earlier|former\w*)\b")


def answer_from(question: Question, found: Found) -> Answer:
    found, departures = without_leavers(question, found)
    answer = _worded(question, found) if found.answers else Answer(question.text, None, NO_ANSWER)
    citations = list(dict.fromkeys([*answer.citations, *departures]))
    notes = [f"“{quote.quote}” {numbers([quote], citations)}" for quote in departures]
    return replace(answer, text=" ".join([answer.text, *notes]), citations=citations)


def _worded(question: Question, found: Found) -> Answer:
    quotes = list(dict.fromkeys(quote for step in found.steps for quote in step.quotes))
    conflicts = conflicts_with(question.index, quotes, " ".join([question.text, *found.answers]))
    short = (" or " if found.are_rivals else "; ").join(found.answers)
    later = [quote for quote in _later(question, quotes, short) if quote not in quotes]
    citations = list(dict.fromkeys([*quotes, *(conflict.other for conflict in conflicts), *later]))
    said = short.capitalize() if set(found.answers) <= {"yes", "no"} else short
    sentences = [f"{said.rstrip('.')} {numbers(quotes, citations)}."]
    sentences += [found.working] if found.working else []
    sentences += disagreements(conflicts, citations)
    if found.are_rivals and len(found.answers) > 1 and not conflicts:
        sentences.append("The sources disagree.")
    quoted = [f"“{quote.quote}” {numbers([quote], citations)}" for quote in later]
    sentences += [f"For a later period: {'; '.join(quoted)}."] if later else []
    sentences += replacements(citations)
    return Answer(question.text, short, " ".join(sentences), citations, list(found.steps), conflicts)


def _later(question: Question, quotes: list[Quote], answer: str) -> list[Quote]:
    """Whoever names no period would take any figure for the current one."""
    is_a_figure = any(letter.isdigit() for letter in answer)
    if not is_a_figure or _NAMES_A_TIME.search(question.text):
        return []
    return later_figures(question.index, quotes, answer)


def replacements(citations: list[Quote]) -> list[str]:
    successors = {quote.document: quote.superseded_by for quote in citations}
    return [f"{old} has been replaced by {', '.join(newer)}." for old, newer in successors.items() if newer]


def disagreements(conflicts: list[Conflict], citations: list[Quote]) -> list[str]:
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
            sentences.append(f"{opening}: {conflict.explanation} {numbers(quotes, citations)}.")
    return sentences


def numbers(quotes: list[Quote], citations: list[Quote]) -> str:
    return "".join(f"[{citations.index(quote) + 1}]" for quote in dict.fromkeys(quotes))
