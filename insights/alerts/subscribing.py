"""Makes subscriptions and rules from what people have typed."""

import datetime
from dataclasses import replace

from ...core.errors import DatabaseError, UsageError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.reports.library import load_report
from ...graph.workspaces.events import OPERATOR
from ...graph.workspaces.members import checked_name, find_member
from . import channels, rules
from .rules import EVERYONE, Actions, Conditions, Rule
from .standing import Snapshot


def recipient(graph: Graph, member: str | None) -> str:
    """The id of a member who is given by id or name. Without one, it is the operator."""
    return OPERATOR if member is None else find_member(graph, member).id


def subscribe(graph: Graph, settings: Settings, member: str, given: Conditions) -> Rule:
    return _create(graph, settings, member, "subscription", given, Actions(notify=[member]))


def add_rule(graph: Graph, settings: Settings, name: str, given: Conditions, actions: Actions) -> Rule:
    if not (actions.notify or actions.channels or actions.add_tags):
        raise UsageError("A rule needs an action: members to notify, a shared channel or a tag to add.")
    notify = [each if each in (EVERYONE, OPERATOR) else recipient(graph, each) for each in actions.notify]
    shared = [channels.find(graph, None, each).id for each in actions.channels]
    actions = Actions(notify, shared, rules.checked_tags(actions.add_tags))
    return _create(graph, settings, None, checked_name(name), given, actions)


def _create(
    graph: Graph, settings: Settings, member: str | None, name: str, given: Conditions, actions: Actions
) -> Rule:
    """What stands in the graph today is no news to it. A report that cannot be run is refused here."""
    if graph.read("workspaces/state")[0]["rebuilding"]:
        raise DatabaseError(f"A rebuild of {graph.workspace} is under way. Try again when it is done.")
    wanted = rules.checked(graph, given)
    if wanted.report:
        wanted = replace(wanted, report=load_report(settings, wanted.report).name)
    facts = Snapshot(graph, settings, datetime.date.today()).facts(wanted, set(wanted.entities))
    seen = sorted({key for notice in facts for key in notice.keys})
    return rules.create(graph, member, name, wanted, actions, seen)
