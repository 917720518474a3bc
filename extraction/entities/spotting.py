"""Runs the rules and the models over a document, and keeps the candidates that are names."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from spacy.tokens import Span

from ...core.extraction import EntityType, Kind
from ...core.text import words
from ...providers.local.tagger import Tag
from ..profile import Profile
from ..readers.blocks import Role
from ..sentences import Sentence
from .candidates import Candidate, Source, offsets, without_overlaps
from .definitions import Definitions, spelled_out
from .forms import formed_names
from .guesses import capitalised_names, parsed_names, tagged_names
from .layout import capitalised_runs, has_telling_capitals
from .lexicon import is_generic
from .structure import field_names, paper_authors, structural_names

Tagger = Callable[[Sequence[str]], list[list[Tag]]]
Spotted = dict[Sentence, list[Candidate]]

_SHOUTED = re.compile(r"\b[A-Z]{3,}(?: [A-Z]\.)?(?: [A-Z]{3,})+\b")
_EXCEPTION_CLASS = re.compile(r"\w+(?:Error|Exception|Warning)s?")
_CITED_AUTHOR = re.compile(r" et al\b|(?: (?:and|&) [A-Z][\w-]+)?(?:, | \()(?:19|20)\d\d[a-z]?[);,]")


class Vocabulary:
    """The words that a document also writes in lower case, and which are therefore ordinary words."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self._counts = Counter(token.text for sentence in sentences for token in sentence.span)

    def is_ordinary(self, text: str) -> bool:
        return all(is_generic(word) or self._is_mostly_lower(word) for word in re.findall(r"[^\W_]+", text))

    def _is_mostly_lower(self, word: str) -> bool:
        lower = word.lower()
        return 4 * (self._counts[lower] + self._counts[lower + "s"]) > self._counts[word] - (word == lower)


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
    if tagger:
        unsettled = _unsettled({sentence: runs[sentence] for sentence in prose}, spotted, vocabulary)
        tagged = tagger([_recased(sentence.text) for sentence in unsettled])
        for sentence, tags in zip(unsettled, tagged, strict=True):
            spotted[sentence] += tagged_names(sentence, tags)
    for sentence in prose:
        if not tagger:
            spotted[sentence] += parsed_names(sentence)
        spotted[sentence] += [*spelled_out(sentence), *capitalised_names(sentence, runs[sentence])]
    return {sentence: without_overlaps(found) for sentence, found in spotted.items()}


def names_only(
    spotted: Spotted, profile: Profile, definitions: Definitions, vocabulary: Vocabulary
) -> Spotted:
    """Without generic words, defined terms and the authors of cited works."""
    terms = {
        form.casefold() for term in definitions.terms for form in (term, term + "s", term.removesuffix("s"))
    }
    series = (profile.series or "").strip(" -")
    defined = {*definitions.aliases.values(), *definitions.stand_ins.values()}

    def is_name(candidate: Candidate) -> bool:
        text = candidate.text
        if candidate.source is Source.STRUCTURE or candidate.value or text in defined:
            return True
        if text.casefold() in terms or text.removesuffix("s") == series or _EXCEPTION_CLASS.fullmatch(text):
            return False
        if candidate.source is Source.FORM:
            # Every filer has an "Annual Report", whereas a company has one "Travel Policy".
            return not (
                profile.kind is Kind.FILING and candidate.type is EntityType.DOCUMENT and is_generic(text)
            )
        if profile.kind is Kind.PAPER and _CITED_AUTHOR.match(candidate.sentence.text, candidate.end):
            return False
        return not is_generic(text) and not _is_ordinary(candidate, vocabulary)

    return {sentence: list(filter(is_name, found)) for sentence, found in spotted.items()}


def repeats(sentences: list[Sentence], spellings: dict[str, EntityType]) -> Iterator[Candidate]:
    """Each place where a known spelling stands, also in capitals."""
    forms = spellings | {text.upper(): type for text, type in spellings.items() if " " in text}
    by_first_word: dict[str, list[str]] = {}
    for text in sorted(forms, key=len, reverse=True):
        if first := re.match(r"\w+", text):
            by_first_word.setdefault(first[0], []).append(text)
    for sentence in sentences:
        text = sentence.text
        for word in re.finditer(r"(?<![\w@/.])\w+", text):
            for form in by_first_word.get(word[0], ()):
                end = word.start() + len(form)
                if text.startswith(form, word.start()) and not re.match(
                    r"[\w@]|\.[a-z]", text[end : end + 2]
                ):
                    yield Candidate(sentence, word.start(), end, forms[form], Source.REPEAT, 0.0)
                    break


def _is_ordinary(candidate: Candidate, vocabulary: Vocabulary) -> bool:
    text = candidate.text
    if candidate.source is Source.REPEAT or (candidate.confidence > 0.9 and len(words(text)) > 1):
        return False
    if candidate.source is Source.CAPITALS and candidate.sentence.block.role is Role.ROW:
        return True
    is_typed_phrase = candidate.confidence >= 0.7 and " " in text
    return not is_typed_phrase and vocabulary.is_ordinary(text)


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
