"""The methods of `Evigraph` that say who is told what."""

from collections.abc import Sequence
from typing import Annotated, Any

from ...core.extraction import Kind
from ...graph.workspaces.events import EventKind
from ...insights.alerts import rules, subscribing
from ...insights.alerts.rules import DAYS_AHEAD, EVERYONE, MOST_VALUES, Actions, Conditions, Rule
from ...insights.alerts.subscribing import recipient
from ..arguments import ForMember, Name, Parameters
from ..operation import ADMIN, READER, Argument, operation
from .base import Methods, several

Several = Annotated[Sequence[str], Argument(most=MOST_VALUES)]


def _given(
    *,
    events: Annotated[Several, Argument("By default the usual.", choices=EventKind, flags="--event")] = (),
    entities: Annotated[Several, Argument("A name or id.", flags="--entity", field="entity_ids")] = (),
    kinds: Annotated[Several, Argument("Of document.", choices=Kind, flags="--kind")] = (),
    tags: Annotated[Several, Argument("Of a document.", flags="--tag")] = (),
    words: Annotated[str | None, Argument("They must stand in the alert's line or its quotes.")] = None,
    report: Annotated[Name | None, Argument("Tell of new rows in this saved report.")] = None,
    parameters: Parameters = None,
    days: Annotated[int, Argument("How long before a deadline.", least=0, most=366)] = DAYS_AHEAD,
    least_relevance: Annotated[int, Argument("From 0 to 100.", least=0, most=100)] = 0,
) -> Conditions:
    lists: list[Any] = [list(several(each)) for each in (events, entities, kinds, tags)]
    return Conditions(
        lists[0], lists[1], lists[2], lists[3], words, report, dict(parameters or {}), days, least_relevance
    )


Condition = Annotated[Any, Argument(like=_given)]


class Subscriptions(Methods):
    @operation(READER, "POST /subscriptions", command="subscriptions add", status=201)
    def subscribe(self, member: ForMember = None, **conditions: Condition) -> Rule:
        """Subscribe to entities, kinds, tags or a report, or else to the whole workspace.

        All `conditions` must hold: events, entities, kinds, tags, words, report, parameters, days and
        least_relevance. In a list any one will do.
        """
        graph = self._graph
        return subscribing.subscribe(graph, self.settings, recipient(graph, member), _given(**conditions))

    @operation(READER, "GET /subscriptions", command="subscriptions list")
    def subscriptions(self, member: ForMember = None) -> list[Rule]:
        """List the subscriptions, the oldest first."""
        return rules.list_rules(self._graph, recipient(self._graph, member))

    @operation(READER, "DELETE /subscriptions/{subscription_id}", command="subscriptions remove")
    def unsubscribe(self, id: str, member: ForMember = None) -> None:
        """End a subscription. The alerts that it has made stay."""
        rules.delete(self._graph, recipient(self._graph, member), id)

    @operation(ADMIN, "POST /rules", command="rules add", status=201)
    def add_rule(
        self,
        name: Name,
        *,
        notify: Annotated[Several, Argument("A member, or `operator`.", field="member_ids")] = (),
        everyone: Annotated[bool, Argument("Notify every member.")] = False,
        channels: Annotated[
            Several, Argument("Post to this shared channel.", flags="--channel", field="shared_channel_ids")
        ] = (),
        add_tags: Annotated[Several, Argument("Tag the documents.", flags="--add-tag")] = (),
        **conditions: Condition,
    ) -> Rule:
        """Add a rule, with the conditions of a subscription. It notifies, posts to channels or adds tags."""
        told = [*several(notify), *([EVERYONE] if everyone else [])]
        actions = Actions(told, list(several(channels)), list(several(add_tags)))
        return subscribing.add_rule(self._graph, self.settings, name, _given(**conditions), actions)

    @operation(ADMIN, "GET /rules", command="rules list")
    def rules(self) -> list[Rule]:
        """List the rules, the oldest first."""
        return rules.list_rules(self._graph, None)

    @operation(ADMIN, "DELETE /rules/{rule_id}", command="rules remove")
    def remove_rule(self, id: str) -> None:
        """Delete a rule. The alerts that it has made stay, and so do its tags."""
        rules.delete(self._graph, None, id)
