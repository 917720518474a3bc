"""An answer's steps, joined up so that they can be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...research.answers.results import Step


@dataclass(frozen=True)
class Hop:
    """It is backward if it goes against its relation, as from a report to the person who wrote it."""

    step: Step
    to: str
    is_backward: bool


@dataclass(frozen=True)
class Chain:
    start: str
    hops: list[Hop]


def chains_of(steps: Sequence[Step]) -> list[Chain]:
    chains: list[Chain] = []
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        reached = chains[-1].hops[-1].to if chains else None
        if reached not in (step.start, step.end):
            reached = step.end if following and _leads_on_from_its_start(step, following) else step.start
            chains.append(Chain(reached, []))
        is_backward = reached != step.start
        chains[-1].hops.append(Hop(step, step.start if is_backward else step.end, is_backward))
    return chains


def _leads_on_from_its_start(step: Step, following: Step) -> bool:
    """Two steps of one relation from one start are a list, and no chain."""
    ends = (following.start, following.end)
    return step.start in ends and step.end not in ends and step.relation != following.relation
