"""Blanks the lines of alerts and digests that rested on text that has gone."""

import json
from collections.abc import Collection, Mapping

from ...core.errors import UsageError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.workspaces.events import A_NAME, A_QUERY, ANY_DOCUMENT
from ...providers import vault
from .changes import Change, texts_in, tokens
from .queries import vanished

# A line may have only the start of a query.
WORDS_OF_A_QUERY = 10


def withdraw_from_alerts(
    graph: Graph, settings: Settings, changes: Mapping[str, Change], queries: Collection[str]
) -> None:
    """Withdraw the lines of alerts that rest on lost text, or on the `queries` just forgotten."""
    rewritten = {id: each for id, each in changes.items() if each.is_rewritten}
    starts = [set(tokens(each)[:WORDS_OF_A_QUERY]) for each in queries]

    def has_fallen(sources: list[str], line: str) -> bool:
        try:
            texts = list(texts_in(json.loads(vault.decrypt(settings, line))))
        except UsageError:  # the secret has changed, and may be set back
            return True
        said, own = set(tokens(" ".join(texts))), [rewritten[id] for id in sources if id in rewritten]
        return (
            any(not each.new_id or any(map(each.loss.has_phrase_of, texts)) for each in own)
            or (ANY_DOCUMENT in sources and any(said & each.touched for each in rewritten.values()))
            or (A_NAME in sources and bool(vanished(graph, _names(texts), list(rewritten.values()))))
            or (A_QUERY in sources and any(each <= said for each in starts))
        )

    wanted = [*rewritten, ANY_DOCUMENT, A_NAME, *([A_QUERY] if queries else [])]
    rows = graph.read("alerts/lines_from", sources=wanted) if rewritten else []
    if fallen := [
        {"id": row["id"], "at": row["at"]} for row in rows if has_fallen(row["sources"], row["line"])
    ]:
        graph.record("alerts/withdraw", lines=fallen)


def _names(texts: list[str]) -> set[str]:
    return {word for text in texts for each in text.split()[1:] if each[0].isupper() for word in tokens(each)}
