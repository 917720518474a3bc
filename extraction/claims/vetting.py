"""Checks what a model wrote against the text that it was to rest on."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

from ...core.languages import foreign_language
from ...core.settings import Settings
from ...core.text import STOP_WORDS, unaccented, words
from ..language.values import DATE, Fit, Value, fit
from .arithmetic import is_worked_out
from .excerpts import Sentence
from .judge import Verdict, judge_text
from .parsing import content_of, is_in, parse

# "One" and "two" count the sources as often as they give a figure.
LARGEST_TALLY = 2
_QUOTATION = re.compile(r"[\"“„«]([^\"“”«»]+)[\"”“»]|(?<!\w)['‘]([^'‘’]+)['’](?!\w)")
_SENTENCE_END = re.compile(r"\n+|(?<=[a-z\d)][.!?]) +(?=[A-Z])|(?<=[。！？])")


class Standing(StrEnum):
    SUPPORTED = "supported"
    UNSUPPORTED = "unsupported"
    CONTRADICTED = "contradicted"


class Grounds:
    """The quotes that a statement cites, and the `background` that it may draw on too: titles, dates and
    sums.
    """

    def __init__(self, quotes: Iterable[Sentence | str], background: Iterable[str | None] = ()) -> None:
        given = [Sentence(each) if isinstance(each, str) else each for each in quotes]
        self._sentences = [
            Sentence(text, each.context)
            for each in given
            for text in _SENTENCE_END.split(each.text)
            if text.strip()
        ]
        self._texts = [
            *(text for each in given for text in (each.text, each.context)),
            *filter(None, background),
        ]

    def vet(self, statement: str, settings: Settings) -> Standing:
        """The judge reads it against the quotes.

        A figure that code can work out from them counts as stated.
        """
        if not self._sentences:
            return Standing.UNSUPPORTED
        worked_out = [statement] if self._is_calculation(statement) else []
        evidence = [*self._sentences, *map(Sentence, worked_out)]
        verdict = judge_text(evidence, statement, settings).verdict
        if verdict is Verdict.CONTRADICTS:
            return Standing.CONTRADICTED
        is_supported = verdict is Verdict.AGREES and not self.inventions(statement)
        return Standing.SUPPORTED if is_supported else Standing.UNSUPPORTED

    def inventions(self, statement: str) -> list[str]:
        """The names, values and quotations of `statement` that these grounds lack. No model runs."""
        claim = parse(statement)
        names = () if self._is_foreign(statement) else claim.names
        found = [name for name in names if not name[0].isdigit() and not is_in(name, self._content)]
        found += [" ".join(pair) for pair in _name_pairs(statement) if self._is_spliced(pair)]
        found += [claim.written(value) for value in self._unstated(statement) if not self._is_derived(value)]
        quotations = [double or single for double, single in _QUOTATION.findall(statement)]
        return found + [each for each in quotations if f" {' '.join(words(each))} " not in self._wording]

    def has_only_its_names(self, statement: str) -> bool:
        """Stricter than `inventions`: a first word may be a name too, so it must stand in the grounds."""
        first = () if self._is_foreign(statement) else parse(statement).words[:1]
        return not self.inventions(statement) and all(
            is_in(word, self._content) for word in first if statement.startswith(word)
        )

    def _is_foreign(self, statement: str) -> bool:
        """Whether it or its quotes are not in English, so that a name may be translated or inflected."""
        quoted = " ".join(each.text for each in self._sentences)
        return bool(foreign_language(statement) or foreign_language(quoted))

    def _is_calculation(self, statement: str) -> bool:
        """Whether it gives a result together with the figures that it came from, and nothing else that is
        new.
        """
        unstated = self._unstated(statement)
        shown = [value for value in parse(statement).values if value not in unstated]
        return bool(unstated) and all(is_worked_out(value, shown) for value in unstated)

    def _unstated(self, statement: str) -> list[Value]:
        claim = parse(statement)
        return [
            value
            for value in claim.values
            if not (value.unit is None and value.middle <= LARGEST_TALLY and claim.written(value).isalpha())
            if not any(_gives(stated, value) for stated in self._values)
        ]

    def _is_derived(self, value: Value) -> bool:
        return is_worked_out(
            value, [each for sentence in self._sentences for each in parse(sentence.text).values]
        )

    def _is_spliced(self, pair: tuple[str, str]) -> bool:
        """Whether a name is spliced from two, as "Ida Quinn" is from Ida Voss and Orla Quinn."""
        if f" {' '.join(pair)} " in self._wording:
            return False
        starts_a_name = any(pair[0] == first for first, _ in self._pairs)
        return starts_a_name and any(pair[1] == second for _, second in self._pairs)

    @cached_property
    def _values(self) -> list[Value]:
        return [value for text in self._texts for value in parse(text).values]

    @cached_property
    def _content(self) -> frozenset[str]:
        return frozenset().union(*map(content_of, self._texts))

    @cached_property
    def _wording(self) -> str:
        return f" {' '.join(words(' '.join(self._texts)))} "

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return {pair for text in self._texts for pair in _name_pairs(text)}


def _gives(stated: Value, value: Value) -> bool:
    """Whether a stated value gives this one. A table may have the unit in a header, and the figure bare."""
    is_alike = stated.unit == value.unit or (
        None in (stated.unit, value.unit) and DATE not in (stated.unit, value.unit)
    )
    return is_alike and (stated.middle == value.middle or fit(value, stated) is Fit.HOLDS)


def _name_pairs(text: str) -> Iterator[tuple[str, str]]:
    for run in re.findall(r"[^\W\d_]+(?: [^\W\d_]+)+", unaccented(text)):
        for first, second in pairwise(run.split()):
            pair = first.casefold(), second.casefold()
            if first[0].isupper() and second[0].isupper() and STOP_WORDS.isdisjoint(pair):
                yield pair
