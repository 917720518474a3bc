"""The passages that could continue a chain, described against what it leaves open of the question."""

import math
from collections import defaultdict
from dataclasses import dataclass

from ...core.text import stems, words
from .index import HUB_DEGREE, SharedEntity, StoredPassage
from .seeds import Features, Question, share

CANDIDATES = 40
# An entity that the question itself names leads back to the question, not onward.
NAMED_LINK_WEIGHT = 0.3
# Characters before a name in which to look for the question's words: "was directed by".
CUE_LENGTH = 50


@dataclass
class Link:
    """How a candidate is tied to the chain's last passage."""

    mention: float = 0.0  # the rarity of the rarest entity that both mention
    about: float = 0.0  # the candidate is about an entity of the last passage
    back: float = 0.0  # the candidate mentions what the last passage is about
    sentence: float = 0.0  # the share of the question that stands in the sentence with the entity
    cue: float = 0.0  # a word of the question stands just before the entity
    via: str | None = None

    @property
    def strength(self) -> float:
        return self.mention + self.about


class Hop:
    def __init__(self, question: Question, chain: tuple[StoredPassage, ...]) -> None:
        self._question, self._chain, self._index = question, chain, question.index
        self._open_stems = question.stems.difference(*(passage.stems for passage in chain))
        subjects = stems(" ".join(name for passage in chain for name in (passage.title, *passage.subjects)))
        self._asked = question.stems - subjects
        kept = [word for word in question.text.split() if not stems(word) or stems(word) - subjects]
        self._rest = " ".join(kept) or question.text
        open_words = [word for word in words(question.text) if stems(word) & self._open_stems]
        self._by_keyword = self._index.by_keyword(" ".join(open_words))
        self._by_meaning = self._index.by_meaning(self._rest)
        self.links: dict[str, Link] = defaultdict(Link)
        for entity in self._index.shared_entities(chain[-1]):
            self._follow(entity)

    def features(self) -> dict[StoredPassage, Features]:
        ids = {*self.links, *self._by_keyword, *self._by_meaning, *self._question.named}
        ids -= {passage.id for passage in self._chain}
        promising = sorted(ids, key=lambda id: (-self._promise(id), id))[:CANDIDATES]
        return {passage: self._describe(passage) for passage in self._index.passages(promising)}

    def _follow(self, entity: SharedEntity) -> None:
        rarity = max(0.0, 1 - math.log(max(entity.degree - 1, 1), HUB_DEGREE))
        if stems(entity.name) <= self._question.stems:
            rarity *= NAMED_LINK_WEIGHT
        sentence, cue = (0.0, 0.0) if entity.is_subject else self._surroundings(entity)
        for id in {*entity.mentioning, *entity.about}:
            link, strength = self.links[id], self.links[id].strength
            if id in entity.about:
                link.about = max(link.about, 0.3 + 0.7 * rarity)
            if entity.is_subject:
                link.back = max(link.back, 1 / math.log(entity.degree + 2))
            link.mention = max(link.mention, rarity)
            link.sentence = max(link.sentence, sentence * rarity)
            link.cue = max(link.cue, cue * rarity)
            if link.strength > strength:
                link.via = entity.name

    def _surroundings(self, entity: SharedEntity) -> tuple[float, float]:
        """How well the words around the entity, in the last passage, fit the question."""
        last = self._chain[-1]
        asked = beginnings(self._asked - stems(entity.name))
        sentence = cue = 0.0
        for start, end in last.sentences:
            text = last.text[start:end]
            for position in (text.find(alias) for alias in entity.aliases if alias in text):
                before = text[max(position - CUE_LENGTH, 0) : position]
                sentence = max(sentence, share(asked, beginnings(stems(text))))
                cue = max(cue, float(bool(asked & beginnings(stems(before)))))
        return sentence, cue

    def _promise(self, id: str) -> float:
        """Score a passage roughly, from what is known before it is fetched."""
        whole = self._index.by_meaning(self._question.text)
        similarity = 0.7 * self._by_keyword.get(id, 0) + self._by_meaning.get(id, 0.2) + whole.get(id, 0.2)
        return self.links[id].strength + (id in self._question.named) + similarity

    def _describe(self, passage: StoredPassage) -> Features:
        question, last, link = self._question, self._chain[-1], self.links[passage.id]
        cosine = self._index.cosine(self._rest, passage)
        keyword = self._by_keyword.get(passage.id, 0.0)
        return {
            "mention_link": link.mention,
            "about_link": link.about,
            "back_link": link.back,
            "link_sentence": link.sentence,
            "link_cue": link.cue,
            "open_keyword": keyword,
            "open_cosine": cosine,
            "open_cosine_behind_best": cosine - max(self._by_meaning.values(), default=0.0),
            "open_words_covered": len(self._open_stems & passage.stems) / (len(question.stems) or 1),
            "keyword": question.keyword_score(passage),
            "cosine": question.cosine(passage),
            "is_named": passage.id in question.named,
            "name_length": question.named.get(passage.id, 0.0),
            "title_in_open_words": share(stems(passage.title), self._open_stems),
            "cosine_to_last": passage.cosine(last),
            "same_title": passage.title == last.title,
            "mention_link_by_cosine": link.mention * cosine,
            "about_link_by_cosine": link.about * cosine,
            "mention_link_by_keyword": link.mention * keyword,
            "about_link_by_cue": link.about * link.cue,
        }


def beginnings(word_stems: set[str]) -> set[str]:
    """Looser than stems, which keep "director" and "directed" apart."""
    return {stem[:5] for stem in word_stems}
