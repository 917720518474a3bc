"""Answers yes or no where one sentence says what the question says, or the opposite."""

import re

from ...core.text import stems
from ...extraction.grounding import is_negated
from ...providers.local.optional import judge_entailment
from ..retrieval.chains import rank_seeds
from ..retrieval.seeds import Question
from .composing import answer_from
from .english import ASKING, AUXILIARY, name_places
from .quotes import quote_at
from .reading import EFFORT, PASSAGES_READ, best_sentence, last_step, likely_passages, prior
from .results import NO_ANSWER, Answer, Found, Quote, Step

SURE = 0.9
LIKELY = 0.5
SENTENCES_JUDGED = 2
_COPULA = re.compile(r"\b(is|are|was|were)\b", re.IGNORECASE)
_PLACED = re.compile(r"\b(based|located|headquartered) in\b")
_WHAT_IT_IS = re.compile(r"(is|are|was|were) (?!there )(?!.*\b(same|different|than)\b)", re.IGNORECASE)
_YES_OR_NO = re.compile(rf"(?P<auxiliary>{AUXILIARY}) (?!.* or )(?!you )", re.IGNORECASE)


def by_yes_or_no(question: Question) -> Answer | None:
    """Where neither can be told, the answer is the sentence that bears on the question."""
    if not _YES_OR_NO.match(question.text):
        return None
    found = holds(question) or best_sentence(question, likely_passages(question, effort=1))
    return answer_from(question, found) if found else Answer(question.text, None, NO_ANSWER)


def holds(question: Question) -> Found | None:
    subject, _ = _as_claim(question)
    steps: dict[str, Step] = {}
    bearing = [(quote, known) for quote, known in _bearing(question) if stems(subject) - ASKING <= known]
    for quote, known in bearing[:SENTENCES_JUDGED]:
        lacking = question.stems - ASKING - known
        # A second sentence counts against the first only if it is current, and says all that is asked.
        if steps and (lacking or quote.superseded_by):
            break
        if verdict := _verdict(question, quote, lacking):
            steps.setdefault(verdict, last_step(question, verdict, quote))
    return Found(tuple(steps), tuple(steps.values()), are_rivals=True) if steps else None


def _verdict(question: Question, quote: Quote, lacking: set[str]) -> str | None:
    subject, claim = _as_claim(question)
    judged = judge_entailment(question.index.settings, [(quote.quote, claim)])
    entails, contradicts = judged[0] if judged else (0.0, 0.0)
    is_opposite = is_negated(quote.quote) != is_negated(question.text)
    if entails >= SURE or (not lacking and not is_opposite and entails >= LIKELY):
        return "yes"
    if is_opposite and not lacking and contradicts >= LIKELY:
        return "no"
    # The model sees a contradiction in any two facts about one thing. Being based in one place rules
    # out being based in another, but having an office there rules out nothing.
    has_another_value = len(lacking) == 1 and len(question.stems - ASKING - stems(subject)) > 1
    is_ruled_out = _WHAT_IT_IS.match(question.text) and _COPULA.search(quote.quote)
    is_of_a_place = all(_PLACED.search(text) for text in (question.text, quote.quote))
    return "no" if is_ruled_out and (has_another_value or is_of_a_place) and contradicts >= SURE else None


def _bearing(question: Question) -> list[tuple[Quote, set[str]]]:
    """Sentences with the words of theirs and of their headings, those with most of the question first."""
    scores: dict[Quote, float] = {}
    known: dict[Quote, set[str]] = {}
    for each in rank_seeds(question, EFFORT)[:PASSAGES_READ]:
        headings = stems(" ".join([each.passage.title, each.passage.section or "", *each.passage.subjects]))
        for place in each.passage.sentences:
            quote = quote_at(each.passage, *place)
            known[quote] = stems(quote.quote) | headings
            scores[quote] = len(known[quote] & question.stems) + prior(question, each) / 4
    return [(quote, known[quote]) for quote in sorted(scores, key=lambda quote: -scores[quote])]


def _as_claim(question: Question) -> tuple[str, str]:
    """Of "Is Acme a bank?", the subject "Acme" and the claim "Acme is a bank."."""
    auxiliary, _, rest = question.text.rstrip("?. ").partition(" ")
    offset = len(auxiliary) + 1
    ends = [end - offset for start, end in name_places(question) if rest[: start - offset] in ("", "the ")]
    subject = re.match(r"(?:(?:the|an?|our) )?\S+", rest)
    end = ends[0] if ends else subject.end() if subject else 0
    verb = "" if auxiliary.lower() in ("do", "does", "did") else f" {auxiliary.lower()}"
    return rest[:end], f"{rest[:1].upper()}{rest[1:end]}{verb}{rest[end:]}."
