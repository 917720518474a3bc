"""The methods of `Evigraph` for digests. Without a `member`, they act for the operator."""

import datetime
from typing import Annotated

from ...graph.paging import require_between
from ...insights.alerts.deliveries import Delivery, real_time, send_now
from ...insights.alerts.subscribing import recipient
from ...insights.digests import schedules
from ...insights.digests.gathering import Digest, gather
from ...insights.digests.schedules import DigestSchedule
from ...insights.digests.timing import Frequency, Timing, Weekday
from ..arguments import ForMember, Name
from ..operation import READER, Argument, operation
from .base import Methods

LONGEST_PERIOD = 180

Days = Annotated[int | None, Argument("Instead of since the last digest.", least=1, most=LONGEST_PERIOD)]


class Digests(Methods):
    @operation(READER, "GET /digest", name="preview_digest")
    def digest(self, member: ForMember = None, *, days: Days = None) -> Digest:
        """Give the digest as it would be sent now: of the last `days`, else since the last one, or a week."""
        if days is not None:
            require_between("days", days, 1, LONGEST_PERIOD)
        graph = self._graph
        id = recipient(graph, member)
        period = schedules.period_of(schedules.read_schedule(graph, id), real_time(), days)
        return gather(graph, self.settings, id, period)

    def send_digest(self, digest: Digest, member: str | None = None) -> list[Delivery]:
        """Send it to the inbox and the channels, unless it is empty. The schedule stays as it is."""
        id = recipient(self._graph, member)
        return [] if digest.is_empty else send_now(self._graph, self.settings, id, digest.content())

    @operation(READER, "PUT /digest/schedule", command="digests schedule")
    def schedule_digest(
        self,
        frequency: Annotated[str, Argument(choices=Frequency)] = "weekly",
        member: ForMember = None,
        *,
        day: Annotated[str, Argument("Of a weekly digest.", choices=Weekday)] = "monday",
        time: Annotated[str, Argument("On the clock of the zone.")] = "08:00",
        zone: Annotated[Name, Argument("Such as Europe/Oslo.")] = "UTC",
        now: datetime.datetime | None = None,
    ) -> DigestSchedule:
        """Set when the digest comes.

        The first is the next after `now`.
        """
        timing, id = Timing.of(frequency, day, time, zone), recipient(self._graph, member)
        return schedules.set_schedule(self._graph, id, timing, (now or real_time()).astimezone(datetime.UTC))

    @operation(READER, "GET /digest/schedule")
    def digest_schedule(self, member: ForMember = None) -> DigestSchedule | None:
        """Say when the digest comes, if it does."""
        return schedules.read_schedule(self._graph, recipient(self._graph, member))

    @operation(READER, "DELETE /digest/schedule", command="digests stop")
    def stop_digest(self, member: ForMember = None) -> None:
        """Send no more digests."""
        schedules.stop(self._graph, recipient(self._graph, member))
