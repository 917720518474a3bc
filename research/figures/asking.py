"""Reads a question for the measures that it asks about, and judges whether figures can answer it."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from ...core.text import stems
from .lines import Match, matches
from .results import Series
from .series import Accounts
from .subjects import Subject
from .timing import Timing, read_timing
from .vocabulary import ASKING, CUES, DERIVED, MEANT, MEASURES, Term, terms_in, without_brackets

MOST_MEASURES = 3
# What may stand between a measure and a word that narrows it: "revenue from the Nordic stores".
_JOINED = re.compile(
    r"(?i)[\s'-]*(?:s\s+)?(?:(?:generated |earned )?"
    r"(?:from|in|for|of|by|per|on|at|excluding|without) (?:the |its |their )?)?"
)
_NEXT_CLAUSE = re.compile(r"(?i)[?.;]|,? and (?:what|how|why)\b")
_UNREAD = ("trend", "latest", "change", "comparison", "share", "cause", "source")


@dataclass(frozen=True)
class Chosen:
    """One measure, in a series for each duration."""

    terms: frozenset[str]
    series: list[Series]
    is_tabled: bool


class Asked:
    def __init__(self, question: str) -> None:
        self.text = question
        timing, rest = read_timing(without_brackets(question))
        self.timing: Timing = timing
        for cue in _UNREAD:
            rest = CUES[cue].sub("|", rest)
        self._rest = rest

    def has(self, cue: str) -> bool:
        return bool(CUES[cue].search(self.text))

    @cached_property
    def names_a_measure(self) -> bool:
        return any(term.is_measure for term in terms_in(self._rest))

    @cached_property
    def asks_why(self) -> bool:
        """Whether it asks for a cause first of all, and not only after it has asked for the figures."""
        cause = CUES["cause"].search(self.text)
        return cause is not None and not any(term.is_measure for term in terms_in(self.text[: cause.start()]))

    def terms(self, subjects: list[Subject]) -> list[Term]:
        """List the question's terms, without the names of these subjects."""
        names = [word for subject in subjects for word in subject.key]
        rest = self._rest
        for name in names:
            rest = re.sub(rf"(?i)\b{re.escape(name)}\b", lambda found: "|" * len(found[0]), rest)
        terms = [term for term in terms_in(rest) if term.name not in ("inc", "ltd", "corp", "plc")]
        return [
            Term(MEANT.get(each.name, each.name), each.start, each.end, each.is_measure) for each in terms
        ]

    def topic(self, terms: list[Term]) -> tuple[str, set[str]]:
        """What its first clause asks about, as written, and the stems of the names in that."""
        clause = _NEXT_CLAUSE.search(self._rest, terms[0].end) if terms else None
        own = [
            each for each in terms if each.name not in ASKING and (not clause or each.start < clause.start())
        ]
        written = [self._rest[each.start : each.end] for each in own]
        names = [
            word for each, word in zip(own, written, strict=True) if self._is_a_name(each) and each.start
        ]
        return " ".join(written), stems(" ".join(names))

    def choose(self, accounts: Accounts, terms: list[Term]) -> list[Chosen]:
        """The measures that the terms name, in the order in which they do."""
        asked = frozenset(term.name for term in terms)
        chosen: list[Chosen] = []
        for match in matches(accounts.lines, asked):
            if self._adds(match, chosen) and (series := accounts.series(match)):
                chosen.append(Chosen(match.covered, series, match.lines[0].is_tabled))
        for measure in sorted(asked & DERIVED.keys()):
            if not any(measure in each.terms for each in chosen) and (series := accounts.derived(measure)):
                chosen.append(Chosen(frozenset({measure}), series, is_tabled=True))
        places = {term.name: term.start for term in reversed(terms)}
        return sorted(chosen[:MOST_MEASURES], key=lambda each: min(places[name] for name in each.terms))

    def unread(self, terms: list[Term], chosen: list[Chosen]) -> list[Term]:
        covered = {name for each in chosen for name in each.terms}
        return [term for term in terms if term.name not in covered and term.name not in ASKING]

    def skipped(self, terms: list[Term], chosen: list[Chosen]) -> str:
        """Words that go with the name of a line, and are in none: "online" in "online and wholesale"."""
        lines = [
            term for term in terms if not term.is_measure and any(term.name in each.terms for each in chosen)
        ]
        for term, line in product(self.unread(terms, chosen), lines):
            if self._rest[min(term.end, line.end) : max(term.start, line.start)].strip() in ("", "and", "or"):
                return self._rest[term.start : term.end]
        return ""

    def is_about(self, terms: list[Term], chosen: list[Chosen]) -> bool:
        """Whether these measures are asked for, though the question may go on to ask what they mean."""
        unread = self.unread(terms, chosen)
        if not (chosen and unread):
            return bool(chosen)
        if not all(
            each.is_tabled and (each.terms & MEASURES.keys() or len(each.terms) > 1) for each in chosen
        ):
            return False
        first = {term.name: term for term in reversed(terms)}
        read = sorted((first[name] for each in chosen for name in each.terms), key=lambda term: term.start)
        has_another_topic = unread[0].start < read[0].start and not self.has("trend")
        if has_another_topic or any(self._is_a_name(term) for term in unread):
            return False
        return not any(self._are_joined(a, b) for a in read if a.is_measure for b in unread)

    def _adds(self, match: Match, chosen: list[Chosen]) -> bool:
        covered = {name for each in chosen for name in each.terms}
        is_named = bool(match.covered & MEASURES.keys()) or not self.names_a_measure
        return is_named and bool(match.covered - covered - ASKING)

    def _is_a_name(self, term: Term) -> bool:
        return not term.is_measure and self._rest[term.start : term.end].istitle()

    def _are_joined(self, a: Term, b: Term) -> bool:
        between = self._rest[min(a.end, b.end) : max(a.start, b.start)]
        return bool(_JOINED.fullmatch(between))
