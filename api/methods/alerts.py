"""The methods of `Evigraph` for the inbox. Without a `member`, they act for the operator, who has one too."""

import datetime
from typing import Annotated

from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.workspaces.events import OPERATOR
from ...graph.workspaces.members import Role, find_member
from ...insights import schedule
from ...insights.alerts import deliveries, inbox
from ...insights.alerts.inbox import Alert
from ...insights.alerts.subscribing import recipient
from ...insights.schedule import AlertRun
from ..arguments import ForMember, Limit, Offset
from ..operation import ADMIN, READER, Argument, operation
from .base import Methods


class Alerts(Methods):
    @operation(ADMIN, "POST /alerts/run")
    def run_alerts(self, now: datetime.datetime | None = None) -> AlertRun:
        """Refresh the scores, make the alerts and digests that are due, and send what waits."""
        clock = deliveries.real_time if now is None else lambda: now.astimezone(datetime.UTC)
        return schedule.run(self._graph, self.settings, clock)

    @operation(READER, "GET /alerts", command="alerts list")
    def alerts(
        self,
        member: ForMember = None,
        *,
        unread: Annotated[bool, Argument("Only those that are unread.")] = False,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[Alert]:
        """Show the inbox, with the digests, the newest first."""
        graph = self._graph
        return inbox.list_alerts(graph, self.settings, recipient(graph, member), unread, offset, limit)

    @operation(READER, "GET /alerts/{alert_id}")
    def alert(self, id: str, member: ForMember = None) -> Alert:
        """Give an alert, and leave it unread. An admin may open the operator's too."""
        found = None if member is None else find_member(self._graph, member)
        own = [found.id] if found else []
        own += [OPERATOR] if found is None or found.role == Role.ADMIN else []
        return inbox.read_alert(self._graph, self.settings, own, id)

    @operation(READER, "PATCH /alerts/{alert_id}")
    def mark_alert(
        self, id: str, member: ForMember = None, *, read: bool = True, clicked: bool = False
    ) -> Alert:
        """Mark an alert as read or unread. One that is clicked is read, too."""
        inbox.mark(self._graph, self.alert(id, member).id, read, clicked)
        return self.alert(id, member)

    @operation(READER, "POST /alerts/read", wrap="marked")
    def mark_alerts_read(self, member: ForMember = None) -> int:
        """Mark all alerts as read, and say how many were unread."""
        return inbox.mark_all_read(self._graph, recipient(self._graph, member))
