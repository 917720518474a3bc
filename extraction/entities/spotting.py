"""Runs the rules and the models over a document."""

import re
from collections.abc import Callable, Iterator, Sequence

from spacy.tokens import Span

from ...core.extraction import EntityType, Kind
from ...core.languages import ENGLISH
from ...providers.local.tagger import Tag
from ..profile import Profile
from ..sentences import Sentence
from .candidates import Candidate, Source, Spotted, offsets, without_overlaps
from .definitions import spelled_out
from .forms import formed_names
from .guesses import capitalised_names, foreign_names, parsed_names, tagged_names
from .layout import capitalised_runs, has_telling_capitals
from .structure import field_names, paper_authors, structural_names
from .vocabulary import Vocabulary

Tagger = Callable[[Sequence[str], bool], list[list[Tag]]]  # texts, and whether they are not in English

_SHOUTED = re.compile(r"\b[A-Z]{3,}(?: [A-Z]\.)?(?: [A-Z]{3,})+\b")


def spot(
    sentences: list[Sentence], profile: Profile, vocabulary: Vocabulary, tagger: Tagger | None
) -> Spotted:
    prose = dict.fromkeys(filter(has_telling_capitals, sentences))
    runs = {sentence: capitalised_runs(sentence) for sentence in sentences}
    spotted = {
        sentence: [
            *structural_names(sentence, profile),
            *formed_names(sentence, runs[sentence], sentence in prose),
        ]
        for sentence in sentences
    }
    for field in profile.fields:
        if field.sentence in spotted:
            spotted[field.sentence] += field_names(field, profile)
    for author in paper_authors(sentences, profile) if profile.kind is Kind.PAPER else ():
        spotted[author.sentence].append(author)
    # Capitals and the English models mislead in other languages: German has a capital on every noun.
    foreign = [sentence for sentence in prose if sentence.language != ENGLISH]
    prose = dict.fromkeys(sentence for sentence in prose if sentence.language == ENGLISH)
    if tagger:
        for sentence, tags in zip(foreign, tagger([each.text for each in foreign], True), strict=True):
            spotted[sentence] += foreign_names(sentence, tags)
        unsettled = _unsettled({sentence: runs[sentence] for sentence in prose}, spotted, vocabulary)
        tagged = tagger([_recased(sentence.text) for sentence in unsettled], False)
        for sentence, tags in zip(unsettled, tagged, strict=True):
            spotted[sentence] += tagged_names(sentence, tags)
    for sentence in prose:
        if not tagger:
            spotted[sentence] += parsed_names(sentence)
        spotted[sentence] += [*spelled_out(sentence), *capitalised_names(sentence, runs[sentence])]
    return {sentence: without_overlaps(found) for sentence, found in spotted.items()}


def repeats(sentences: list[Sentence], spellings: dict[str, EntityType]) -> Iterator[Candidate]:
    """Find each place where a known spelling stands, also in capitals."""
    forms = spellings | {text.upper(): type for text, type in spellings.items() if " " in text}
    by_first_word: dict[str, list[str]] = {}
    for text in sorted(forms, key=len, reverse=True):
        if first := re.match(r"\w+", text):
            by_first_word.setdefault(first[0], []).append(text)
    for sentence in sentences:
        text = sentence.text
        for word in re.finditer(r"(?<![\w/.])(?<!\w@)\w+", text):
            for form in by_first_word.get(word[0], ()):
                end = word.start() + len(form)
                if text.startswith(form, word.start()) and not re.match(
                    r"[\w@]|\.[a-z]", text[end : end + 2]
                ):
                    yield Candidate(sentence, word.start(), end, forms[form], Source.REPEAT, 0.0)
                    break


def _recased(text: str) -> str:
    """The tagger cuts up "MARIA ORTIZ", but knows "Maria Ortiz"."""
    recased = _SHOUTED.sub(lambda shouted: shouted[0].title(), text)
    return recased if len(recased) == len(text) else text


def _unsettled(runs: dict[Sentence, list[Span]], spotted: Spotted, vocabulary: Vocabulary) -> list[Sentence]:
    """The sentences in which a capitalised phrase that no rule explains appears for the first time."""
    seen = {candidate.text for found in spotted.values() for candidate in found}
    chosen = []
    for sentence, phrases in runs.items():
        ruled = [candidate for candidate in spotted[sentence] if candidate.source <= Source.FORM]
        fresh = []
        for phrase in phrases:
            start, end = offsets(sentence, phrase)
            is_ruled = any(other.start <= start and end <= other.end for other in ruled)
            is_plain_opening = start == 0 and len(phrase) == 1 and phrase[0].pos_ not in ("PROPN", "NOUN")
            if not (
                is_ruled or is_plain_opening or phrase.text in seen or vocabulary.is_ordinary(phrase.text)
            ):
                fresh.append(phrase.text)
        if fresh:
            chosen.append(sentence)
            seen.update(fresh)
    return chosen
