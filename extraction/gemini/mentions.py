"""A document's mentions, as Gemini's names join those that the local pass found."""

import re
from collections import defaultdict
from dataclasses import replace

from ...core.extraction import Doubt, EntityType, Mention, Quotable
from ...core.names import name_key
from ..entities.lexicon import is_generic
from ..language.dates import find_dates
from ..language.money import find_amounts
from .replies import ReadEntity

LONGEST_NAME = 150


class Mentions:
    """A document's mentions, which keep the positions that statements and findings point at."""

    def __init__(self, local: tuple[Mention, ...]) -> None:
        self.all = list(local)
        self._by_key = {name_key(text): n for n, mention in enumerate(local) for text in mention.spellings}
        self._typed_by_model: set[int] = set()
        self._added: dict[Quotable, list[int]] = defaultdict(list)

    def add(self, entity: ReadEntity, sentence: Quotable) -> bool:
        """False if the sentence does not have this name."""
        name = entity.name.strip()
        if len(name) > LONGEST_NAME or not is_written_in(name, sentence):
            return False
        if entity.type in (EntityType.MONEY, EntityType.DATE) or is_generic(name):
            return True  # code reads values, and a stand-in is no spelling
        passage = sentence.citation.passage
        known = self._known(name, sentence)
        if known is None:
            known = self._append(
                Mention(entity.type, name, (name,), (passage,), confidence=entity.confidence)
            )
            self._typed_by_model.add(known)
        elif name_key(name) in self._by_key:
            self._confirm(known, entity, passage)
        self._added[sentence].append(known)
        return True

    def of(self, sentence: Quotable) -> list[int]:
        return [*sentence.mentions, *self._added[sentence]]

    def named(self, name: str, sentence: Quotable) -> int | None:
        """The mention that this name means, if the sentence has it, in any spelling or by a stand-in."""
        known = self._known(name, sentence)
        if known is None:
            return self._value(name, sentence) if is_written_in(name, sentence) else None
        is_there = known in sentence.mentions or any(
            is_written_in(spelling, sentence) for spelling in self.all[known].spellings
        )
        return known if is_there else None

    def _known(self, name: str, sentence: Quotable) -> int | None:
        """Find a name's mention. A part of a name that the sentence has only in full is that name."""
        if name_key(name) in self._by_key:
            return self._by_key[name_key(name)]
        quote = sentence.citation.quote
        fuller = [
            number
            for number in sentence.mentions
            for spelling in self.all[number].spellings
            if spelling in quote and _stands_in(name, spelling) and name not in quote.replace(spelling, "")
        ]
        return fuller[0] if fuller else None

    def _confirm(self, number: int, entity: ReadEntity, passage: int) -> None:
        mention = self.all[number]
        mention = replace(mention, passages=tuple(sorted({*mention.passages, passage})))
        # Gemini's first reading decides, so that a thing keeps one type in a document.
        is_surer = entity.confidence > mention.confidence or mention.type is EntityType.CONCEPT
        if is_surer and mention.value is None and number not in self._typed_by_model:
            mention = replace(mention, type=entity.type, confidence=entity.confidence, doubt=Doubt.NONE)
            self._typed_by_model.add(number)
        self.all[number] = mention

    def _value(self, written: str, sentence: Quotable) -> int | None:
        """Find a value's mention as code reads it in the sentence: the model never supplies a value."""
        quote = sentence.citation.quote
        values = [(EntityType.MONEY, each) for each in find_amounts(quote)]
        values += [(EntityType.DATE, each) for each in find_dates(quote)]
        for type, found in values:
            text = quote[found.start : found.end]
            if text in written:
                if name_key(text) not in self._by_key:
                    self._append(
                        Mention(type, text, (text,), (sentence.citation.passage,), value=found.value)
                    )
                return self._by_key[name_key(text)]
        return None

    def _append(self, mention: Mention) -> int:
        self._by_key[name_key(mention.name)] = len(self.all)
        self.all.append(mention)
        return len(self.all) - 1


def is_written_in(name: str, sentence: Quotable) -> bool:
    return _stands_in(name, sentence.citation.quote)


def _stands_in(name: str, text: str) -> bool:
    """Whether a name stands in the text, as whole words in the scripts that separate them."""
    whole = rf"(?<![A-Za-zÀ-ɏ0-9]){re.escape(name)}(?![A-Za-zÀ-ɏ0-9])"
    return bool(name.strip()) and name in text and bool(re.search(whole, text))
