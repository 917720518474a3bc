"""Forgets the searches and questions that may quote text that has gone."""

from collections.abc import Mapping

from ...core.ids import workspace_id
from ...core.settings import Settings
from ...core.text import words
from ...graph.database import Graph
from ...providers.activity import ActivityLog
from .changes import Change, tokens


def withdraw_from_activity(graph: Graph, settings: Settings, changes: Mapping[str, Change]) -> set[str]:
    """Forget the queries that may quote lost text, and give them.

    They showed a removed document, have a phrase that one they showed has lost, or have a word that is now in
    no document.
    """
    log, rewritten = (
        ActivityLog(settings.home, graph.workspace),
        [each for each in changes.values() if each.is_rewritten],
    )
    asked = log.texts() if rewritten else {}
    nowhere = vanished(graph, {word for text in asked for word in tokens(text)}, rewritten)
    forgotten = {
        text
        for text, shown in asked.items()
        if not nowhere.isdisjoint(tokens(text))
        or any(not each.new_id or each.loss.has_phrase_of(text) for each in rewritten if each.id in shown)
    }
    log.forget(forgotten)
    log.follow_moves({id: each.new_id for id, each in changes.items() if each.new_id not in (None, id)})
    return forgotten


def vanished(graph: Graph, asked: set[str], changes: list[Change]) -> set[str]:
    """Find which of the words `asked` about these documents have lost, and no other has."""
    lost = {word for each in changes if asked for word in asked & each.loss.words}
    lost -= {word for each in changes if lost for word in tokens(each.after)}
    own = f"+workspace_id:{workspace_id(graph.workspace)}^0"
    searches = [{"word": word, "query": f'{own} +indexed:"{" ".join(words(word))}"'} for word in lost]
    leaving = [each.id for each in changes]
    rows = graph.read("documents/words_elsewhere", searches=searches, leaving=leaving) if lost else []
    return lost - {row["word"] for row in rows}
