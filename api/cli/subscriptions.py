"""Displays the subscriptions and the rules."""

from typing import Any

from ...graph.workspaces.members import list_members
from ...insights.alerts.channels import list_channels
from ...insights.alerts.rules import Rule
from ...insights.alerts.wording import actions_of, events_of, scope_of
from ..methods.subscriptions import Subscriptions
from .displays import rows, says, shows
from .terminal import note, show_rows

says(Subscriptions.unsubscribe, "Removed the subscription.", "id", deleted=True)
says(Subscriptions.remove_rule, "Removed the rule.", "id", deleted=True)


@rows(Subscriptions.subscriptions, if_empty="There are none.")
def _row(rule: Rule) -> dict[str, Any]:
    return {"id": rule.id, "of": scope_of(rule), "tells": events_of(rule), "problem": rule.problem}


@shows(Subscriptions.subscribe)
def _show_subscribed(rule: Rule) -> None:
    show_rows([_row(rule)])
    note("Alerts are made while `evigraph serve` runs, or by `evigraph alerts run`.")


@shows(Subscriptions.rules, Subscriptions.add_rule, if_empty="There are none.")
def _show_rules(found: Rule | list[Rule], graph: Subscriptions) -> None:
    names = {each.id: each.name for each in [*list_members(graph._graph), *list_channels(graph._graph, None)]}
    rules = found if isinstance(found, list) else [found]
    show_rows([_row(each) | {"name": each.name, "then": actions_of(each, names)} for each in rules])
