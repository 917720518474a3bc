"""Carries out a plan: finds the things that it describes, and the trail that leads to each."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache

from ...core.places import is_country
from ...core.text import stems
from ..retrieval.index import Index
from .edges import Thing, disputes, hops_in, things_by_id
from .naming import is_title
from .places import narrowest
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
from .times import Time, held_at
from .trails import Routes, Trail, merged
from .wordings import LINKS, Arrow, Kind

MOST_THINGS = 20_000


class UnclearError(Exception):
    """This reading of the question cannot be carried out in full."""


@dataclass(frozen=True)
class Reached:
    trails: dict[Thing, Trail] = field(default_factory=dict)
    is_settled: bool = False  # if it is empty, the passages have no answer either
    are_rivals: bool = False  # only one of the things can be true
    is_partial: bool = False  # there may be more than the documents name


class Walk:
    def __init__(self, index: Index, time: Time | None) -> None:
        self._index, self._time = index, time
        self.reach = cache(self._reach)
        self._routes = Routes(index, time)

    def _reach(self, plan: Plan) -> Reached:
        match plan:
            case Linked():
                return self._linked(plan)
            case Both(first, second):
                return self._both(first, second)
            case Either(first, second):
                return self._either(first, second)
            case Without(first, second):
                return self._without(first, second)
            case Several(among, arrows):
                found = self._ends_of_each(among, arrows).items()
                trails = [(thing, each) for thing, ends in found if len(ends) > 1 for each in ends.values()]
                return Reached(merged(trails))
            case Extreme():
                return self._extreme(plan)
        return self._looked_up(plan)

    def _looked_up(self, plan: Named | Every | Days | Amounts | Post | Disputing) -> Reached:
        match plan:
            case Named(ids):
                return self._by_id(list(ids))
            case Every(kind, is_one):
                return self._every(kind, is_one)
            case Days(first, last):
                return self._selected("paths/days", first=first, last=last)
            case Amounts(least, most, currency):
                return self._selected("paths/amounts", least=least, most=most, currency=currency)
            case Post():
                return self._holders(plan)
            case Disputing(topic, both_sides):
                hops = disputes(self._index, topic, both_sides)
                return Reached(merged([(hop.end, Trail((("contradicted by", hop),))) for hop in hops]))

    def _by_id(self, ids: list[str]) -> Reached:
        return Reached(dict.fromkeys(things_by_id(self._index, ids).values(), Trail()))

    def _selected(self, query: str, **parameters: object) -> Reached:
        rows = self._index.graph.read(query, limit=MOST_THINGS + 1, **parameters)
        if len(rows) > MOST_THINGS:
            raise UnclearError
        return self._by_id([row["id"] for row in rows])

    def _every(self, kind: Kind, is_one: bool) -> Reached:
        found = self._selected("paths/every", label=kind.labels[0], documents=self._index.documents)
        trails = {thing: trail for thing, trail in found.trails.items() if _is_of(thing, kind)}
        if is_one and len(trails) > 1:
            raise UnclearError
        return Reached(trails)

    def _holders(self, post: Post) -> Reached:
        employers = post.employer and [thing.id for thing in self.reach(post.employer).trails]
        before = self.reach(post.employer).trails if post.employer else {}
        rows = self._index.graph.read("paths/holders", ids=employers, documents=self._index.documents)
        is_one = not post.title.endswith("s")
        titled = [row for row in rows if row["title"] and is_title(post, row["title"])]
        # Whoever leaves a company leaves their post in it.
        pairs = {(row["from"], row["to"]) for row in titled}
        left = [
            row for row in rows if not row["title"] and row["until"] and (row["from"], row["to"]) in pairs
        ]
        rows = held_at(titled + left, self._time, "from" if is_one else None)
        found = []
        for title in sorted({row["title"] for row in rows if row["title"]}):
            for hop in hops_in(self._index, [row for row in rows if row["title"] == title]):
                found.append((hop.end, Trail((*before.get(hop.start, Trail()).hops, (title, hop)))))
        trails = merged(found)
        # With several holders the graph cannot say which is meant, and the passages may.
        is_in_turn = self._time is None or self._time.is_asked
        is_dated = (
            all(row["since"] or row["until"] for row in rows) and len({row["from"] for row in rows}) == 1
        )
        if len(trails) > 1 and is_one and not (is_in_turn and is_dated):
            raise UnclearError
        return Reached(trails, is_partial=not is_one)

    def _linked(self, plan: Linked) -> Reached:
        start = self.reach(plan.start) if plan.start else self._with_edges(plan.arrows)
        ends = {arrow: self._routes.along(arrow, start.trails) for arrow in plan.arrows}
        trails = merged([each for found in ends.values() for each in found.items()])
        taken = [arrow for arrow, found in ends.items() if found]
        labels = {arrow.link.settled_for for arrow in plan.arrows}
        if _is_valued(plan):
            is_settled = not trails and bool(self.reach(Linked(plan.arrows, None)).trails)
        elif start.trails:
            is_settled = all(labels.intersection(thing.labels) for thing in start.trails)
        else:
            is_settled = start.is_settled
        is_single = len(start.trails) == 1 and all(each.link.single and each.is_forward for each in taken)
        if len(start.trails) == 1 and len(trails) > 1 and taken == [Arrow(LINKS["location"], True)]:
            trails, is_single = narrowest(self._index, self._routes, trails)
        is_partial = start.is_partial or any(arrow.link.partial for arrow in taken)
        return Reached(trails, is_settled, (is_single and len(trails) > 1) or start.are_rivals, is_partial)

    def _with_edges(self, arrows: tuple[Arrow, ...]) -> Reached:
        """Select all that a route of these arrows could start from, and some more."""
        routes = [route for arrow in arrows for route in arrow.link.routes]
        types = {edge.strip("<+") for route in routes for edge in route.partition(":")[0].split()}
        labels = [route.removeprefix("TERM:") for route in routes if route.startswith("TERM:")]
        return self._selected("paths/with_edges", types=sorted(types), labels=labels)

    def _both(self, first: Plan, second: Plan) -> Reached:
        narrow = self.reach(second)
        if isinstance(first, Every):
            trails = {thing: trail for thing, trail in narrow.trails.items() if _is_of(thing, first.kind)}
            is_settled = (narrow.is_settled and not narrow.trails) or (
                _is_valued(second) and bool(narrow.trails)
            )
            return replace(narrow, trails=trails, is_settled=is_settled)
        wide = self.reach(first)
        trails = {
            thing: Trail(trail.hops + narrow.trails[thing].hops, trail.barred | narrow.trails[thing].barred)
            for thing, trail in wide.trails.items()
            if thing in narrow.trails
        }
        is_settled = any(side.is_settled and not side.trails for side in (wide, narrow))
        is_settled |= _is_valued(second) and bool(wide.trails and narrow.trails)
        return Reached(trails, is_settled, is_partial=wide.is_partial and narrow.is_partial)

    def _either(self, first: Plan, second: Plan) -> Reached:
        sides = self.reach(first), self.reach(second)
        if not all(side.trails or side.is_settled for side in sides):
            raise UnclearError
        trails = merged([each for side in sides for each in side.trails.items()])
        return Reached(trails, is_settled=True, is_partial=any(side.is_partial for side in sides))

    def _without(self, first: Plan, second: Plan) -> Reached:
        if isinstance(second, Linked) and _is_valued(second):
            # "Not due in May" is said of what is due at some other time.
            first = Both(first, Linked(second.arrows, None))
        wide, excluded = self.reach(first), self.reach(second)
        # Where it is true of none of them, the words were more likely misread.
        if not wide.trails.keys() & excluded.trails.keys():
            raise UnclearError
        trails = {thing: trail for thing, trail in wide.trails.items() if thing not in excluded.trails}
        return replace(wide, trails=trails, is_settled=True)

    def _extreme(self, plan: Extreme) -> Reached:
        among = replace(plan.among, is_one=False) if isinstance(plan.among, Every) else plan.among
        scored: list[tuple[object, Thing, Trail]] = []
        currencies = set()
        for thing, ends in self._ends_of_each(among, plan.arrows).items():
            currencies |= {end.currency for end in ends}
            values = [(end.value, thing, trail) for end, trail in ends.items() if end.value is not None]
            scored += values or [(len(ends), thing, trail) for trail in ends.values()]
        if not scored or len(currencies) > 1 or len({type(score) for score, _, _ in scored}) > 1:
            raise UnclearError
        best = (max if plan.is_greatest else min)(score for score, _, _ in scored)  # pyright: ignore
        return Reached(merged([(thing, trail) for score, thing, trail in scored if score == best]))

    def _ends_of_each(self, among: Plan, arrows: tuple[Arrow, ...]) -> dict[Thing, dict[Thing, Trail]]:
        starts = self.reach(Both(among, Linked(tuple(arrow.reversed() for arrow in arrows), None)))
        before = {} if isinstance(among, Every) else self.reach(among).trails
        ends: dict[Thing, dict[Thing, Trail]] = defaultdict(dict)
        for arrow in arrows:
            for end, trail in self._routes.along(arrow, dict.fromkeys(starts.trails, Trail())).items():
                for reads, hop in trail.hops:
                    ends[hop.start][end] = Trail((*before.get(hop.start, Trail()).hops, (reads, hop)))
        return {thing: found for thing, found in ends.items() if thing in starts.trails}


def _is_valued(plan: Plan) -> bool:
    return isinstance(plan, Linked) and isinstance(plan.start, Days | Amounts)


def _is_of(thing: Thing, kind: Kind) -> bool:
    if not set(kind.labels).intersection(thing.labels):
        return False
    if kind.document_kind:
        return thing.kind == kind.document_kind or bool(stems(kind.document_kind) & stems(thing.name))
    return kind.is_country in (None, is_country(thing.name))
