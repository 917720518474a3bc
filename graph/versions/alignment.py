"""Pairs each statement of an old document with what became of it."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np

from ...core.settings import Settings
from ...providers.local.ranking import embed
from .statements import Statement

SAME_WORDS = 0.5
SAME_MEANING = 0.72
SAME_SECTION = 0.12  # what standing in matching sections adds to either
# A word in more statements than this proposes no pair, which keeps long documents quick.
COMMON = 50
MOST_EMBEDDED = 600

Pair = tuple[Statement, Statement]


@dataclass
class Alignment:
    pairs: list[Pair]
    old: list[Statement]  # those that have no partner
    new: list[Statement]

    def take(self, pairs: list[Pair]) -> None:
        """Accept, in their order, the pairs of which both ends are still free."""
        free = {*self.old, *self.new}
        for pair in pairs:
            if free.issuperset(pair):
                self.pairs.append(pair)
                free.difference_update(pair)
        self.old = [each for each in self.old if each in free]
        self.new = [each for each in self.new if each in free]

    def matching_sections(self) -> set[tuple[str, str]]:
        """Pair sections by name, and a renamed one with the one that most of its statements went to."""
        moves = Counter((old.section, new.section) for old, new in self.pairs)
        renamed = {old: new for (old, new), _ in reversed(moves.most_common())}
        return {*renamed.items(), *((each.section, each.section) for each in self.old)}


def align(old: list[Statement], new: list[Statement], settings: Settings) -> Alignment:
    """Pair the statements of two versions, the surest first. One that has only moved meets itself."""
    alignment = Alignment([], old, new)
    keys: list[Callable[[Statement], Hashable]] = [
        lambda each: (each.section, each.lead_in, each.wording),
        lambda each: (each.section, each.wording),
        lambda each: each.wording if each.is_prose and len(each.stems) > 5 else each,
        lambda each: (each.section, each.frame, each.is_heading),
        lambda each: each.wording,
        lambda each: each.frame if len(each.stems) > 1 else each,
    ]
    for key in keys:
        alignment.take(_equal(alignment, key))
    alignment.take(_alike_in_words(alignment, _rarity(old + new)))
    alignment.take(_alike_in_meaning(alignment, settings))
    alignment.take(_renamed_headings(alignment))
    return alignment


def nearest(olds: list[Statement], news: list[Statement], settings: Settings) -> dict[Pair, float]:
    """The cosine of each pair, or none if there are too many to embed."""
    if not (olds and news) or len(olds) + len(news) > MOST_EMBEDDED:
        return {}
    vectors = embed(settings, [each.text for each in (*olds, *news)])
    cosines = np.array(vectors[: len(olds)]) @ np.array(vectors[len(olds) :]).T
    return {
        (old, new): float(cosines[row, column])
        for row, old in enumerate(olds)
        for column, new in enumerate(news)
    }


def _renamed_headings(alignment: Alignment) -> list[Pair]:
    sections = alignment.matching_sections()
    olds, news = ([each for each in side if each.is_heading] for side in (alignment.old, alignment.new))
    return [(old, new) for old in olds for new in news if (old.section, new.section) in sections]


def _equal(alignment: Alignment, key: Callable[[Statement], Hashable]) -> list[Pair]:
    waiting: dict[Hashable, deque[Statement]] = defaultdict(deque)
    for old in alignment.old:
        waiting[key(old)].append(old)
    return [(waiting[key(new)].popleft(), new) for new in alignment.new if waiting[key(new)]]


def _rarity(statements: list[Statement]) -> dict[str, float]:
    counts = Counter(word for statement in statements for word in statement.stems)
    return {word: math.log(1 + len(statements) / count) for word, count in counts.items()}


def _alike_in_words(alignment: Alignment, rarity: dict[str, float]) -> list[Pair]:
    having: dict[str, list[Statement]] = defaultdict(list)
    for old in alignment.old:
        for word in old.stems:
            having[word].append(old)
    weights = {each: sum(rarity[word] for word in each.stems) for each in (*alignment.old, *alignment.new)}
    sections = alignment.matching_sections()
    scores = {}
    for new in alignment.new:
        rare = [word for word in sorted(new.stems) if len(having[word]) <= COMMON]
        for old in dict.fromkeys(
            old
            for word in rare
            for old in having[word]
            if (old.is_prose, old.is_heading) == (new.is_prose, new.is_heading)
        ):
            shared = 2 * sum(rarity[word] for word in old.stems & new.stems) / (weights[old] + weights[new])
            is_in_place = (old.section, new.section) in sections
            if new.is_prose or is_in_place:
                scores[old, new] = round(shared, 6) + SAME_SECTION * is_in_place
    return _best_first(scores, SAME_WORDS + SAME_SECTION)


def _alike_in_meaning(alignment: Alignment, settings: Settings) -> list[Pair]:
    """Rewritten in other words, within matching sections."""
    sections = alignment.matching_sections()
    olds, news = ([each for each in side if each.is_prose] for side in (alignment.old, alignment.new))
    cosines = nearest(olds, news, settings)
    return _best_first(
        {pair: each for pair, each in cosines.items() if (pair[0].section, pair[1].section) in sections},
        SAME_MEANING,
    )


def _best_first(scores: dict[Pair, float], least: float) -> list[Pair]:
    return sorted((pair for pair in scores if scores[pair] >= least), key=lambda pair: -scores[pair])
