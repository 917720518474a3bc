"""Fills a cell without a language model."""

from dataclasses import replace

from ...core.text import shortened
from ...extraction.contracts.amendments import clause_at, is_about_the_amendment, refers_to
from ..answers.quotes import quote_at
from ..answers.reading import FACTS
from ..answers.results import Quote
from ..answers.short_answers import AT_A_GLANCE
from ..answers.wording import Asks
from .candidates import Candidate, Query, candidates_in
from .results import Reply, Value
from .rows import Sentence, Text
from .terms import from_terms
from .values import NO, YES, value_of, written_values
from .verdicts import meets, says_no

# benchmarks/fit_matrix_weights.py prints what each choice gives.
LEAST_CHANCE, LEAST_CHANCE_WITHOUT_EXAMPLES, LEAST_CHANCE_OF_A_SECOND_QUOTE = 0.3, 0.2, 0.1
# An amendment is short, so one of its sentences is always the nearest.
LEAST_CHANCE_IN_AN_AMENDMENT = 0.5
# The entailment model takes much for a denial that is only about something else.
LEAST_CHANCE_OF_A_NO = 0.6
# The chance that the entailment model gives, and the reader's margin.
FOLLOWS, SURE_MARGIN = 0.5, 0.0
LONGEST_ANSWER = 300
MET, UNMET = "Met", "Unmet"


def reply_locally(text: Text, amendments: list[Text], query: Query) -> Reply:
    """The latest amendment that changes the answer has the last word."""
    found = None if query.asked.term is None else from_terms(text, query.asked.term, amendments)
    if found:
        return found
    candidates = candidates_in(text, query)
    is_the_term = bool(candidates and candidates[0].features.get("is_the_term"))
    if is_the_term and (found := from_terms(text, query.column.term, amendments)):
        return _with_second_quote(replace(found, confidence=round(candidates[0].chance, 2)), candidates)
    least = LEAST_CHANCE if query.column.like or query.is_foreign_to(text) else LEAST_CHANCE_WITHOUT_EXAMPLES
    reply = _reply(query, candidates, 0 if query.asked.expected else least)
    for amendment in amendments:
        reply = _amended(reply, amendment, query, candidates[0].sentence if candidates else None)
    return reply


def _reply(query: Query, candidates: list[Candidate], least_chance: float) -> Reply:
    if not candidates:
        return Reply(None)
    best, nearest = candidates[0], max(candidates, key=lambda each: each.features["lead"])
    if query.asked.is_requirement:
        return _on_a_requirement(query, nearest, best, least_chance)
    # Sentences that all answer keep each other from standing out.
    if max(best.chance, sum(each.chance for each in candidates) / 2) >= least_chance:
        return _with_second_quote(_quoting(query, best, _short_answer(query, best), best.chance), candidates)
    if nearest.chance_of_a_no >= LEAST_CHANCE_OF_A_NO:
        return _quoting(query, nearest, NO if says_no(query, nearest) else None, nearest.chance_of_a_no)
    return Reply(None, confidence=round(best.chance, 2))


def _on_a_requirement(query: Query, nearest: Candidate, best: Candidate, least_chance: float) -> Reply:
    """Where it is not plain whether the requirement is met, the sentence that bears on it is the answer."""
    for each in [nearest] if nearest is best else [nearest, best]:
        quotes = (_quote(each.sentence),)
        if (is_met := meets(query, each, quotes[0].quote)) is not None:
            return Reply(
                MET if is_met else UNMET, Value(is_met, "yes/no"), max(_bearing(each), FOLLOWS), quotes
            )
    closest = max(nearest, best, key=_bearing)
    is_near = _bearing(closest) >= least_chance
    return (
        _quoting(query, closest, None, _bearing(closest))
        if is_near
        else Reply(None, confidence=_bearing(closest))
    )


def _bearing(candidate: Candidate) -> float:
    return round(max(candidate.chance, candidate.chance_of_a_no), 2)


def _quoting(query: Query, candidate: Candidate, short: str | None, chance: float) -> Reply:
    sentence, quote = candidate.sentence.text, _quote(candidate.sentence)
    says_little = query.asked.whole_sentence and len(sentence) < LONGEST_ANSWER / 2
    answer = short or shortened(quote.quote if says_little else sentence, LONGEST_ANSWER)
    return Reply(answer, value_of(short) if short else None, round(chance, 2), (quote,))


def _short_answer(query: Query, best: Candidate) -> str | None:
    """A yes, a value or a name, where that is sure. Anything else is better read in its sentence."""
    if query.asked.whole_sentence:
        return None
    if query.asks is Asks.YES_OR_NO:
        # The model says yes to a neighbouring question too: to "without cause" for a clause on breach.
        is_on_the_point = best.chance > FOLLOWS and best.features.get("rival_ahead", 0) <= 0
        return YES if is_on_the_point and best.entailment and best.entailment.entails > FOLLOWS else None
    if not (best.span and best.span.margin >= SURE_MARGIN and query.asks in FACTS):
        return _only_value(query, best)
    short = " ".join(best.span.text.split())
    return short if query.asks is not Asks.THING or value_of(short) else None


def _only_value(query: Query, best: Candidate) -> str | None:
    """The sentence's one day, or its one figure with a unit, if such a thing is asked for."""
    values = {value: written for written, value in written_values(best.sentence.text)}
    days = [written for value, written in values.items() if value.type == "date"]
    figures = [written for value, written in values.items() if value.unit]
    fitting = {Asks.DATE: days, Asks.NUMBER: figures}.get(query.asks, [])
    return fitting[0] if len(fitting) == 1 and best.features.get("words", 1) else None


def _with_second_quote(reply: Reply, candidates: list[Candidate]) -> Reply:
    others = (
        quote
        for each in candidates
        if each.chance >= LEAST_CHANCE_OF_A_SECOND_QUOTE and (quote := _quote(each.sentence))
        if not any(
            own.passage == quote.passage and own.start < quote.end and quote.start < own.end
            for own in reply.citations
        )
    )
    second = next(others, None)
    return replace(reply, citations=(*reply.citations, second)) if second else reply


def _quote(sentence: Sentence) -> Quote:
    """With the rest of its paragraph, where the conditions and exceptions stand, if that is short."""
    unit, text = sentence.paragraph, sentence.passage.text
    start, end = sentence.start, sentence.end + len(text[sentence.end : unit.end].partition("\n")[0])
    if ":\n" in unit.text:  # an item is read with its list
        start, end = unit.start, unit.end
    return quote_at(
        unit.passage, *((start, end) if end - start <= AT_A_GLANCE else (sentence.start, sentence.end))
    )


def _amended(reply: Reply, amendment: Text, query: Query, original: Sentence | None) -> Reply:
    """An amendment answers in its own words, or names the clause that the answer came from."""
    own = [each for each in candidates_in(amendment, query) if not is_about_the_amendment(each.sentence.text)]
    newer = _reply(query, own, LEAST_CHANCE_IN_AN_AMENDMENT)
    place = original and reply.answer and (original.passage.section, original.passage.text, original.start)
    clause = clause_at(*place) if place else None
    naming = next((each for each in amendment.sentences if refers_to(each.text, clause)), None)
    if naming and not newer.answer:
        newer = Reply(shortened(naming.text, LONGEST_ANSWER), None, reply.confidence, (_quote(naming),))
    if not newer.answer:
        return reply
    # Of "30 days is replaced by 45 days", the reader may take either.
    values = written_values(newer.citations[0].quote)
    alike = [
        each for each in values if reply.value and each[1].type == reply.value.type and each[1] != reply.value
    ]
    if len(alike) == 1:
        newer = replace(newer, answer=alike[0][0], value=alike[0][1])
    return replace(newer, citations=(newer.citations[0], *reply.citations[:1]))
