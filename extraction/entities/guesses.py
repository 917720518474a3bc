"""Names that a model proposes, and those that only their capitals suggest."""

import re
from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Span

from ...core.extraction import EntityType
from ...core.names import HONORIFICS
from ...core.places import is_country
from ...providers.local.tagger import Tag
from ..sentences import Sentence
from .candidates import Candidate, Source, offsets, span_at
from .layout import is_capitalised
from .lexicon import (
    AFTER_A_PERSON,
    AFTER_A_PLACE,
    BEFORE_A_PERSON,
    CONNECTORS,
    DESCRIPTORS,
    HEADS,
    OFFICES,
    SITES,
    head_type,
)

_TYPES = {
    "PER": EntityType.PERSON,
    "PERSON": EntityType.PERSON,
    "ORG": EntityType.ORGANIZATION,
    "LOC": EntityType.LOCATION,
    "GPE": EntityType.LOCATION,
    "FAC": EntityType.LOCATION,
    "PRODUCT": EntityType.PRODUCT,
    "WORK_OF_ART": EntityType.DOCUMENT,
    "LAW": EntityType.DOCUMENT,
    "EVENT": EntityType.CONCEPT,
    "MISC": EntityType.CONCEPT,
}
PARSER_CONFIDENCE = 0.6
# A tag that is less sure than this belongs to the one beside it.
UNSURE_PIECE = 0.6
_QUOTED = re.compile(r"(?<!\w)[\"“]\s?([A-Z][^\"“”]{2,70}?)[.,]?\s?[\"”]")
_WORD_REST = re.compile(r"(?:[-'’](?!s\b)(?=[A-Z])|(?<=[A-Z])-(?=\d))?\w*")
_NUMBER_AFTER_HYPHEN = re.compile(r"(?<=[A-Z]{2})-\d{1,3}\b")
_LAST_SYLLABLE = re.compile(r"-(?!(?:led|run|era|like|type|born|made)\b)[a-z]{2,4}\b")  # "Ban Ki-moon"
_PLACE_BEFORE_CAPITALS = re.compile(r"([A-Z][a-z]+(?: [A-Z][a-z]+)?) (?=[A-Z]{2,}(?: [A-Z]{2,})+\b|[A-Z]{6})")
_HYPHENATED_BEFORE = re.compile(r"\b(?:[A-Z]{2,}-)+$")
_INITIALS_BEFORE = re.compile(r"(?<![\w.])(?:[A-Z]\. ?)+$")
_TRAILING = re.compile(r"(?:\s?['’]s?|[\s,;:\"“”(\[*∗†‡_–—-]+|(?<=[a-z]{4})\.|\(.*)$")
_WITH_INITIAL = re.compile(r"[A-Z][a-z]+ (?:[A-Z]\. ?){1,2} ?[A-Z][a-z][\w'’-]+")
_INNER_CAPITAL = re.compile(r"[a-z][A-Z]")
_YEAR_IN_BRACKETS = re.compile(r"\s?\(\s?(?:1[5-9]|20)\d\d\s?\)")


def parsed_names(sentence: Sentence) -> Iterator[Candidate]:
    for entity in sentence.span.ents:
        if type := _TYPES.get(entity.label_):
            # spaCy takes any unknown word for a person. A real surname still joins its full name.
            if len(entity) == 1 and (type is EntityType.PERSON or _INNER_CAPITAL.search(entity.text)):
                type = EntityType.CONCEPT
            guess = Candidate(sentence, *offsets(sentence, entity), type, Source.MODEL, PARSER_CONFIDENCE)
            yield from _tidied(guess)


def tagged_names(sentence: Sentence, tags: list[Tag]) -> Iterator[Candidate]:
    for tag in _whole_words(sentence.text, tags):
        guess = Candidate(sentence, tag.start, tag.end, _TYPES[tag.label], Source.MODEL, tag.confidence)
        for name in _without_place(guess):
            yield from _tidied(name)


def foreign_names(sentence: Sentence, tags: list[Tag]) -> list[Candidate]:
    """Take foreign names as they were tagged, since the rules that tidy a name go by English words."""
    return [
        Candidate(sentence, tag.start, tag.end, _TYPES[tag.label], Source.MODEL, tag.confidence)
        for tag in tags
    ]


def _without_place(guess: Candidate) -> list[Candidate]:
    """Split a place off an organisation where the case changes, as in: Lisbon DAILY NEWS."""
    place = _PLACE_BEFORE_CAPITALS.match(guess.sentence.text, guess.start, guess.end)
    if not place or guess.type is not EntityType.ORGANIZATION:
        return [guess]
    first = replace(guess, end=place.end(1), type=EntityType.LOCATION)
    return [first, replace(guess, start=place.end())] if first.span[0].ent_type_ == "GPE" else [guess]


def capitalised_names(sentence: Sentence, runs: list[Span]) -> Iterator[Candidate]:
    """Find the names of works, events and whatever else the models have no label for, or missed."""
    is_label = not any(token.pos_ in ("VERB", "AUX") for token in sentence.span)
    for run in runs:
        opens = run.start == sentence.span.start or not run[0].nbor(-1).text[-1].isalnum()
        if len(run) == 1 and run[0].is_title and (is_label or (opens and run[0].pos_ != "PROPN")):
            continue
        yield from _tidied(
            Candidate(sentence, *offsets(sentence, run), EntityType.CONCEPT, Source.CAPITALS, 0.4)
        )
    for match in _QUOTED.finditer(sentence.text):
        parts = match[1].split()
        if (
            len(parts) > 1
            and all(part[0].isupper() or len(part) <= 4 for part in parts)
            and parts[-1].istitle()
        ):
            title = Candidate(sentence, *match.span(1), EntityType.CONCEPT, Source.MODEL, 0.5)
            yield _retyped(title)


def described_type(span: Span) -> EntityType | None:
    """Tell a name's type from a describing noun, as in "the novel Emma" or "Emma, a novel" and the like."""
    root = span.root
    while root.dep_ == "conj" and is_capitalised(root.head):
        root = root.head
    nouns = [child for child in root.children if child.dep_ == "appos"]
    if span.start > 0:
        nouns.append(span.doc[span.start - 1])
    if root.dep_ in ("appos", "compound"):
        nouns.append(root.head)
    elif root.dep_ == "nsubj" and root.head.lemma_ == "be":
        nouns += [child for child in root.head.children if child.dep_ == "attr"]
    elif root.dep_ == "pobj" and root.head.lower_ in ("as", "including", "like"):
        nouns.append(root.head.head)
    for noun in nouns:
        type = DESCRIPTORS.get(noun.lemma_) if noun.is_lower else None
        # "The Acme platform" may well be the platform of the company Acme.
        if type and not (root.dep_ == "compound" and noun == root.head and type is not EntityType.PRODUCT):
            return type
    return None


def _whole_words(text: str, tags: list[Tag]) -> list[Tag]:
    """The tagger cuts names at initials, hyphens and apostrophes."""
    joined: list[Tag] = []
    for tag in tags:
        rest = _WORD_REST.match(text, tag.end)
        tag = tag._replace(end=rest.end() if rest else tag.end)
        if text[tag.end : tag.end + 1] == "." and re.search(r"\b[A-Z]$|\b[JS]r$", text[tag.start : tag.end]):
            tag = tag._replace(end=tag.end + 1)
        if tag.label == "PER" and (syllable := _LAST_SYLLABLE.match(text, tag.end)):
            tag = tag._replace(end=syllable.end())
        if first_parts := _HYPHENATED_BEFORE.search(text[: tag.start]):
            tag = tag._replace(start=first_parts.start())
        if joined and _belong_together(text, joined[-1], tag):
            joined[-1] = joined[-1]._replace(end=max(tag.end, joined[-1].end))
            continue
        if tag.label == "PER" and (initials := _INITIALS_BEFORE.search(text[: tag.start])):
            tag = tag._replace(start=initials.start())
        joined.append(tag)
    return joined


def _belong_together(text: str, first: Tag, second: Tag) -> bool:
    if second.start <= first.end:
        return True
    gap = text[first.end : second.start]
    head = first if gap == " of " else second
    if gap in (" ", " of ") and first.label != "PER" and text[head.start : head.end].lower() in HEADS:
        return True
    words = text[first.start : first.end].lower().split()
    if gap in (" ", "'s ", "’s ") and text[second.start : second.end].lower().split()[-1] in SITES:
        return first.label != "PER" or gap != " "
    if gap == " " and first.label == "LOC" and words[-1] in ("mount", "lake", "fort", "cape"):
        return True
    if first.label == second.label == "LOC" and gap == " of " and words[-1] == "district":
        return True
    if gap == " " and min(first.confidence, second.confidence) < UNSURE_PIECE:
        return "MISC" not in (first.label, second.label)
    return first.label == second.label and first.label in ("PER", "ORG") and gap in (" ", ". ", ".", " & ")


def _tidied(guess: Candidate) -> Iterator[Candidate]:
    """The guess without its article, office and possessive, unless nothing like a name is left."""
    tokens = list(guess.span)
    while tokens and _is_dressing(tokens[0].text, guess.type, len(tokens)):
        tokens.pop(0)
    while tokens and not (
        is_capitalised(tokens[-1]) or tokens[-1].text[0].isdigit() or _is_uncased(tokens[-1].text)
    ):
        tokens.pop()
    if not tokens:
        return
    offset = guess.sentence.span.start_char
    start = max(guess.start, tokens[0].idx - offset)
    end = min(guess.end, tokens[-1].idx + len(tokens[-1]) - offset)
    if number := _NUMBER_AFTER_HYPHEN.match(guess.sentence.text, end):
        end = number.end()
    name = _TRAILING.sub("", guess.sentence.block.text[offset + start : offset + end])
    if len(name) < 2 or len(name) > 90 or re.search(r"[\n|=<>{}\[\]_`@\\*]|://|^\W|[a-z]\.[a-z]+\.", name):
        return
    tidy = replace(guess, start=start, end=start + len(name))
    is_verb = len(tokens) == 1 and tokens[0].tag_ == "VB" and guess.confidence < 0.7  # "Mark the exits"
    if not is_verb and not _is_nationality(span_at(tidy.sentence, tidy.start, tidy.end), guess.type):
        yield _retyped(tidy)


def _is_dressing(word: str, type: EntityType, length: int) -> bool:
    if word.lower() == "the":
        return word == "the" or type in (EntityType.ORGANIZATION, EntityType.LOCATION) or length == 1
    if re.search(r"\d{5}", word):  # a reference number
        return True
    if not word[0].isalnum() or (
        word.islower() and word.isalpha() and (word not in CONNECTORS or length == 1 or word in ("of", "for"))
    ):
        return True
    plain = word.lower().rstrip(".")
    if length == 1 and plain in OFFICES:
        return True
    return type is EntityType.PERSON and (plain in OFFICES or plain in HONORIFICS or plain in ("dear", "hi"))


def _is_uncased(word: str) -> bool:
    return word.isalpha() and not word.islower() and not word.isupper()


def _is_nationality(span: Span, type: EntityType) -> bool:
    if type is not EntityType.CONCEPT:
        return False
    words = [token for token in span if token.is_alpha]
    return bool(words) and all(
        token.ent_type_ in ("NORP", "LANGUAGE") or (token.pos_ == "ADJ" and token.is_title) for token in words
    )


def _is_parsed_as(span: Span, label: str) -> bool:
    return all(token.ent_type_ == label for token in span)


def _acts_as_a_person(guess: Candidate) -> bool:
    """Whether wording such as "directed by", "reports to" or "who" shows a person."""
    if not guess.text.istitle() or len(guess.text.split()) > 4:
        return False
    text = guess.sentence.text
    return bool(BEFORE_A_PERSON.search(text[: guess.start][-30:]) or AFTER_A_PERSON.match(text, guess.end))


def _retyped(guess: Candidate) -> Candidate:
    is_sure = guess.confidence > 0.9 and guess.type is not EntityType.CONCEPT
    if is_country(guess.text):
        return replace(guess, type=EntityType.LOCATION, confidence=0.95)
    by_head = head_type(guess.text)
    # The tagger calls a hospital a place in one sentence and a body in the next.
    is_body = by_head is EntityType.ORGANIZATION
    if by_head and (
        is_body or not (is_sure and guess.type in (EntityType.LOCATION, EntityType.ORGANIZATION))
    ):
        return replace(guess, type=by_head, confidence=max(guess.confidence, 0.7))
    if _WITH_INITIAL.fullmatch(guess.text) or (not is_sure and _acts_as_a_person(guess)):
        return replace(guess, type=EntityType.PERSON, confidence=max(guess.confidence, 0.85))
    if is_sure:
        return guess
    span = guess.span
    described = described_type(span)
    if described and (guess.type is EntityType.CONCEPT or span.root.dep_ != "compound"):
        return replace(guess, type=described, confidence=max(guess.confidence, 0.8))
    is_doubtful = guess.confidence < UNSURE_PIECE or _is_parsed_as(span, "GPE")
    if is_doubtful and guess.text.istitle() and AFTER_A_PLACE.match(guess.sentence.text, guess.end):
        return replace(guess, type=EntityType.LOCATION, confidence=0.8)
    if guess.type is not EntityType.CONCEPT:
        return guess
    if _YEAR_IN_BRACKETS.match(guess.sentence.text, guess.end) or span.root.ent_type_ == "WORK_OF_ART":
        return replace(guess, type=EntityType.DOCUMENT, confidence=0.6)
    if span.root.ent_type_ == "PRODUCT" or re.search(r"[a-z][A-Z]|[A-Za-z] ?\d", guess.text):
        return replace(guess, type=EntityType.PRODUCT, confidence=0.6)
    return replace(guess, confidence=min(guess.confidence, 0.5))
