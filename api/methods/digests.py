"""The methods of `Evigraph` for digests. Without a `member`, they act for the operator."""

import datetime

from ...graph.paging import require_between
from ...insights.alerts.deliveries import Delivery, real_time, send_now
from ...insights.alerts.subscribing import recipient
from ...insights.digests import schedules
from ...insights.digests.gathering import Digest, gather
from ...insights.digests.schedules import DigestSchedule
from ...insights.digests.timing import Timing
from .base import Methods

LONGEST_PERIOD = 180


class Digests(Methods):
    def digest(self, member: str | None = None, *, days: int | None = None) -> Digest:
        """As it would be sent now: of the last `days`, else since the last one, else of a week."""
        if days is not None:
            require_between("days", days, 1, LONGEST_PERIOD)
        graph = self._graph
        id = recipient(graph, member)
        period = schedules.period_of(schedules.read_schedule(graph, id), real_time(), days)
        return gather(graph, self.settings, id, period)

    def send_digest(self, digest: Digest, member: str | None = None) -> list[Delivery]:
        """To the inbox and the channels, unless it is empty. The schedule stays as it is."""
        id = recipient(self._graph, member)
        return [] if digest.is_empty else send_now(self._graph, self.settings, id, digest.content())

    def schedule_digest(
        self,
        frequency: str = "weekly",
        member: str | None = None,
        *,
        day: str = "monday",
        time: str = "08:00",
        zone: str = "UTC",
        now: datetime.datetime | None = None,
    ) -> DigestSchedule:
        """`daily` or `weekly`, at that time in that zone. The first is the next after `now`."""
        timing, id = Timing.of(frequency, day, time, zone), recipient(self._graph, member)
        return schedules.set_schedule(self._graph, id, timing, (now or real_time()).astimezone(datetime.UTC))

    def digest_schedule(self, member: str | None = None) -> DigestSchedule | None:
        return schedules.read_schedule(self._graph, recipient(self._graph, member))

    def stop_digest(self, member: str | None = None) -> None:
        schedules.stop(self._graph, recipient(self._graph, member))
