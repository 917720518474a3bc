"""Staleness, from 0 to 100: points for age, and points for each signal."""

from dataclasses import dataclass

from ...core.extraction import Kind
from .lifetimes import ARCHIVES, Lifetime, lifetime
from .results import STALE_FROM, Action, Facts, Signal
from .signals import RaisedSignal, WorkspaceContext, raised_for

# Age alone stays below STALE_FROM until the document is due, and leaves room for the signals after that.
WHEN_DUE = 40
MOST_FOR_AGE = 70


@dataclass(frozen=True)
class Staleness:
    score: int
    raised: list[RaisedSignal]
    action: Action
    life: Lifetime | None


def staleness(document: Facts, context: WorkspaceContext) -> Staleness:
    life = lifetime(document, context.today)
    raised = raised_for(document, context)
    points = sum(each.points for each in raised) + _points_for_age(life)
    if life and life.is_over:
        raised.append(_out_of_date(document, life))
    raised.sort(key=lambda each: -each.points)
    score = min(100, points)
    return Staleness(score, raised, _action(document, score, {each.signal for each in raised}), life)


def _points_for_age(life: Lifetime | None) -> int:
    if life is None:
        return 0
    if life.is_over:
        return round(MOST_FOR_AGE - (MOST_FOR_AGE - STALE_FROM) / life.spent)
    return round(WHEN_DUE * life.spent)


def _out_of_date(document: Facts, life: Lifetime) -> RaisedSignal:
    points = _points_for_age(life)
    if document.kind == Kind.CONTRACT:
        return RaisedSignal(
            Signal.EXPIRED, points, f"It expired on {life.due}.", tuple(document.expiry_citations)
        )
    explanation = f"It was due for review on {life.due}: its kind, {document.kind}, lasts {life.days} days."
    return RaisedSignal(Signal.OVERDUE, points, explanation)


def _action(document: Facts, score: int, signals: set[Signal]) -> Action:
    is_stale = score >= STALE_FROM
    if Signal.SUPERSEDED in signals:
        return Action.NONE if document.kind == Kind.ARCHIVE else Action.ARCHIVE
    if document.kind in ARCHIVES:
        return Action.NONE
    if is_stale and signals & {Signal.LITTLE_USE, Signal.NEWER_EDITION}:
        return Action.ARCHIVE
    # A contract that was signed cannot be edited.
    if signals & {Signal.CONTRADICTED, Signal.PASSED_DEADLINE}:
        return Action.REVIEW if document.kind == Kind.CONTRACT else Action.UPDATE
    if is_stale or signals & {Signal.AUTHOR_DEPARTED, Signal.NEWER_EDITION}:
        return Action.REVIEW
    return Action.NONE
