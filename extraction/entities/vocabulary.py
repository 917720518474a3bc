"""What a document's own use of a word tells about it."""

import re
from collections import Counter
from collections.abc import Iterable

from ..sentences import Sentence
from .lexicon import CONNECTORS, is_generic


class Vocabulary:
    """The words that a document also writes in lower case, and which are therefore ordinary words."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self._counts = Counter(token.text for sentence in sentences for token in sentence.span)
        self._text = "\n".join(sentence.text for sentence in sentences)
        self.size = self._counts.total()

    def count(self, nouns: Iterable[str]) -> int:
        """How often they stand in exactly this case, in the singular or the plural."""
        return sum(self._counts[noun] + self._counts[noun + "s"] for noun in nouns)

    def is_ordinary(self, text: str) -> bool:
        return all(is_generic(word) or self._is_mostly_lower(word) for word in re.findall(r"[^\W_]+", text))

    def is_plain(self, text: str) -> bool:
        """Whether each of its words is also written in lower case, if only once."""
        parts = re.findall(r"[^\W_]+", text)
        return all(is_generic(word) or self.is_common_word(word.removesuffix("s")) for word in parts)

    def has_in_lower_case(self, phrase: str) -> bool:
        return self.is_plain(phrase) and phrase.lower() in self._text

    def is_common_word(self, word: str) -> bool:
        """Whether a word is ever written in lower case. Initials and the "van" of a name do not count."""
        return len(word) > 2 and word not in CONNECTORS and self.count([word.lower()]) > 0

    def is_countable(self, acronym: str) -> bool:
        """Whether an acronym has a plural, as CPU does, which shows that it is no name."""
        singular = acronym.removesuffix("s")
        return singular.isupper() and singular.isalpha() and self._counts[singular + "s"] > 0

    def _is_mostly_lower(self, word: str) -> bool:
        lower = word.lower()
        return 4 * self.count([lower]) > self._counts[word] - (word == lower)
