"""Finds the line of a subject's tables that a question means, if it has other words than the label."""

import numpy as np

from ...core.text import stems
from ...providers.local.ranking import embed
from .asking import Asked, Chosen
from .lines import Line, Match
from .series import Accounts
from .vocabulary import Term

MOST_LINES = 400
LEAST_COSINE = 0.6


def nearest_in_meaning(
    accounts: Accounts, asked: Asked, terms: list[Term], known: list[Chosen]
) -> Chosen | None:
    """Find the line that is nearest in meaning, if it beats the `known` ones and has every name asked for."""
    wording, names = asked.topic(terms)
    lines = [line for line in accounts.lines if line.is_tabled and line.own and names <= stems(line.text)]
    lines = sorted(lines, key=lambda line: _standing(line, wording))[:MOST_LINES]
    if not (wording and lines):
        return None
    labels = [*(line.name for line in lines), *(each.series[0].measure for each in known)]
    target, *vectors = embed(accounts.index.settings, [wording, *labels])
    cosines = np.array(vectors) @ target
    best = int(cosines[: len(lines)].argmax())
    if cosines[best] < LEAST_COSINE or any(cosines[len(lines) :] >= cosines[best]):
        return None
    line = lines[best]
    namesakes = tuple(
        each for each in lines if (each.own, each.group, each.unit) == (line.own, line.group, line.unit)
    )
    series = accounts.series(Match(line.own, namesakes))
    return Chosen(line.own, series, is_tabled=True) if series else None


def _standing(line: Line, wording: str) -> tuple[object, ...]:
    """Rank lines: by a shared word, then by how many reports have them, then main statements first."""
    return not stems(wording) & stems(line.text), -line.documents, line.unit == "%", line.first_page
