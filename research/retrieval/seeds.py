"""The passages where chains start: those that look like the question, and those about what it names."""

import datetime
import re
from collections import defaultdict
from functools import cached_property

from ...core.text import stems
from ...extraction.language.dates import find_dates, last_day
from .index import Index, StoredPassage

FUSED_SEEDS = 12
NAMED_SEEDS = 6
# In rank fusion, the larger this is, the less a first place counts for over a tenth.
RANK_OFFSET = 20

Features = dict[str, float]

_EARLIER_VERSION = re.compile(
    r"(?i)\b(?:used to|previously|formerly|originally|the (?:old|older|previous|earlier|former|original))\b"
)


class Question:
    def __init__(self, index: Index, text: str) -> None:
        self.index, self.text = index, text
        self.stems = stems(text)

    @cached_property
    def named(self) -> dict[str, float]:
        """The passages about something that the question names, with how distinctive that name is."""
        names = self.index.names_in(self.text)
        return {id: min(len(stems(name.key)), 4) / 4 for name in names for id in name.passages_about}

    @cached_property
    def past(self) -> datetime.date | None:
        """The latest day that it names."""
        return max((last_day(date.value) for date in find_dates(self.text)), default=None)

    @cached_property
    def looks_back(self) -> bool:
        return bool(_EARLIER_VERSION.search(self.text))

    def is_outdated(self, passage: StoredPassage) -> bool:
        """Replaced by a newer document, unless the question asks for its time or an old version."""
        if not passage.superseded_by or self.looks_back:
            return False
        numbers = {stem for stem in stems(passage.title) if stem.isdigit()}
        was_in_force = self.past and passage.replaced_on and self.past < passage.replaced_on
        return not (was_in_force or (numbers and numbers <= self.stems))

    def cosine(self, passage: StoredPassage) -> float:
        return self.index.cosine(self.text, passage)

    def keyword_score(self, passage: StoredPassage) -> float:
        return self.index.by_keyword(self.text).get(passage.id, 0.0)


def fused(index: Index, text: str) -> dict[str, float]:
    """Keyword and vector hits in one ranking.

    A passage in another language can share few words with the text, so its meaning may count for both.
    """
    by_keyword, by_meaning = index.by_keyword(text), index.by_meaning(text)
    scores = defaultdict(float, {id: 1 / (RANK_OFFSET + rank) for rank, id in enumerate(by_keyword)})
    asked_in = index.language_of(text)
    for rank, (id, language) in enumerate(index.languages(by_meaning).items()):
        share = 1 / (RANK_OFFSET + rank)
        scores[id] = share + (scores[id] if language == asked_in else max(scores[id], share))
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def reranked(index: Index, text: str, passages: list[StoredPassage]) -> dict[StoredPassage, float]:
    logits = index.relevance(text, [passage.in_context for passage in passages])
    return dict(zip(passages, logits, strict=True))


def seed_features(question: Question, effort: float = 1) -> dict[StoredPassage, Features]:
    """Find the seeds and their features. `effort` is the share of the usual number of candidates."""
    index = question.index
    similar = index.passages(list(fused(index, question.text))[: round(effort * FUSED_SEEDS)])
    named = sorted(index.passages(question.named), key=question.cosine, reverse=True)[
        : round(effort * NAMED_SEEDS)
    ]
    logits = reranked(index, question.text, list(dict.fromkeys(similar + named)))
    best_logit = max(logits.values(), default=0.0)
    best_cosine = max(map(question.cosine, logits), default=0.0)
    return {
        passage: {
            "keyword": question.keyword_score(passage),
            "cosine": question.cosine(passage),
            "cosine_behind_best": question.cosine(passage) - best_cosine,
            "is_named": passage.id in question.named,
            "name_length": question.named.get(passage.id, 0.0),
            "title_in_question": share(stems(passage.title), question.stems),
            "reranked": logit / 5,
            "reranked_behind_best": (logit - best_logit) / 5,
        }
        for passage, logit in logits.items()
    }


def share(part: set[str], whole: set[str]) -> float:
    """How much of `part` lies in `whole`."""
    return len(part & whole) / len(part) if part else 0.0
