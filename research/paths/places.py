"""Of the places where a thing is said to be, those that answer where it is."""

import re

from ...core.places import is_country
from ..retrieval.index import Index
from .edges import Thing, quote_in
from .trails import Routes, Trail
from .wordings import LINKS, SEAT, Arrow

_INSIDE = Arrow(LINKS["inside"], True)


def narrowest(index: Index, routes: Routes, places: dict[Thing, Trail]) -> tuple[dict[Thing, Trail], bool]:
    """Drop the places that hold another, and say whether the rest are rivals: a company has one seat."""
    sources = {place: _sources_of_seat(index, trail) for place, trail in places.items()}
    seats = {place: trail for place, trail in places.items() if sources[place]}
    kept = seats or places
    wider = routes.along(_INSIDE, dict.fromkeys(kept, Trail()))
    kept = {place: trail for place, trail in kept.items() if place not in wider} or kept
    # One document that gives two seats means both, and a country may well hold the town.
    towns = [sources[place] for place in kept if not is_country(place.name)]
    return kept, bool(seats) and len(towns) == len(kept) > 1 and not set.intersection(*towns)


def _sources_of_seat(index: Index, trail: Trail) -> set[str]:
    """The documents in which the last step is worded as a seat, and not as a branch or a registration."""
    _, hop = trail.hops[-1]
    return {
        passage.key
        for place in hop.places
        for passage in index.passages([place.passage])
        if re.search(SEAT, quote_in(passage, place).quote)
    }
