"""The methods of `Evigraph` for the inbox, subscriptions, rules and channels.

`member` is a member's id or name. Without one, they act for the operator, who has an inbox too.
"""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from ...core.errors import UsageError
from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.workspaces.events import OPERATOR
from ...graph.workspaces.members import Role, find_member
from ...insights import schedule
from ...insights.alerts import channels, deliveries, inbox, rules, subscribing
from ...insights.alerts.channels import Address, Channel, NewChannel
from ...insights.alerts.deliveries import Delivery
from ...insights.alerts.inbox import Alert
from ...insights.alerts.rules import DAYS_AHEAD, Actions, Conditions, Rule
from ...insights.alerts.subscribing import recipient
from ...insights.schedule import AlertRun
from .base import Methods, several


class Alerts(Methods):
    def run_alerts(self, now: datetime.datetime | None = None) -> AlertRun:
        """Refresh the scores, make the alerts and digests that are due, and send what waits."""
        clock = deliveries.real_time if now is None else lambda: now.astimezone(datetime.UTC)
        return schedule.run(self._graph, self.settings, clock)

    def alerts(
        self, member: str | None = None, *, unread: bool = False, offset: int = 0, limit: int = DEFAULT_ROWS
    ) -> Page[Alert]:
        """The inbox, with the digests. The newest come first."""
        graph = self._graph
        return inbox.list_alerts(graph, self.settings, recipient(graph, member), unread, offset, limit)

    def alert(self, id: str, member: str | None = None) -> Alert:
        """An admin may follow a link in one of the operator's."""
        found = None if member is None else find_member(self._graph, member)
        own = [found.id] if found else []
        own += [OPERATOR] if found is None or found.role == Role.ADMIN else []
        return inbox.read_alert(self._graph, self.settings, own, id)

    def mark_alert(
        self, id: str, member: str | None = None, *, read: bool = True, clicked: bool = False
    ) -> Alert:
        inbox.mark(self._graph, self.alert(id, member).id, read, clicked)
        return self.alert(id, member)

    def mark_alerts_read(self, member: str | None = None) -> int:
        """Returns how many were unread."""
        return inbox.mark_all_read(self._graph, recipient(self._graph, member))

    def subscribe(self, member: str | None = None, **conditions: Any) -> Rule:
        """By events, entities, kinds, tags, words, report, parameters, days and least_relevance."""
        graph = self._graph
        return subscribing.subscribe(graph, self.settings, recipient(graph, member), _given(**conditions))

    def subscriptions(self, member: str | None = None) -> list[Rule]:
        return rules.list_rules(self._graph, recipient(self._graph, member))

    def unsubscribe(self, id: str, member: str | None = None) -> None:
        rules.delete(self._graph, recipient(self._graph, member), id)

    def add_rule(
        self,
        name: str,
        *,
        notify: Sequence[str] = (),
        channels: Sequence[str] = (),
        add_tags: Sequence[str] = (),
        **conditions: Any,
    ) -> Rule:
        """`notify` takes members, `everyone` and `operator`. The conditions are those of `subscribe`."""
        actions = Actions(*(list(several(each)) for each in (notify, channels, add_tags)))
        return subscribing.add_rule(self._graph, self.settings, name, _given(**conditions), actions)

    def rules(self) -> list[Rule]:
        return rules.list_rules(self._graph, None)

    def remove_rule(self, id: str) -> None:
        rules.delete(self._graph, None, id)

    def add_channel(
        self,
        address: str,
        member: str | None = None,
        *,
        shared: bool = False,
        kind: str | None = None,
        name: str | None = None,
        receives: str = "all",
    ) -> NewChannel:
        """A `shared` channel is the workspace's, and gets what a rule posts to it."""
        given = Address(address, kind, is_guarded=not self._is_operator)
        return channels.add(self._graph, self.settings, self._owner(member, shared), given, name, receives)

    def channels(self, member: str | None = None, *, shared: bool = False) -> list[Channel]:
        return channels.list_channels(self._graph, self._owner(member, shared))

    def test_channel(self, channel: str, member: str | None = None, *, shared: bool = False) -> Delivery:
        """Here and below, a channel is given by its id or name."""
        owner = self._owner(member, shared)
        return deliveries.try_out(
            self._graph, self.settings, owner, channels.find(self._graph, owner, channel)
        )

    def retry_channel(
        self, channel: str, member: str | None = None, *, shared: bool = False
    ) -> list[Delivery]:
        """Send at once what has not arrived there, even if it has been given up."""
        found = channels.find(self._graph, self._owner(member, shared), channel)
        return deliveries.retry(self._graph, self.settings, found)

    def remove_channel(self, channel: str, member: str | None = None, *, shared: bool = False) -> Channel:
        found = channels.find(self._graph, self._owner(member, shared), channel)
        channels.remove(self._graph, found)
        return found

    def deliveries(
        self,
        member: str | None = None,
        *,
        shared: bool = False,
        state: str | None = None,
        offset: int = 0,
        limit: int = DEFAULT_ROWS,
    ) -> Page[Delivery]:
        """The newest come first."""
        return deliveries.list_deliveries(self._graph, self._owner(member, shared), state, offset, limit)

    def _owner(self, member: str | None, shared: bool) -> str | None:
        if shared and member:
            raise UsageError("A channel is either shared or one member's.")
        return None if shared else recipient(self._graph, member)


def _given(
    *,
    events: Sequence[str] = (),
    entities: Sequence[str] = (),
    kinds: Sequence[str] = (),
    tags: Sequence[str] = (),
    words: str | None = None,
    report: str | None = None,
    parameters: Mapping[str, Any] | None = None,
    days: int = DAYS_AHEAD,
    least_relevance: int = 0,
) -> Conditions:
    lists: list[Any] = [list(several(each)) for each in (events, entities, kinds, tags)]
    return Conditions(
        lists[0], lists[1], lists[2], lists[3], words, report, dict(parameters or {}), days, least_relevance
    )
