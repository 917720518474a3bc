"""Reads what a sentence asserts into a form that code can compare.

Every word that is not understood as subject, value or period stays in the measure. So an unforeseen
"in Europe" or "per share" keeps two findings apart, instead of setting them against each other.
"""

from dataclasses import replace

from ...core.extraction import EntityType
from ...core.places import is_region
from ..entities.names import Occurrence
from ..language.measures import DATA, in_positive_words, terms_of
from ..language.modality import is_forecast, stance_of, without_stance
from ..language.negation import denials
from ..language.patterns import blanked
from .assertions import Assertion, measure_of, outline, with_period
from .clauses import Clause, main_clause
from .context import Context
from .cues import has
from .events import event_assertion
from .quantities import figure_assertions

MOST_TERMS = 9


def assertions_of(whole: Clause, context: Context) -> list[Assertion]:
    """Empty where code could not compare safely."""
    clause = main_clause(whole)
    if has("relative_time", clause.text):
        return []
    if clause.figures:
        found = figure_assertions(clause, context)
    else:
        found = [event_assertion(clause, context) or _holder(clause, context) or _statement(clause, context)]
    return [one for one in found if one and 0 < len(one.fact.measure.split()) <= MOST_TERMS]


def _holder(clause: Clause, context: Context) -> Assertion | None:
    """Read who or what holds a post or a seat, as in: Ann Lee is the CEO of Acme."""
    posts = sorted(terms_of(clause.text) & DATA["held_by"].keys())
    if len(posts) != 1 or clause.dates or denials(clause.text) or has("past", clause.text):
        return None
    holders = [
        name for name in clause.names if context.type_of(name) is EntityType(DATA["held_by"][posts[0]])
    ]
    if not holders:
        return None
    holders = _with_its_region(clause, holders)
    others = tuple(name for name in clause.names if name not in holders)
    place = clause.place(holders[0])[0], clause.place(holders[-1])[1]
    rest = replace(clause, text=blanked(clause.text, *place), names=others)
    subject, fact, text = outline(rest, context)
    if subject is None or terms_of(text) - {"project"} != set(posts):
        return None
    holder = context.names.mentions[holders[0].mention].name
    fact = replace(fact, is_single_valued=not is_region(holder))
    return Assertion(
        subject,
        replace(fact, measure=posts[0], label=posts[0], holder=holder, written=holder, is_changing=True),
    )


def _with_its_region(clause: Clause, names: list[Occurrence]) -> list[Occurrence]:
    """The last name, or both of "Leeds, England"."""
    if len(names) == 2 and names[-1].span.root.ent_type_ in ("GPE", "LOC"):
        gap = clause.written[clause.place(names[0])[1] : clause.place(names[1])[0]]
        return names if gap == ", " else names[-1:]
    return names[-1:]


def _statement(clause: Clause, context: Context) -> Assertion | None:
    subject, fact, text = outline(clause, context)
    positive, opposites = in_positive_words(text)
    stance = stance_of(text, context.profile.kind)
    if stance.is_hedged or is_forecast(text) or has("inference", text):
        return None
    terms = terms_of(without_stance(positive))
    if fact.subject_is_implied and len(terms) < 2 and not stance.modality:
        return None
    fact = replace(
        fact,
        measure=measure_of(terms),
        label=clause.label(without_stance(text)),
        modality=stance.modality,
        is_single_valued=not has("partial", text),
        negated=stance.negated != (opposites % 2 == 1),
    )
    # Such a statement is not about the document's owner. The judge keeps two owners' statements apart.
    subject = None if fact.subject_is_implied and subject == context.owner else subject
    dated = with_period(fact, clause, context)
    return dated and Assertion(subject, dated)
