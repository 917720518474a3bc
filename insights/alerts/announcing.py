"""One round: the events that wait, and what has newly come to stand, become one alert for each recipient.

All of a round is stored in one transaction, and only if no other server has had that turn.
"""

import datetime
from collections import defaultdict
from dataclasses import dataclass

from ...core.errors import EvigraphError
from ...core.ids import make_id
from ...core.settings import Settings
from ...graph.database import Graph, Row, Transaction
from ...graph.documents.tags import set_tags
from ...graph.workspaces import unfinished_work
from ...graph.workspaces.events import OPERATOR
from ...graph.workspaces.members import list_members
from . import happenings, inbox
from .composing import compose
from .notices import Notice, fitting, ranked, read_labels
from .rules import EVERYONE, Rule, as_rule, present_entities
from .standing import Snapshot

# An ingest that has written nothing for this long has been stopped.
SILENT_INGEST = datetime.timedelta(minutes=30)
LONGEST_WAIT = datetime.timedelta(hours=12)
KEYS_OF_WHAT_HAS_GONE = 5000


@dataclass
class _Listener:
    rule: Rule
    watched: set[str]
    seen: list[str]
    notices: list[Notice]
    problem: str | None = None


def is_settled(graph: Graph, now: datetime.datetime, quiet: datetime.timedelta | None) -> bool:
    """Whether documents have stopped arriving. Waiting for that gives a thousand of them one alert."""
    [state] = graph.read("alerts/arrivals")
    if state["first"] is None or now - state["first"] > LONGEST_WAIT:
        return True
    pause = SILENT_INGEST if state["is_ingesting"] else quiet
    return pause is None or now - state["last"] >= pause


def announce(graph: Graph, settings: Settings, now: datetime.datetime, *, only_research: bool = False) -> int:
    """Returns how many alerts it has stored. Someone waits for a research, and so it waits for no ingest."""
    id = make_id(graph.workspace, "alert round")
    [turn] = [row["turn"] for row in graph.read("alerts/turn", id=id)]
    kinds = [kind.value for kind in happenings.OF_RESEARCH] if only_research else None
    events = [row["event"] for row in graph.read("alerts/events", kinds=kinds)]
    if only_research and not events:
        return 0
    listeners = [_listener(graph, row) for row in graph.read("alerts/rules", member=None, every=True)]
    seen_before = [(each.seen, each.rule.problem) for each in listeners]
    told: dict[str, list[Notice]] = defaultdict(list)
    _hear_events(graph, settings, events, listeners, told)
    if not only_research and not _look(graph, settings, now, listeners):
        return 0
    _act(graph, listeners, told)
    contents = {recipient: compose(notices) for recipient, notices in told.items() if notices}
    memories = [
        {"id": each.rule.id, "seen": each.seen, "problem": each.problem}
        for each, before in zip(listeners, seen_before, strict=True)
        if not only_research and (each.seen, each.problem) != before
    ]
    rows = [inbox.row_of(settings, recipient, content, now) for recipient, content in contents.items()]

    def store(transaction: Transaction) -> int:
        if not transaction.run("alerts/take_turn", id=id, turn=turn):
            return 0
        transaction.run("alerts/finish_round", events=events, rules=memories)
        return len(inbox.store(transaction, rows))

    return graph.recording(store) if events or memories or rows else 0


def _listener(graph: Graph, row: Row) -> _Listener:
    rule = as_rule(row)
    return _Listener(rule, set(present_entities(graph, rule.conditions.entities)), row["seen"], [])


def _hear_events(
    graph: Graph,
    settings: Settings,
    events: list[Row],
    listeners: list[_Listener],
    told: dict[str, list[Notice]],
) -> None:
    public = happenings.of_documents(graph, events, sorted({id for each in listeners for id in each.watched}))
    for event in events:
        if event["kind"] in happenings.OF_RESEARCH:
            notices = happenings.of_research(graph, settings, event)
            public += notices if event["shared"] else []
            if event.get("member"):
                told[event["member"]] += map(ranked, notices)
    for listener in listeners:
        listener.notices += [
            each for each in public if each.happened and each.happened >= listener.rule.created
        ]


def _look(graph: Graph, settings: Settings, now: datetime.datetime, listeners: list[_Listener]) -> bool:
    """False during a rebuild, when the graph is half there. What is missed now is found next time."""
    if graph.read("workspaces/state")[0]["rebuilding"]:
        return False
    snapshot, is_whole = Snapshot(graph, settings, now.astimezone().date()), not unfinished_work(graph)
    for listener in listeners:
        wanted = listener.rule.conditions
        try:
            facts = snapshot.facts(wanted, listener.watched) if is_whole else []
        except EvigraphError as error:  # if Neo4j itself is away, the next query says so
            facts, listener.problem = [], str(error)
        seen = set(listener.seen)
        found = facts + _fitting_deadlines(graph, snapshot, listener)
        listener.notices += [each for each in found if seen.isdisjoint(each.keys)]
        present = {key for each in found for key in each.keys}
        if is_whole and not listener.problem and not present <= seen:
            gone = [key for key in listener.seen if key not in present]
            listener.seen = gone[-KEYS_OF_WHAT_HAS_GONE:] + sorted(present)
        else:
            listener.seen = listener.seen + sorted(present - seen)
    return not graph.read("workspaces/state")[0]["rebuilding"]


def _fitting_deadlines(graph: Graph, snapshot: Snapshot, listener: _Listener) -> list[Notice]:
    """Find the coming deadlines that fit a rule."""
    # One that does not fit today must not count as seen: it may fit once it is nearer, or tagged.
    wanted = listener.rule.conditions
    coming = snapshot.deadlines(wanted)
    labels = read_labels(graph, coming) if coming else {}
    return [each for each in coming if fitting(each, wanted, listener.watched, labels)]


def _act(graph: Graph, listeners: list[_Listener], told: dict[str, list[Notice]]) -> None:
    """Carry out the rules' actions."""
    # The tags come first, so that whoever subscribes to one is told in the same round.
    notices = list({id(notice): notice for each in listeners for notice in each.notices}.values())
    labels = read_labels(graph, notices)

    def fits(listener: _Listener) -> list[Notice]:
        wanted = listener.rule.conditions
        return list(
            filter(None, (fitting(each, wanted, listener.watched, labels) for each in listener.notices))
        )

    for listener in [each for each in listeners if each.rule.actions.add_tags]:
        tags = listener.rule.actions.add_tags
        for document in {id for notice in fits(listener) for id in notice.item.documents} & labels.keys():
            if not set(tags) <= set(labels[document].tags):
                set_tags(graph, labels[document].key, tags, ())
                labels[document].tags.extend(tags)
    everyone = [OPERATOR, *(member.id for member in list_members(graph))]
    for listener in listeners:
        actions, found = listener.rule.actions, fits(listener)
        for recipient in [*(everyone if EVERYONE in actions.notify else actions.notify), *actions.channels]:
            told[recipient] += found
