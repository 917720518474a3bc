"""Types for the names in papers and in writing about software.

The models learnt from news, and call a library or a method a company here and a place there. So unless the
text says what a name is, its shape decides, which gives it one type in all documents.
"""

import re
from collections import Counter
from dataclasses import replace

from ...core.extraction import EntityType, Kind
from ...core.places import is_country
from ..profile import Profile
from ..sentences import Sentence
from .candidates import Candidate, Source, Spotted
from .lexicon import CONNECTORS, SOFTWARE_WORDS, TYPE_CUES, head_type
from .vocabulary import Vocabulary

# A document is about software if it has this many of the words, and they are this share of its tokens.
FEWEST_SOFTWARE_WORDS = 3
SOFTWARE_SHARE = 1 / 150
# One cue among many uses is more likely a figure of speech.
CUE_SHARE = 1 / 5
SHAPE_CONFIDENCE = 0.6
_VERSION = re.compile(r" v?\d{1,2}(?:\.\w+)*\+?$|(?<=[a-z])[ -](?:19|20)\d\d$")
_USED_AS_A_THING = re.compile(r"\b(?:[Oo]n|[Ii]n|[Uu]nder|using) ([A-Z]\w+(?: [A-Z]\w+)*)\b(?!['’])")
_VERSIONED_WORD = re.compile(r"\b([A-Z]\w+) \d{1,2}\.[\dx]")
_INNER_CAPITAL = re.compile(r"[a-z][A-Z]|^[A-Z]{2}[a-z]{2}")
_PART_OF_A_PERSON = re.compile(r"[^\W\d_]\.?|(?:Ma?c|De|O['’])?[^\W\d_][^\W\dA-Z_]+(?:-[^\W\d_]+)?\.?")


def is_technical(profile: Profile, vocabulary: Vocabulary) -> bool:
    if profile.kind in (Kind.PAPER, Kind.CONTRACT, Kind.FILING):
        return profile.kind is Kind.PAPER
    return vocabulary.count(SOFTWARE_WORDS) >= max(FEWEST_SOFTWARE_WORDS, vocabulary.size * SOFTWARE_SHARE)


def typed_by_shape(spotted: Spotted, vocabulary: Vocabulary) -> Spotted:
    products = _product_words(list(spotted))
    trimmed = {
        sentence: [_trimmed(candidate, products, vocabulary) for candidate in found]
        for sentence, found in spotted.items()
    }
    guesses = [candidate for found in trimmed.values() for candidate in found if _is_guess(candidate)]
    cued = _cued_types(guesses)
    things = products.union(*(_USED_AS_A_THING.findall(sentence.text) for sentence in spotted))

    def typed(candidate: Candidate) -> Candidate:
        if not _is_guess(candidate):
            return candidate
        if candidate.text in cued:
            return replace(candidate, type=cued[candidate.text], confidence=max(candidate.confidence, 0.8))
        if _is_credible(candidate, things if candidate.type is EntityType.PERSON else products, vocabulary):
            return candidate
        is_coined = " " not in candidate.text and _INNER_CAPITAL.search(candidate.text)
        type = EntityType.PRODUCT if is_coined else EntityType.CONCEPT
        return replace(candidate, type=type, confidence=min(candidate.confidence, SHAPE_CONFIDENCE))

    return {sentence: list(map(typed, found)) for sentence, found in trimmed.items()}


def _is_guess(candidate: Candidate) -> bool:
    return candidate.source in (Source.MODEL, Source.CAPITALS) and not is_country(candidate.text)


def _product_words(sentences: list[Sentence]) -> set[str]:
    """Find the words that have a version number, or that often stand before a word such as module."""
    versioned = {word for sentence in sentences for word in _VERSIONED_WORD.findall(sentence.text)}
    pairs = (pair for sentence in sentences for pair in re.findall(r"\b([A-Z]\w+) ([a-z]+)", sentence.text))
    modifiers = Counter(word for word, noun in pairs if noun.removesuffix("s") in SOFTWARE_WORDS)
    return versioned | {word for word, count in modifiers.items() if count > 1}


def _trimmed(candidate: Candidate, products: set[str], vocabulary: Vocabulary) -> Candidate:
    """Trim a product's version, or the project that makes it, to the product's name."""
    text = candidate.text
    if _is_guess(candidate) and (version := _VERSION.search(text)):
        return replace(candidate, end=candidate.end - len(version[0]))
    word = text.removesuffix(" project")
    is_product = word in products or _INNER_CAPITAL.search(word)
    if word != text and is_product and not vocabulary.count({"budget", "deadline"}):
        return replace(candidate, end=candidate.start + len(word), source=Source.MODEL, confidence=0.6)
    return candidate


def _cued_types(guesses: list[Candidate]) -> dict[str, EntityType]:
    """Tell names' types from wording such as "said", "works at" and "based in" around them."""
    uses = Counter(guess.text for guess in guesses)
    cues: Counter[tuple[str, EntityType]] = Counter()
    for guess in guesses:
        text = guess.sentence.text
        marked = f"{text[: guess.start][-40:]}NAME{text[guess.end :][:40]}"
        for type, cue in TYPE_CUES.items():
            may_be = type is not EntityType.PERSON or _is_shaped_like_a_person(guess.text)
            is_known = guess.confidence > 0.9 and guess.type not in (type, EntityType.CONCEPT)
            if may_be and not (is_known and guess.text.istitle()) and cue.search(marked):
                cues[guess.text, type] += 1
    rarest_first = reversed(cues.most_common())
    return {name: type for (name, type), count in rarest_first if count >= uses[name] * CUE_SHARE}


def _is_credible(guess: Candidate, things: set[str], vocabulary: Vocabulary) -> bool:
    parts = guess.text.split()
    if head_type(guess.text) is guess.type:
        return True
    if guess.type is EntityType.PERSON:
        is_name = things.isdisjoint([guess.text, *parts]) and not any(map(vocabulary.is_common_word, parts))
        is_full = len(parts) > 1 or guess.confidence > 0.9
        return is_name and is_full and _is_shaped_like_a_person(guess.text)
    is_sure = guess.confidence > 0.9 and guess.text.istitle() and things.isdisjoint(parts)
    return is_sure and not all(map(vocabulary.is_common_word, parts))


def _is_shaped_like_a_person(text: str) -> bool:
    return all(part in CONNECTORS or _PART_OF_A_PERSON.fullmatch(part) for part in text.split())
