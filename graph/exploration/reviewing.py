"""Confirms or dismisses the link, or the whole dispute, that a person names."""

from ...core.errors import NotFoundError, UsageError
from ...core.settings import Settings
from ..crossref import reviews
from ..crossref.pending import cross_reference
from ..database import Graph
from .disputes import list_disputes
from .findings import CrossReference, read_links

SHORTEST_ID = 6


def review_links(
    graph: Graph, settings: Settings, id: str, review: reviews.Review | None
) -> list[CrossReference]:
    """Review the link or dispute whose id starts so, and give its links. None undoes a review."""
    if len(id) < SHORTEST_ID:
        raise UsageError(f"Give at least the first {SHORTEST_ID} characters of the id.")
    links = graph.read("crossref/links", id=id)
    named = {link["id"]: [link["id"]] for link in links}
    named |= {each.id: each.links for dismissed in (False, True) for each in list_disputes(graph, dismissed)}
    fitting = [ids for name, ids in named.items() if name.startswith(id)]
    if not fitting:
        raise NotFoundError(
            f"The workspace {graph.workspace} has no cross-reference {id}. See `evigraph contradictions`."
        )
    if len(fitting) > 1:
        raise UsageError(f"{len(fitting)} ids start with {id}. Give more of it.")
    chosen = [link for link in links if link["id"] in fitting[0]]
    reviews.record(graph, chosen, review)
    cross_reference(graph, settings)
    return read_links(graph, [(link["later"], link["earlier"]) for link in chosen])
