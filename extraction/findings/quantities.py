"""Assertions whose value is a figure."""

from dataclasses import replace

from ...core.extraction import Fact
from ..language.measures import CHANGING, MEASURES, RECURRING, STANDING, terms_of
from ..language.modality import is_forecast, stance_of, without_forecast, without_stance
from ..language.patterns import blanked
from .assertions import Assertion, measure_of, outline, with_period
from .clauses import Clause, one_for_each_figure
from .context import Context
from .cues import has, without


def figure_assertions(clause: Clause, context: Context) -> list[Assertion | None]:
    if has("unpaired", clause.text):
        return []
    parts = one_for_each_figure(_new_level(clause))
    # In "was $5M and $6M in 2023 and 2024", the words do not stand next to their figures.
    if not parts or (clause.dates and not parts[0].dates) or any(_is_bare(part) for part in parts[1:]):
        return []
    first = figure_assertion(parts[0], context)
    if first is None:
        return []
    return [first, *(_continued(first, part, context) for part in parts[1:])]


def figure_assertion(clause: Clause, context: Context) -> Assertion | None:
    """Read what a clause with one figure asserts."""
    figure = clause.figures[0]
    subject, fact, text = outline(clause, context)
    stance = stance_of(text, context.profile.kind)
    if stance.is_hedged or (stance.negated and not stance.modality):
        return None
    written = clause.written[figure.start : figure.end]
    value, terms, label = _measured(clause, without_stance(text))
    fact = replace(
        fact,
        measure=measure_of(terms),
        label=label,
        value=value,
        unit=figure.unit,
        tolerance=figure.tolerance,
        bound=figure.bound,
        written="none" if written.lower() == "no" else written,
        modality=stance.modality,
        negated=stance.negated,
        is_changing=bool(terms & CHANGING) and not terms & STANDING,
    )
    dated = with_period(fact, clause, context)
    if dated is None:
        return None
    return Assertion(subject, replace(dated, is_single_valued=_is_single_valued(dated, text)))


def _is_single_valued(fact: Fact, text: str) -> bool:
    """Whether a second figure would have to be wrong, rather than be of another occasion."""
    terms = set(fact.measure.split())
    if fact.modality:
        return True
    if has("partial", text) or (
        fact.subject_is_implied and terms & RECURRING and terms <= RECURRING | MEASURES
    ):
        return False
    if fact.duration_months:
        return True
    if fact.period_end is None and has("progress", text):
        return False
    is_state = has("measuring", text) and (fact.period_end is not None or not has("bygone", text))
    return bool(terms & (MEASURES | CHANGING)) or is_state


def _is_bare(clause: Clause) -> bool:
    figure = clause.figures[0]
    return not (clause.dates or terms_of(blanked(clause.text, figure.start, figure.end)))


def _new_level(clause: Clause) -> Clause:
    """Keep only the last figure of a movement, such as: rose by 5% from $10M to $10.5M."""
    levels = [figure for figure in clause.figures if clause.text[: figure.start].endswith(" to ")]
    if len(levels) != 1 or not has("movement", clause.text):
        return clause
    text = without("movement", clause.text)
    for figure in clause.figures:
        text = text if figure in levels else blanked(text, figure.start, figure.end)
    return replace(clause, text=text, figures=tuple(levels))


def _continued(first: Assertion, clause: Clause, context: Context) -> Assertion | None:
    """Read a later clause, such as "and $6M in 2025", which takes from the first what it leaves out."""
    found = figure_assertion(clause, context)
    if found is None or first.fact.modality:
        return None
    fact = found.fact
    if not fact.measure and clause.dates:
        fact = replace(
            fact, measure=first.fact.measure, label=first.fact.label, is_changing=first.fact.is_changing
        )
    elif not (fact.unit is None or (MEASURES | CHANGING) & set(fact.measure.split())):
        return None
    elif len(first.fact.measure.split()) > 1:
        # The first clause may name a site or a segment that holds for this one too.
        fact = replace(fact, scope=tuple(sorted({*fact.scope, *first.fact.measure.split()})))
    if not clause.dates:
        fact = replace(
            fact,
            period_end=first.fact.period_end,
            duration_months=first.fact.duration_months,
            period_is_implied=first.fact.period_is_implied,
        )
    fact = replace(fact, is_single_valued=fact.is_single_valued or first.fact.is_single_valued)
    if not fact.subject_is_implied:
        return Assertion(found.subject, fact)
    return Assertion(first.subject, replace(fact, subject_is_implied=first.fact.subject_is_implied))


def _measured(clause: Clause, text: str) -> tuple[float, frozenset[str], str]:
    """The figure's value, and the terms and the label of what it measures."""
    figure = clause.figures[0]
    value, added = figure.value, set()
    text = without("sanction", text)
    if is_forecast(text) or (" will " in text and terms_of(text) & CHANGING):
        added.add("forecast")
        text = without_forecast(text)
    if figure.unit is None and has("staff", text):
        added.add("headcount")
        text = without("persons", without("staff", text))
    if has("movement", text):
        added.add("change")
        value = -value if has("fall", text) else value
        text = without("movement", text)
    terms = (terms_of(text) - {"project"}) | added
    if not terms and figure.unit in ("months", "days") and not clause.dates:
        return value, frozenset({"duration"}), "duration"
    return value, terms, " ".join([clause.label(text), *sorted(added)]).strip()
