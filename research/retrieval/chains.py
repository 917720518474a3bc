"""Chain search: from the best seeds, hop through shared entities to what the question still lacks."""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .hops import Hop
from .index import StoredPassage
from .seeds import Features, Question, seed_features

SHIPPED_WEIGHTS = Path(__file__).parent / "weights.json"
SEEDS_FOLLOWED = 4
CHAINS_EXTENDED = 2
THIRD_PASSAGE_DISCOUNT = 0.6


@dataclass(frozen=True)
class Chain:
    passages: tuple[StoredPassage, ...]
    via: tuple[str | None, ...]  # for each hop, the entity that the two passages share
    chance: float


@dataclass(frozen=True)
class Ranked:
    passage: StoredPassage
    score: float
    chain: Chain | None = None  # the likeliest one that leads here


def rank_seeds(question: Question) -> list[Ranked]:
    """Enough for a question of one hop."""
    weights = _weights(question)["seed"]
    seeds = [Ranked(passage, probability(weights, each)) for passage, each in seed_features(question).items()]
    return sorted(seeds, key=lambda seed: -seed.score)


def rank_by_chains(question: Question) -> list[Ranked]:
    seeds = [Chain((seed.passage,), (), seed.score) for seed in rank_seeds(question)]
    pairs = _extend(question, seeds[:SEEDS_FOLLOWED], discount=1)
    best_pairs = sorted(pairs, key=_chance, reverse=True)[:CHAINS_EXTENDED]
    triples = _extend(question, best_pairs, THIRD_PASSAGE_DISCOUNT)
    scores: dict[StoredPassage, float] = {}
    for chain in seeds + pairs:
        scores[chain.passages[-1]] = 1 - (1 - scores.get(chain.passages[-1], 0)) * (1 - chain.chance)
    for chain in triples:
        scores[chain.passages[-1]] = max(scores.get(chain.passages[-1], 0), chain.chance)
    likeliest = {chain.passages[-1]: chain for chain in sorted(seeds + pairs + triples, key=_chance)}
    ranked = [Ranked(passage, score, likeliest[passage]) for passage, score in scores.items()]
    return sorted(ranked, key=lambda each: -each.score)


def probability(weights: dict[str, float], features: Features) -> float:
    logit = weights["bias"] + sum(weights[name] * value for name, value in features.items())
    return 1 / (1 + math.exp(-logit))


def _extend(question: Question, chains: list[Chain], discount: float) -> list[Chain]:
    weights = _weights(question)["hop"]
    longer = []
    for chain in chains:
        hop = Hop(question, chain.passages)
        for passage, features in hop.features().items():
            chance = discount * chain.chance * probability(weights, features)
            longer.append(Chain((*chain.passages, passage), (*chain.via, hop.links[passage.id].via), chance))
    return longer


def _weights(question: Question) -> dict[str, dict[str, float]]:
    return _load_weights(question.index.settings.chain_weights or SHIPPED_WEIGHTS)


def _chance(chain: Chain) -> float:
    return chain.chance


@cache
def _load_weights(path: Path) -> dict[str, dict[str, float]]:
    return json.loads(path.read_text(encoding="utf-8"))
