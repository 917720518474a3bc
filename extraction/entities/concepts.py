"""The key concepts of a paper or a policy: the phrases to which it keeps returning."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy.tokens import Span, Token

from ...core.extraction import EntityType, Kind, Mention
from ...core.text import STOP_WORDS, stem, words
from ..profile import Profile
from ..readers.blocks import Role
from ..sentences import Sentence
from .lexicon import VAGUE_HEADS, VAGUE_MODIFIERS

MOST_CONCEPTS = 12
LONGEST_CONCEPT = 5  # in words
# How often a phrase must be used. A use in the title or a heading counts double.
FEWEST_USES = {Kind.PAPER: 4, Kind.POLICY: 2, Kind.PROCESS: 2}
CONFIDENCE = 0.7

Key = tuple[str, ...]


@dataclass
class _Phrase:
    spellings: Counter[str] = field(default_factory=Counter)
    passages: set[int] = field(default_factory=set)
    uses: int = 0


def key_concepts(sentences: list[Sentence], profile: Profile, named: list[Mention]) -> list[Mention]:
    if profile.kind not in FEWEST_USES:
        return []
    phrases: dict[Key, _Phrase] = defaultdict(_Phrase)
    for sentence in sentences:
        for span in _noun_phrases(sentence) if sentence.block.role is Role.PARAGRAPH else ():
            phrase = phrases[_key(span.text)]
            phrase.spellings[" ".join(span.text.split())] += 1
            phrase.passages.add(sentence.passage)
            phrase.uses += 1
    headings = [profile.title, *(each.text for each in sentences if each.block.role is Role.HEADING)]
    headed = f" {' | '.join(' '.join(_key(heading)) for heading in headings)} "
    for key, phrase in phrases.items():
        phrase.uses += 2 * (f" {' '.join(key)} " in headed)
    taken = {_key(spelling) for mention in named for spelling in mention.spellings}
    frequent = [key for key in phrases if phrases[key].uses >= FEWEST_USES[profile.kind] and key not in taken]
    frequent.sort(key=lambda key: (-phrases[key].uses, key))
    return [_mention(phrases[key]) for key in frequent[:MOST_CONCEPTS]]


def _key(text: str) -> Key:
    return tuple(map(stem, words(text)))


def _noun_phrases(sentence: Sentence) -> Iterator[Span]:
    """Yield each noun with the nouns and adjectives before it, from the first that says something."""
    span = sentence.span
    for noun in span:
        is_last = noun.i + 1 == span.end or not (noun.nbor().pos_ == "NOUN" or noun.nbor().text == "-")
        if noun.pos_ != "NOUN" or not is_last or not _is_word(noun, span) or noun.lemma_ in VAGUE_HEADS:
            continue
        start = noun.i
        while start > span.start and _is_modifier(span.doc[start - 1], span):
            start -= 1
        phrase = span.doc[start : noun.i + 1]
        is_whole = phrase[0].is_alpha and (start == span.start or phrase[0].nbor(-1).text != "-")
        if is_whole and len(phrase.text.split()) >= 2 and len(words(phrase.text)) <= LONGEST_CONCEPT:
            yield phrase


def _is_word(token: Token, sentence: Span) -> bool:
    is_plain = token.is_lower or (token.i == sentence.start and token.is_title)
    return is_plain and token.is_alpha and len(token) > 2 and token.lower_ not in STOP_WORDS


def _is_modifier(token: Token, sentence: Span) -> bool:
    is_hyphenated = not token.whitespace_ or (token.i > sentence.start and token.nbor(-1).text == "-")
    if token.text == "-":
        return not token.whitespace_
    if not _is_word(token, sentence):
        return False
    if is_hyphenated:
        return True
    describes = token.pos_ in ("NOUN", "ADJ") or token.dep_ in ("amod", "compound")
    return describes and token.lower_ not in VAGUE_MODIFIERS and token.tag_ not in ("JJR", "JJS")


def _mention(phrase: _Phrase) -> Mention:
    """Make a concept's mention, named in lower case and the singular if the document ever writes it so."""
    spellings = sorted(
        phrase.spellings, key=lambda text: (not text.islower(), len(text), -phrase.spellings[text], text)
    )
    return Mention(
        EntityType.CONCEPT,
        spellings[0],
        tuple(spellings),
        tuple(sorted(phrase.passages)),
        confidence=min(CONFIDENCE, round(phrase.uses / 10, 1)),
    )
