"""Reads a phrase as a plan. Every word must find its place, so a phrase with a word unknown has no reading.

Each method gives the readings of the tokens from `i` up to `j`, the likeliest first. A method does no work on
the rest of a phrase until it has found its own words in it, so most questions are passed on without a query.
"""

import datetime
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product
from typing import TypeVar

from .conditions import condition
from .naming import Naming
from .plans import (
    Amounts,
    Both,
    Days,
    Disputing,
    Either,
    Every,
    Extreme,
    Linked,
    Named,
    Plan,
    Post,
    Several,
    Without,
)
from .wordings import (
    ANYONE,
    BELONGINGS,
    BOUNDS,
    DOCUMENT_WORDS,
    EXTREMES,
    IMPLIED_BY_EXTREME,
    KINDS,
    LINKS,
    NEGATIONS,
    NOUNS,
    OF,
    SEVERAL,
    VERBS,
    Arrow,
    Phrase,
    Token,
    phrase,
    reverse,
)

MOST_READINGS = 24
LONGEST_WORDING = 6  # words
_HAVING = frozenset({"has", "have", "had", "having"})
_DISPUTES = {
    phrase(f"{verb} {word}")
    for verb in ("disagree", "conflict", "differ")
    for word in ("on", "about", "over")
}
_EACH_OTHER = (phrase("one another"), ())  # "each other" is skipped
_CONTRADICTS = Arrow(LINKS["contradicts"], True)
T = TypeVar("T")


class Grammar:
    def __init__(self, tokens: list[Token], naming: Naming, today: datetime.date) -> None:
        self._tokens, self._naming, self._today = tokens, naming, today
        self.things = cache(lambda i, j: _first(self._things(i, j)) if i < j else [])
        self.clauses = cache(lambda i, j: _first(self._clauses(i, j)) if i < j else [])
        # Without this, each reading of the first clauses would try a rest that has none.
        self._can_narrow = cache(lambda i, j: any(self.narrowed(Every(ANYONE), i, j)))
        self._named = cache(lambda i, j: list(naming.meanings(i, j)))

    def narrowed(self, head: Plan, i: int, j: int) -> Iterator[Plan]:
        """Narrow `head` by all that the words after it say of it."""
        for clause in self.clauses(i, j):
            yield Both(head, clause)
        if i < j and self._tokens[i].written in NEGATIONS:
            yield from (Without(head, clause) for clause in self.clauses(i + 1, j))
        yield from self._extremes(head, i, j)
        for k in range(i + 1, j - 1):
            rest = k + (self._tokens[k].written in ("and", "but"))
            for first in self.clauses(i, k) if self.clauses(i, k) and self._can_narrow(rest, j) else []:
                yield from self.narrowed(Both(head, first), rest, j)

    def _things(self, i: int, j: int) -> Iterator[Plan]:
        """Parse a phrase that stands for things: the manager of the author of the audit."""
        if j - i > 1 or self._words(i, j) not in NOUNS or "the" in self._tokens[i].after:
            yield from self._named(i, j)
        yield from self._owned(i, j)
        yield from self._heads(i, j)
        for k in range(i + 1, j):
            # A name needs no more said of it, so what follows one belongs to an earlier noun.
            for head in self._heads(i, k):
                yield from self.narrowed(head, k, j)
            if self._tokens[k].written in ("and", "or") and (firsts := self.things(i, k)):
                yield from (Either(*pair) for pair in product(firsts, self.things(k + 1, j)))

    def _heads(self, i: int, j: int) -> Iterator[Plan]:
        """Parse a noun with what stands before it: projects, Ana's reports."""
        if kind := KINDS.get(self._words(i, j)):
            is_singular = not self._tokens[j - 1].written.endswith(("s", "people", "staff"))
            yield Every(kind, is_one=is_singular and self._tokens[i].after & {"the", "all"} == {"the"})
        if arrows := NOUNS.get(self._words(i, j)):
            yield Linked(arrows, None)
        for k, arrows in self._closing(NOUNS, i + 1, j):
            yield from (Linked(arrows, owner) for owner in self._owners(i, k))
        for k, kind in self._closing(KINDS, i + 1, j):
            for owner in self._owners(i, k):
                yield from _of_a_kind(Every(kind), owner, self._tokens[k - 1].word != "'s")
        yield from self._qualified(i, j)

    def _qualified(self, i: int, j: int) -> Iterator[Plan]:
        """Parse a noun after an adjective: the latest policy, superseded reports, senior engineers."""
        for k, side in self._opening(EXTREMES, i, j - 1):
            if link := IMPLIED_BY_EXTREME.get(self._words(i, k)):
                arrows = (Arrow(LINKS[link], True),)
                yield from (Extreme(among, arrows, side == "greatest") for among in self.things(k, j))
        if j - i > 1 and self._tokens[i].written.endswith("ed") and self._words(i + 1, j) in KINDS:
            for head, clause in product(self._heads(i + 1, j), self.clauses(i, i + 1)):
                yield Both(head, clause)
        if (self._tokens[j - 1].written.endswith("s") or j - i == 1) and j - i <= 2:
            yield from (plan for plan in self._named(i, j) if isinstance(plan, Post))
        # "Which audit" and "which quarterly reports" are known by their titles.
        if i == 0 and j <= 2 and self._tokens[j - 1].word in DOCUMENT_WORDS and not self._tokens[0].after:
            yield from (plan for plan in self._named(i, j) if isinstance(plan, Named))

    def _owners(self, i: int, j: int) -> Sequence[Plan]:
        """Parse an owner: Ana's manager's, or a bare name as in the Kestrel budget."""
        if self._tokens[j - 1].word == "'s":
            return self.things(i, j - 1)
        return [plan for plan in self._named(i, j) if isinstance(plan, Named)] + self._values(i, j)

    def _owned(self, i: int, j: int) -> Iterator[Plan]:
        """Parse what is owned: the author of X, the projects of X, the CFO of X, X's CFO."""
        for k in range(i + 1, j - 1):
            word = self._tokens[k].word
            if (
                word in OF
                and (arrows := NOUNS.get(self._words(i, k)))
                and self._words(i, k + 1) != ("report", "to")
            ):
                yield from (Linked(arrows, owner) for owner in self.things(k + 1, j))
            if word in ("of", "for") and (kind := KINDS.get(self._words(i, k))):
                for owner in self.things(k + 1, j):
                    yield from _of_a_kind(Every(kind), owner, False)
            if word in ("of", "at", "for", "'s"):
                title, employer = ((k + 1, j), (i, k)) if word == "'s" else ((i, k), (k + 1, j))
                for post in (plan for plan in self._named(*title) if isinstance(plan, Post)):
                    yield from (Post(post.title, post.is_loose, each) for each in self.things(*employer))
        for k, kind in self._opening(KINDS, i, j - 1):
            yield from (Both(Every(kind), plan) for plan in self._named(k, j) if isinstance(plan, Named))

    def _clauses(self, i: int, j: int) -> Iterator[Plan]:
        """What is said of a thing, as the set of all that it is true of: "reports to Ana"."""
        for k, arrows in self._opening(VERBS, i, j - 1):
            yield from self._with_both(arrows, k, j)
            yield from _leading_to(arrows, [*self._values(k, j), *self.things(k, j)])
            if _CONTRADICTS in arrows:
                yield from self._disputes(k, j)
        for k, arrows in self._closing(VERBS, i + 1, j):
            yield from (Linked(arrows, start) for start in self.things(i, k))
        yield from self._having(i, j)
        for k, _ in self._opening(dict.fromkeys(_DISPUTES, True), i, j - 1):
            yield Disputing(self._naming.written(k, j), both_sides=True)
        for k, arrows in self._opening(VERBS, i, j):
            if self._words(k, j) in _EACH_OTHER and self._tokens[i].written not in OF:
                is_passive = self._tokens[i].written.endswith("ed") and not self._is_had(i)
                yield Linked(arrows if is_passive else reverse(arrows), None)
        for k in range(i + 1, j - 1):
            if self._tokens[k].written == "or" and (firsts := self.clauses(i, k)):
                yield from (Either(*pair) for pair in product(firsts, self.clauses(k + 1, j)))

    def _with_both(self, arrows: tuple[Arrow, ...], i: int, j: int) -> Iterator[Plan]:
        """What "mentions A and B" must mention each."""
        for k in range(i + 1, j - 1):
            if self._tokens[k].written == "and":
                sides = (_leading_to(arrows, self.things(*span)) for span in ((i, k), (k + 1, j)))
                yield from (Both(*pair) for pair in product(*sides))

    def _disputes(self, i: int, j: int) -> Iterator[Plan]:
        """Parse what follows "contradicts": a topic, or a document with a topic."""
        for k in range(i + 1, j - 1):
            if self._tokens[k].word in ("on", "about", "over"):
                topic = Disputing(self._naming.written(k + 1, j), both_sides=True)
                yield from (Both(topic, Linked((_CONTRADICTS,), each)) for each in self.things(i, k))
        yield Disputing(self._naming.written(i, j), both_sides=False)

    def _having(self, i: int, j: int) -> Iterator[Plan]:
        """Parse what a thing has: has a budget over €1M, whose manager works in Porto."""
        is_marked = self._tokens[i].written in ("whose", "with")
        if is_marked or self._is_had(i) or (i and self._tokens[i - 1].written in NEGATIONS):
            for k, arrows in self._opening(NOUNS, i + is_marked, j):
                ends = self._values(k, j) + self.clauses(k, j) + self.things(k, j) if k < j else [None]
                yield from _leading_to(arrows, ends)

    def _extremes(self, head: Plan, i: int, j: int) -> Iterator[Plan]:
        """Parse an extreme: has the largest budget, is due first, wrote the most reports."""
        i += i < j and self._tokens[i].written == "with"
        for k, _ in self._opening(SEVERAL, i, j - 1):
            if arrows := NOUNS.get(self._words(k, j)):
                yield Several(head, arrows)
        for k, side in self._opening(EXTREMES, i, j):
            link = IMPLIED_BY_EXTREME.get(self._words(i, k))
            implied = (Arrow(LINKS[link], True),) if link and k == j else None
            if arrows := NOUNS.get(self._words(k, j), implied):
                yield Extreme(head, arrows, side == "greatest")
        for k, arrows in self._opening(VERBS, i, j - 1):
            for end, side in self._opening(EXTREMES, k, j):
                kind = KINDS.get(self._words(end, j))
                # A narrower kind, such as "emails", would have to be counted apart.
                if end == j or (kind and not kind.document_kind):
                    fitting = tuple(arrow for arrow in arrows if not kind or _may_reach(arrow, kind.labels))
                    yield Extreme(head, fitting, side == "greatest")

    def _values(self, i: int, j: int) -> list[Days | Amounts]:
        i += self._tokens[i].written == "of" and j - i > 2
        bounds = [(i, "within"), *self._opening(BOUNDS, i, j - 1)]
        found = [condition(bound, self._naming.written(k, j), self._today) for k, bound in bounds]
        return [each for each in found if each]

    def _is_had(self, i: int) -> bool:
        return bool(self._tokens[i].after & _HAVING) and "been" not in self._tokens[i].after

    def _words(self, i: int, j: int) -> Phrase:
        return tuple(token.word for token in self._tokens[i:j])

    def _opening(self, table: dict[Phrase, T], i: int, limit: int) -> Iterator[tuple[int, T]]:
        """The table's phrases that start at `i`, longest first, each with its end."""
        for k in range(min(limit, i + LONGEST_WORDING), i, -1):
            if self._words(i, k) in table:
                yield k, table[self._words(i, k)]

    def _closing(self, table: dict[Phrase, T], limit: int, j: int) -> Iterator[tuple[int, T]]:
        for k in range(max(limit, j - LONGEST_WORDING), j):
            if self._words(k, j) in table:
                yield k, table[self._words(k, j)]


def _of_a_kind(every: Every, owner: Plan, may_be_it: bool) -> Iterator[Plan]:
    """Parse a name before a noun: the Kestrel project is Kestrel, the Skarven contract is Skarven's."""
    if may_be_it:
        yield Both(every, owner)
    for arrow in BELONGINGS:
        yield from (Both(every, linked) for linked in _leading_to((arrow.reversed(),), [owner]))


def _leading_to(arrows: tuple[Arrow, ...], ends: Sequence[Plan | None]) -> Iterator[Plan]:
    """The things from which the arrows lead to each end. Only some lead to a date or an amount."""
    for end in ends:
        value = {Days: "Date", Amounts: "Money"}.get(type(end))
        if fitting := tuple(
            each for each in arrows if not value or (each.link.value == value and each.is_forward)
        ):
            yield Linked(reverse(fitting), end)


def _may_reach(arrow: Arrow, labels: list[str]) -> bool:
    """Whether an arrow may lead to these labels, as "manages" serves for both people and projects."""
    return (arrow.link is LINKS["reports_to"]) == ("Person" in labels)


def _first(readings: Iterator[Plan]) -> list[Plan]:
    return list(dict.fromkeys(islice(readings, MOST_READINGS)))
