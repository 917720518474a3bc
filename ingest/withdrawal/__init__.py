"""Text that is removed, or edited out of a file, also goes from reports, panels, alerts and the activity.

This is done just before the graph changes, while other writers wait. A run that is stopped in between has
withdrawn too much, and never too little.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from ...core.documents import ReadDocument
from ...core.ids import document_id
from ...core.settings import Settings
from ...core.sketches import LEAST_LIKENESS, likeness, sketch
from ...graph.database import Graph
from ...graph.documents.catalogue import StoredVersion, passage_texts, versions_bearing_on
from ...graph.documents.upkeep import forget_reviews
from ..store import Store
from .alerts import withdraw_from_alerts
from .changes import Change
from .queries import withdraw_from_activity
from .research import leave_to_reports, withdraw_from_research


def prepare_replacement(
    graph: Graph,
    settings: Settings,
    successors: Mapping[StoredVersion, ReadDocument],
) -> Callable[[], None]:
    """Prepare the withdrawal of replaced text, to be called in the writer's turn. It runs only once."""
    changes, rewritten = {}, []
    for old, new in successors.items():
        if (old.key, old.sha256) != (new.key, new.sha256):
            before, after = _passages(graph, old), [each.text for each in new.extraction.passages]
            id = document_id(graph.workspace, new.key)
            changes[old.id] = Change(old.id, old.sha256, before, id, new.sha256, "\n".join(after))
            if old.sha256 != new.sha256 and likeness(sketch(before), sketch(after)) < LEAST_LIKENESS:
                rewritten.append(old.key)
    forget_reviews(graph, rewritten)
    return cache(partial(_withdraw, graph, settings, changes))


def withdraw_removed(
    graph: Graph, settings: Settings, documents: Sequence[StoredVersion], from_reports: bool = True
) -> None:
    """Withdraw removed text, in the writer's turn."""
    # Research that cites it goes on citing a copy that stays.
    changes = {
        each.id: Change(each.id, each.sha256, _passages(graph, each), is_part=bool(each.parent))
        for each in documents
    }
    store = Store(settings.home, graph.workspace)
    if from_reports:
        withdraw_from_research(graph, store, with_copies(graph, changes))
    else:
        leave_to_reports(store, changes)
    withdraw_from_alerts(graph, settings, changes, withdraw_from_activity(graph, settings, changes))


def with_copies(graph: Graph, changes: Mapping[str, Change]) -> dict[str, Change]:
    """Turn a removal into a move, where another document has the bytes that have gone."""
    stored = versions_bearing_on(graph, [], checksums=[each.sha256 for each in changes.values()])
    leaving = {(each.id, each.sha256) for each in changes.values()}
    copies = {each.sha256: each.id for each in stored if (each.id, each.sha256) not in leaving}
    return {
        id: replace(each, new_id=copies[each.sha256], new_sha256=each.sha256)
        if each.sha256 in copies
        else each
        for id, each in changes.items()
    }


def _withdraw(graph: Graph, settings: Settings, changes: Mapping[str, Change]) -> None:
    if changes:
        withdraw_from_research(graph, Store(settings.home, graph.workspace), changes)
        withdraw_from_alerts(graph, settings, changes, withdraw_from_activity(graph, settings, changes))


def _passages(graph: Graph, document: StoredVersion) -> list[str]:
    return list(passage_texts(graph, document.id).values())
