"""Words an answer: the answer first and its sentences next, then whatever the documents say against them."""

import re
from dataclasses import replace

from ...core.text import capitalised, shortened
from ..retrieval.seeds import Question
from .later_events import later_events
from .quotes import conflicts_with, has_a_dismissed_conflict, later_figures, sentences_around
from .results import NO_ANSWER, Answer, Conflict, Found, Quote

# A list or a chain with more quotes gives only their numbers.
QUOTES_SHOWN = 3
LONGEST_OLD_QUOTE = 240
_NAMES_A_TIME = re.compile(r"\d|\b(quarter|half|year|month|ago|previous\w*|earlier|former\w*)\b")


def answer_from(question: Question, found: Found) -> Answer:
    if not found.answers:
        return Answer(question.text, None, NO_ANSWER, confidence=found.confidence)
    quotes = list(dict.fromkeys(quote for step in found.steps for quote in step.quotes))
    conflicts = conflicts_with(question.index, quotes, " ".join([question.text, *found.answers]))
    events = (
        [] if question.past or len(quotes) > QUOTES_SHOWN else _events(question, quotes, found.answers[0])
    )
    found = _with_rival_values(found, conflicts)
    if found.are_rivals and not conflicts and has_a_dismissed_conflict(question.index, quotes):
        found = replace(found, are_rivals=False)
    short = (" or " if found.are_rivals else "; ").join(found.answers)
    later = [quote for quote in _later(question, quotes, short) if quote not in quotes]
    citations = list(dict.fromkeys([*events, *quotes, *(conflict.other for conflict in conflicts), *later]))
    lines = _unsettled(events, quotes, citations) if events else _stated(found, short, quotes, citations)
    lines += disagreements(conflicts, citations)
    if found.are_rivals and len(found.answers) > 1 and not conflicts:
        lines.append("The sources disagree.")
    lines += [f"For a later period: {quoted(quote, citations)}" for quote in later]
    lines += replacements(citations, conflicts)
    path = [] if found.is_quoted and len(found.steps) == 1 else list(found.steps)
    answer = events[0].quote if events else short
    return Answer(
        question.text,
        answer,
        "\n".join(lines),
        citations,
        path,
        conflicts,
        confidence=round(found.confidence, 2),
    )


def quoted(quote: Quote, citations: list[Quote]) -> str:
    return f"“{quote.quote}” {numbers([quote], citations)}"


def numbers(quotes: list[Quote], citations: list[Quote]) -> str:
    return "".join(f"[{citations.index(quote) + 1}]" for quote in dict.fromkeys(quotes))


def replacements(citations: list[Quote], conflicts: list[Conflict] | None = None) -> list[str]:
    """Say which cited documents have been replaced, unless a change has said so."""
    told = {conflict.other for conflict in conflicts or ()}
    successors = {quote.document: quote.superseded_by for quote in citations if quote not in told}
    return [f"{old} has been replaced by {', '.join(newer)}." for old, newer in successors.items() if newer]


def disagreements(conflicts: list[Conflict], citations: list[Quote]) -> list[str]:
    """Write a line for each cited quote that is disputed or has changed, unless one has shown it."""
    lines: list[str] = []
    shown: set[Quote] = set()
    for conflict in (each for each in conflicts if not {each.cited, each.other} & shown):
        sides = {conflict.cited, conflict.other}
        related = [
            each
            for each in conflicts
            if {each.cited, each.other} & sides and each.is_live == conflict.is_live
        ]
        # In the order of the explanation, which gives the earlier value first.
        earlier = [each.other if each.cited_is_later else each.cited for each in related]
        quotes = earlier + [quote for each in related for quote in (each.cited, each.other)]
        shown.update(quotes if conflict.is_live else [conflict.other])
        if conflict.is_live:
            lines.append(f"The sources disagree: {conflict.explanation} {numbers(quotes, citations)}.")
        else:
            which = "An older version said" if conflict.other.superseded_by else "The current version says"
            said = shortened(conflict.other.quote, LONGEST_OLD_QUOTE)
            lines.append(f"{which}: “{said}” {numbers([conflict.other], citations)}")
    return lines


def _stated(found: Found, short: str, quotes: list[Quote], citations: list[Quote]) -> list[str]:
    """Write the answer's lines. A short answer never stands without its sentences or its working."""
    if found.is_quoted:
        return [f"{quote.quote} {numbers([quote], citations)}" for quote in reversed(quotes)]
    said = capitalised(short) if set(found.answers) <= {"yes", "no"} else short
    opening = f"{said.rstrip('.')} {numbers(quotes, citations)}."
    if found.working or len(quotes) > QUOTES_SHOWN:
        return [f"{opening} {found.working}".strip()]
    return [opening, *(quoted(quote, citations) for quote in reversed(quotes))]


def _unsettled(events: list[Quote], quotes: list[Quote], citations: list[Quote]) -> list[str]:
    lines = [f"{event.quote} {numbers([event], citations)}" for event in events]
    return lines + [f"An earlier document said: {quoted(quote, citations)}" for quote in quotes]


def _events(question: Question, quotes: list[Quote], answer: str) -> list[Quote]:
    states = [_sentence_with(question, quote, answer) for quote in quotes]
    events = (event for state in states for event in later_events(question.index, state))
    return [event for event in dict.fromkeys(events) if event not in quotes]


def _sentence_with(question: Question, quote: Quote, answer: str) -> Quote:
    """Narrow a paragraph to the sentence that has the short answer."""
    if answer not in quote.quote:
        return quote
    [passage], start = question.index.passages([quote.passage]), quote.start + quote.quote.index(answer)
    return sentences_around(passage, start, start + len(answer))


def _with_rival_values(found: Found, conflicts: list[Conflict]) -> Found:
    """Add to the short answer any other value that a current source has in its place."""
    if found.is_quoted or len(found.answers) != 1:
        return found
    [answer] = found.answers
    live = [each for each in conflicts if each.is_live]
    if answer in ("yes", "no") and any(each.values == (None, None) for each in live):
        return replace(found, answers=("yes", "no"), are_rivals=True)
    pairs = [each.values for each in live]
    rivals = [other for own, other in pairs if own and other and (own in answer or answer in own)]
    return (
        replace(found, answers=tuple(dict.fromkeys([answer, *rivals])), are_rivals=True) if rivals else found
    )


def _later(question: Question, quotes: list[Quote], answer: str) -> list[Quote]:
    """Find later figures, since whoever names no period would take any figure for the current one."""
    is_a_figure = any(letter.isdigit() for letter in answer)
    if not is_a_figure or _NAMES_A_TIME.search(question.text):
        return []
    return later_figures(question.index, quotes, answer)
