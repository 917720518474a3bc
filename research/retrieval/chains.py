"""Chain search: from the best seeds, hop through shared entities to what the question still lacks."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate
from pathlib import Path

from .hops import Hop
from .index import StoredPassage
from .seeds import Features, Question, seed_features

SHIPPED_WEIGHTS = Path(__file__).parent / "weights.json"
SEEDS_FOLLOWED = 4
CHAINS_EXTENDED = 2
# A chain less likely than this is not worth a fourth passage.
LEAST_CHANCE_TO_GO_ON = 0.1
# Above 1, so that a middling look-alike of the question ranks below a likely second hop.
SEED_EXPONENT = 1.5
REPEAT_DISCOUNT = 0.4
OUTDATED_DISCOUNT = 0.3
# The best few are put in order one by one, each in the light of those before it.
PICKED_IN_TURN = 15
CONTINUATION_BONUS = 1.5
ECHO_DISCOUNT = 0.5
# Where a passage leaves fewer words of the question open, more of its kind are second sources, and welcome.
FEWEST_OPEN_WORDS = 2


@dataclass(frozen=True)
class Chain:
    passages: tuple[StoredPassage, ...]
    via: tuple[str | None, ...]  # for each hop, the entity that the two passages share
    chance: float

    @property
    def last_link(self) -> str | None:
        """The entity by which the last passage was reached, if one was."""
        return self.via[-1] if self.via else None


@dataclass(frozen=True)
class Ranked:
    passage: StoredPassage
    score: float
    chain: Chain | None = None  # the likeliest one that leads here


def rank_seeds(question: Question, effort: float = 1) -> list[Ranked]:
    """Enough for a question of one hop."""
    weights = _weights(question)["seed"]
    features = seed_features(question, effort)
    seeds = [Ranked(passage, probability(weights, each)) for passage, each in features.items()]
    return sorted(seeds, key=lambda seed: -seed.score)


def rank_by_chains(question: Question) -> list[Ranked]:
    seeds = [Chain((seed.passage,), (), seed.score) for seed in rank_seeds(question)]
    pairs = _extend(question, seeds[:SEEDS_FOLLOWED])
    # A hop between the best seeds leads nowhere new.
    best_seeds = {seed.passages[0] for seed in seeds[:CHAINS_EXTENDED]}
    onward = sorted(
        (pair for pair in pairs if pair.passages[-1] not in best_seeds), key=_chance, reverse=True
    )
    triples = _extend(question, onward[:CHAINS_EXTENDED])
    longer = triples + _extend(question, _unfinished(question, triples))

    scores = {seed.passages[0]: seed.chance**SEED_EXPONENT for seed in seeds}
    for pair in pairs:
        scores[pair.passages[-1]] = 1 - (1 - scores.get(pair.passages[-1], 0)) * (1 - pair.chance)
    for chain in longer:
        scores[chain.passages[-1]] = max(scores.get(chain.passages[-1], 0), chain.chance)
    for passage in filter(question.is_outdated, scores):
        scores[passage] *= OUTDATED_DISCOUNT
    likeliest = {chain.passages[-1]: chain for chain in sorted(seeds + pairs + longer, key=_chance)}
    ranked = [Ranked(passage, score, likeliest[passage]) for passage, score in _varied(scores)]
    ranked.sort(key=lambda each: -each.score)
    rest = ranked[PICKED_IN_TURN:]
    return _never_rising(_in_turn(question, ranked[:PICKED_IN_TURN]) + rest)


def _in_turn(question: Question, candidates: list[Ranked]) -> list[Ranked]:
    """Order hits one by one, so that the first make up a chain, and are not all about one of its ends."""
    picked: list[Ranked] = []
    left = list(candidates)
    while left:
        passages = [each.passage for each in picked]
        scores = [each.score * _worth_after(question, passages, each) for each in left]
        best = max(scores)
        picked.append(replace(left.pop(scores.index(best)), score=best))
    return picked


def _worth_after(question: Question, picked: list[StoredPassage], candidate: Ranked) -> float:
    chain = candidate.chain
    if chain and chain.last_link and chain.passages[-2] in picked:
        return CONTINUATION_BONUS
    covered = question.stems & candidate.passage.stems
    is_an_echo = covered and any(
        covered <= passage.stems and len(question.stems - passage.stems) >= FEWEST_OPEN_WORDS
        for passage in picked
    )
    return ECHO_DISCOUNT if is_an_echo else 1


def _never_rising(ranked: list[Ranked]) -> list[Ranked]:
    """Cap each score at the one before, above which a bonus may have lifted it."""
    scores = accumulate((each.score for each in ranked), min)
    return [replace(each, score=score) for each, score in zip(ranked, scores, strict=True)]


def _unfinished(question: Question, chains: list[Chain]) -> list[Chain]:
    """The likeliest chain, if it leaves something of the question open."""
    return [
        chain
        for chain in sorted(chains, key=_chance)[-1:]
        if chain.chance >= LEAST_CHANCE_TO_GO_ON
        and question.stems.difference(*(passage.stems for passage in chain.passages))
    ]


def _varied(scores: dict[StoredPassage, float]) -> Iterator[tuple[StoredPassage, float]]:
    """Mark down further passages of a section, which seldom answer a question of several hops."""
    seen: Counter[tuple[str, str | None, int | None]] = Counter()
    for passage in sorted(scores, key=lambda passage: -scores[passage]):
        place = passage.title, passage.section, passage.page
        yield passage, scores[passage] * REPEAT_DISCOUNT ** seen[place]
        seen[place] += 1


def probability(weights: dict[str, float], features: Features) -> float:
    logit = weights["bias"] + sum(weights[name] * value for name, value in features.items())
    return 1 / (1 + math.exp(-logit))


def _extend(question: Question, chains: list[Chain]) -> list[Chain]:
    weights = _weights(question)["hop"]
    longer = []
    for chain in chains:
        hop = Hop(question, chain.passages)
        for passage, features in hop.features().items():
            chance = chain.chance * probability(weights, features)
            longer.append(Chain((*chain.passages, passage), (*chain.via, hop.links[passage.id].via), chance))
    return longer


def _weights(question: Question) -> dict[str, dict[str, float]]:
    return _load_weights(question.index.settings.chain_weights or SHIPPED_WEIGHTS)


def _chance(chain: Chain) -> float:
    return chain.chance


@cache
def _load_weights(path: Path) -> dict[str, dict[str, float]]:
    return json.loads(path.read_text(encoding="utf-8"))
