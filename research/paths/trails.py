"""Follows a link's routes from many things at once, and remembers how each end was reached."""

from dataclasses import dataclass, replace
from functools import cache

from ..retrieval.index import Index
from .edges import Hop, Thing, follow
from .times import Time
from .wordings import Arrow

MOST_REPEATS = 12


@dataclass(frozen=True)
class Trail:
    hops: tuple[tuple[str, Hop], ...] = ()  # each with how it reads
    barred: frozenset[str] = frozenset()  # ids that it may not lead to


class Routes:
    def __init__(self, index: Index, time: Time | None) -> None:
        self._follow = cache(lambda edge, is_forward, ids: follow(index, edge, is_forward, list(ids), time))

    def along(self, arrow: Arrow, starts: dict[Thing, Trail]) -> dict[Thing, Trail]:
        if arrow.link.apart:
            starts = {thing: replace(trail, barred=frozenset({thing.id})) for thing, trail in starts.items()}
        found: list[tuple[Thing, Trail]] = []
        for route in arrow.link.routes:
            edges = [route] if ":" in route else route.split()
            reached = starts
            for position, edge in enumerate(edges if arrow.is_forward else reversed(edges)):
                # A route that turns back on itself reads the same from either end.
                reads = arrow.link.reads[position if len(edges) > 1 else not arrow.is_forward]
                reached = self._over(edge, arrow.is_forward != edge.startswith("<"), reads, reached)
            found += reached.items()
        return merged(found)

    def _over(
        self, edge: str, is_forward: bool, reads: str, starts: dict[Thing, Trail]
    ) -> dict[Thing, Trail]:
        reached: dict[Thing, Trail] = {}
        for _ in range(MOST_REPEATS if edge.endswith("+") else 1):
            ids = tuple(sorted(thing.id for thing in starts))
            found = []
            for hop in self._follow(edge.strip("<+"), is_forward, ids) if ids else []:
                trail = starts[hop.start]
                if hop.end not in reached and not {hop.end.id, hop.via} & trail.barred:
                    found.append((hop.end, replace(trail, hops=(*trail.hops, (reads, hop)))))
            starts = merged(found)
            reached |= starts
        return reached


def merged(found: list[tuple[Thing, Trail]]) -> dict[Thing, Trail]:
    trails: dict[Thing, Trail] = {}
    for thing, trail in found:
        other = trails.get(thing, trail)
        trails[thing] = Trail(tuple(dict.fromkeys(other.hops + trail.hops)), other.barred & trail.barred)
    return trails
