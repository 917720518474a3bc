"""Corrects a paper's names: its authors are people, and the authors that it cites are not."""

from collections.abc import Callable
from dataclasses import replace

from ...core.extraction import EntityType, Mention
from ..entities.names import Names, Occurrence
from ..sentences import Sentence
from .front import Author
from .terms import Place, places_of

AUTHOR_CONFIDENCE = 0.95
IsUnwanted = Callable[[Sentence, Occurrence], bool]


def without(names: Names, is_unwanted: IsUnwanted) -> Names:
    """Drop these occurrences, and the mentions and spellings that had no other."""
    kept = {
        sentence: [each for each in found if not is_unwanted(sentence, each)]
        for sentence, found in names.occurrences.items()
    }
    before, after = places_of(names), places_of(replace(names, occurrences=kept))
    held = {names.owner, names.subject, *names.terms.values()}
    held |= {number for numbers in names.links.values() for number in numbers}
    mentions, moved = [], {}
    for number, mention in enumerate(names.mentions):
        was, now = before.get(number, []), after.get(number, [])
        if now or number in held or not (was or mention.value):
            moved[number] = len(mentions)
            mentions.append(_narrowed(mention, was, now) if now and len(now) < len(was) else mention)
    return replace(
        names,
        mentions=mentions,
        occurrences={
            sentence: [replace(each, mention=moved[each.mention]) for each in found if each.mention in moved]
            for sentence, found in kept.items()
        },
        owner=moved.get(names.owner),
        subject=moved.get(names.subject),
        links={sentence: [moved[number] for number in numbers] for sentence, numbers in names.links.items()},
        terms={term: moved[number] for term, number in names.terms.items()},
    )


def _narrowed(mention: Mention, was: list[Place], now: list[Place]) -> Mention:
    passages, texts = {sentence.passage for sentence, _ in now}, {each.span.text for _, each in now}
    gone = {each.span.text for _, each in was} - texts
    spellings = tuple(text for text in mention.spellings if text not in gone) or tuple(sorted(texts))
    return replace(
        mention,
        name=mention.name if mention.name in spellings else max(spellings, key=len),
        spellings=spellings,
        passages=tuple(sorted(passages)),
        subject_of=tuple(passage for passage in mention.subject_of if passage in passages),
    )


def with_authors(names: Names, authors: list[Author]) -> tuple[Names, list[int]]:
    """Add the authors to the names, and give each author's mention."""
    mentions, occurrences = list(names.mentions), dict(names.occurrences)
    people = {each.name: n for n, each in enumerate(mentions) if each.type is EntityType.PERSON}
    numbers = []
    for author in authors:
        sentence, name = author.sentence, author.name
        number = people.setdefault(name, len(mentions))
        if number == len(mentions):
            mentions.append(Mention(EntityType.PERSON, name, (name,), (), confidence=AUTHOR_CONFIDENCE))
        passages = tuple(sorted({*mentions[number].passages, sentence.passage}))
        mentions[number] = replace(mentions[number], passages=passages)
        numbers.append(number)
        span = sentence.span.doc.char_span(author.start, author.start + len(name), alignment_mode="expand")
        found = occurrences[sentence]
        if (
            span
            and span.end <= sentence.span.end
            and not any(_overlap(each, span.start, span.end) for each in found)
        ):
            occurrences[sentence] = sorted(
                [*found, Occurrence(span, number)], key=lambda each: each.span.start
            )
    return replace(names, mentions=mentions, occurrences=occurrences), numbers


def _overlap(occurrence: Occurrence, start: int, end: int) -> bool:
    return occurrence.span.start < end and start < occurrence.span.end
