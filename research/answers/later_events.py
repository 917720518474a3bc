"""Finds the later event that unsettles a state: "sold the plant" after "owns the plant"."""

import re

from ...core.text import stems
from ...extraction.claims.parsing import parse
from ...providers.local.optional import judge_entailment
from ..retrieval.index import Index, StoredPassage
from .quotes import quote_at
from .results import Quote

PASSAGES_SEARCHED = 8
MOST_JUDGED = 2
LONGEST_STATE = 300  # characters
FEWEST_SHARED_WORDS = 3
LEAST_CHANCE = 0.8
# A labelled line, such as "Present: Ana Ortiz, Ben Okafor", lists things and tells of no event.
_FIELD = re.compile(r"\w+(?: \w+){0,2}: ")
_PAST = re.compile(r"\b(?:was|were|had|did)\b")


def later_events(index: Index, state: Quote) -> list[Quote]:
    """Sentences of later documents on the same named things, which the state cannot have outlasted.

    Other figures are the business of cross-reference, which knows their periods.
    """
    [cited] = index.passages([state.passage])
    claim = parse(state.quote)
    is_a_state = not (_PAST.search(claim.text) or claim.stance.modality or claim.values)
    if not (cited.date and claim.names and is_a_state) or len(claim.text) > LONGEST_STATE:
        return []
    found = index.passages(list(index.by_keyword(state.quote))[:PASSAGES_SEARCHED])
    quotes = [quote_at(each, *place) for each in found if _is_later(each, cited) for place in each.sentences]
    quotes = [each for each in quotes if not _FIELD.match(each.quote)]
    names, said = stems(" ".join([claim.words[0], *claim.names])), stems(state.quote)
    near = [each for each in quotes if len(names & stems(each.quote)) > 1 and each.quote != state.quote]
    near = [
        each
        for each in near
        if len(said & stems(each.quote)) >= FEWEST_SHARED_WORDS and _opens_alike(each, state)
    ]
    near = sorted(near, key=lambda each: -len(said & stems(each.quote)))[:MOST_JUDGED]
    opinions = (
        judge_entailment(index.settings, [(each.quote, _as_lasting(state.quote)) for each in near])
        if near
        else None
    )
    return [
        each
        for each, opinion in zip(near, opinions or (), strict=False)
        if opinion.contradicts >= LEAST_CHANCE
    ]


def _as_lasting(state: str) -> str:
    """Add "still" to a state. The model sees that "Ana left" contradicts only a state that has it."""
    return re.sub(r"\b(is|are)\b", r"\1 still", state, count=1)


def _is_later(passage: StoredPassage, cited: StoredPassage) -> bool:
    return bool(passage.date and cited.date and passage.date > cited.date and not passage.superseded_by)


def _opens_alike(event: Quote, state: Quote) -> bool:
    """Whether the state's subject takes part in the event. If not, the model would be judging strangers."""
    return stems(parse(state.quote).words[0]) <= stems(event.quote)
