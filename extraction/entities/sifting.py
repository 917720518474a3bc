"""Takes out the candidates that name nothing: generic words, defined terms, labels and code."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from ...core.extraction import EntityType, Kind
from ...core.languages import ENGLISH
from ...core.names import is_body
from ...core.places import is_country
from ...core.text import words
from ..profile import Profile
from ..readers.blocks import Role
from ..sentences import Sentence
from .candidates import Candidate, Source, Spotted
from .definitions import Definitions
from .lexicon import CURRENCY_NAME, LICENCE_HEADING, STREET, head_type, is_generic
from .roles import is_role
from .vocabulary import Vocabulary

_EXCEPTION_CLASS = re.compile(r"\w+(?:Error|Exception|Warning)s?")
_CITED_AUTHOR = re.compile(r" et al\b|(?: (?:and|&) [A-Z][\w-]+)?(?:, | \()(?:19|20)\d\d[a-z]?[);,]")
_QUOTED_EXAMPLE = re.compile(r"“[^“”]{25,}”")
_USED_AS_CODE = re.compile(
    r"\b(?:class|import|raise|except|struct|new|extends) ([A-Z]\w+)"
    r"|\b([A-Z]\w+)(?:\((?!s\))|\[(?![\d#])| ?\*(?!\*)|_[A-Za-z])"
)
_HEAD_OF = re.compile(r"\b(?:Head|Director|President|VP|Manager) of $")
_MODEL_NUMBER = re.compile(r"\b[A-Z]\d{2,4}[A-Z]?\b")
_BRANDED_SERIES = re.compile(r"\w (?:[A-Z][a-z]+[A-Z]\w*|[A-Z]{4,}) ([A-Z]{3,6}) \d")


def names_only(
    spotted: Spotted,
    sentences: list[Sentence],
    profile: Profile,
    definitions: Definitions,
    vocabulary: Vocabulary,
) -> Spotted:
    """Keep the candidates that are names. `sentences` include the code, which shows identifiers."""
    sieve = _Sieve(
        profile,
        vocabulary,
        terms={
            form.casefold()
            for term in definitions.terms
            for form in (term, term + "s", term.removesuffix("s"))
        },
        defined={*definitions.aliases.values(), *definitions.stand_ins.values()},
        aliases={alias.removesuffix("s") for alias in definitions.aliases},
        code=_identifiers(sentences),
    )
    brands = {series for sentence in spotted for series in _BRANDED_SERIES.findall(sentence.text)}
    return {
        sentence: [_as_model(candidate, brands, profile) for candidate in found if sieve.is_name(candidate)]
        for sentence, found in spotted.items()
    }


@dataclass(frozen=True)
class _Sieve:
    profile: Profile
    vocabulary: Vocabulary
    terms: set[str]
    defined: set[str]
    aliases: set[str]
    code: set[str]

    def is_name(self, candidate: Candidate) -> bool:
        text, kind = candidate.text, self.profile.kind
        if candidate.source is Source.STRUCTURE or candidate.value or text in self.defined:
            return True
        series = (self.profile.series or "").strip(" -")
        if (
            text.casefold() in self.terms
            or text.removesuffix("s") == series
            or _EXCEPTION_CLASS.fullmatch(text)
        ):
            return False
        if candidate.source is Source.FORM and text.startswith("Project "):
            own = text.removeprefix("Project ")  # "Project Maintainers" are no project
            return not (own.endswith(("s", "ing", "ion")) and self.vocabulary.is_plain(own))
        if candidate.source is Source.FORM:
            # Every filer has an "Annual Report", whereas a company has one "Travel Policy".
            return not (kind is Kind.FILING and candidate.type is EntityType.DOCUMENT and is_generic(text))
        if is_body(text) and head_type(text) and kind not in (Kind.FILING, Kind.CONTRACT):
            return not is_role(text)
        if is_generic(text) or _is_part_of_something_else(candidate) or _is_in_a_job_title(candidate):
            return False
        is_thing = candidate.type in (EntityType.CONCEPT, EntityType.PRODUCT)
        if is_thing and LICENCE_HEADING.fullmatch(candidate.sentence.section or ""):
            return False
        if kind is Kind.PAPER:
            return not (self._is_incidental(candidate) or self._is_ordinary(candidate))
        # A filing capitalises the heads of its tables and forms, which no model takes for names.
        is_caption = kind is Kind.FILING and candidate.source is Source.CAPITALS
        return not (is_caption or text in self.code or self._is_noun(text) or self._is_ordinary(candidate))

    def _is_noun(self, text: str) -> bool:
        return self.vocabulary.is_countable(text) and text.removesuffix("s") not in self.aliases

    def _is_incidental(self, candidate: Candidate) -> bool:
        """Whether it is a cited author, a word of an example, or a label such as Majority."""
        text, sentence = candidate.text, candidate.sentence.text
        if _CITED_AUTHOR.match(sentence, candidate.end) and not _is_coined(text):
            return True
        if any(candidate.overlaps(*example.span()) for example in _QUOTED_EXAMPLE.finditer(sentence)):
            return True
        word = text.rstrip("0123456789")
        return word.istitle() and word.isalpha() and self.vocabulary.is_common_word(word)

    def _is_ordinary(self, candidate: Candidate) -> bool:
        text = candidate.text
        if candidate.sentence.language != ENGLISH and text.lower() == text.upper():
            return False  # its script has no capitals to go by
        if candidate.source is Source.REPEAT or (candidate.confidence > 0.9 and len(words(text)) > 1):
            return False
        if candidate.source is Source.CAPITALS and candidate.sentence.block.role is Role.ROW:
            return True
        is_typed_phrase = candidate.confidence >= 0.7 and " " in text
        return not is_typed_phrase and self.vocabulary.is_ordinary(text)


def _is_coined(text: str) -> bool:
    """Whether a word is coined, as LSTM is, and so names a method and no author."""
    return " " not in text and sum(map(str.isupper, text)) > 2


def _is_in_a_job_title(candidate: Candidate) -> bool:
    """The title itself, or the "Logistics" of "Head of Logistics at Tarn"."""
    text, sentence = candidate.text, candidate.sentence.text
    if candidate.type is EntityType.PERSON and candidate.confidence > 0.9:
        return False
    is_field = _HEAD_OF.search(sentence[: candidate.start]) and re.match(
        r" at [A-Z]", sentence[candidate.end :]
    )
    return bool(is_field) or is_role(text)


def _is_part_of_something_else(candidate: Candidate) -> bool:
    """Whether it is a currency, a field's label, the end of a case number, or an address's street."""
    sentence = candidate.sentence.text
    before, after = sentence[: candidate.start], sentence[candidate.end :]
    currency = CURRENCY_NAME.match(sentence, candidate.start)
    if currency and currency.end() >= candidate.end and not is_country(candidate.text):
        return True
    is_unsure = candidate.confidence <= 0.6
    if is_unsure and after.startswith(":") and (not before or before.endswith("\n")):
        return True
    if re.search(r"\d{3}-$", before[-4:]) and candidate.text.isupper():
        return True
    return bool(re.search(r"\d $", before[-2:]) and STREET.search(candidate.text))


def _identifiers(sentences: list[Sentence]) -> set[str]:
    """The words that are called, indexed or declared, and not only now and then."""
    if not any(sentence.block.role is Role.CODE for sentence in sentences):
        return set()
    text = "\n".join(sentence.text for sentence in sentences)
    as_code = Counter(declared or called for declared, called in _USED_AS_CODE.findall(text))
    uses = Counter(re.findall(r"\b[A-Z][^\W_]+", text))
    return {word for word, count in as_code.items() if 6 * count >= uses[word]}


def _as_model(candidate: Candidate, brands: set[str], profile: Profile) -> Candidate:
    """Retype "SONAR 300" as a product, if it follows a brand elsewhere or is listed with models."""
    series, _, number = candidate.text.partition(" ")
    if candidate.type is not EntityType.DOCUMENT or not (series.isupper() and number.isdigit()):
        return candidate
    is_model = series in brands or len(_MODEL_NUMBER.findall(candidate.sentence.text)) > 1
    is_own_series = profile.series == f"{series} "
    return replace(candidate, type=EntityType.PRODUCT) if is_model and not is_own_series else candidate
