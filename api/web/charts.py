"""Where the marks of a chart go, in percent of its width and height from the top left."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...insights.health.results import Score
from ...research.answers.results import Step

THINNEST_BAR = 1.0


@dataclass(frozen=True)
class Bar:
    step: Step
    top: float
    height: float


@dataclass(frozen=True)
class BarChart:
    title: str
    zero: float
    bars: list[Bar]


def bar_charts(path: Sequence[Step]) -> list[BarChart]:
    """One for each measure of which an answer gives several figures."""
    measures: dict[str, list[tuple[Step, float]]] = defaultdict(list)
    for step in path:
        if step.value is not None:
            measures[step.start].append((step, step.value))
    return [_bar_chart(title, figures) for title, figures in measures.items() if len(figures) > 1]


def _bar_chart(title: str, figures: list[tuple[Step, float]]) -> BarChart:
    """The axis takes in zero, or a small change would look large."""
    values = [0, *(value for _, value in figures)]
    highest, scale = max(values), 100 / (max(values) - min(values) or 1)
    bars = [
        Bar(step, (highest - max(value, 0)) * scale, max(abs(value) * scale, THINNEST_BAR))
        for step, value in figures
    ]
    return BarChart(title, highest * scale if any(values) else 100, bars)


def trend_line(history: Sequence[Score]) -> str | None:
    """The points of a line of the quality, which holds from each day until the next."""
    if len(history) < 2:
        return None
    days = (history[-1].date - history[0].date).days or 1
    # The last tenth is left for the present score.
    starts = [90 * (score.date - history[0].date).days / days for score in history]
    levels = zip(starts, [*starts[1:], 100], history, strict=True)
    return " ".join(f"{x:.1f},{100 - score.quality}" for start, end, score in levels for x in (start, end))
