"""Who gets a digest when. However many runs were missed, the next one makes a single digest of it all."""

import datetime
from dataclasses import asdict, dataclass

from ...core.ids import make_id, workspace_id
from ...core.settings import Settings
from ...graph.database import Graph, Row, Transaction
from ..alerts import inbox
from .gathering import Digest, Period, gather
from .timing import Frequency, Timing, Weekday


@dataclass(frozen=True)
class DigestSchedule(Timing):
    """When a member's digest comes.

    `due` is the time of the next digest, and `last` that of the last one that was made.
    """

    due: datetime.datetime
    last: datetime.datetime | None


def set_schedule(graph: Graph, member: str, timing: Timing, now: datetime.datetime) -> DigestSchedule:
    properties = asdict(timing) | {"member": member, "due": timing.next_after(now)}
    properties |= {"frequency": timing.frequency.value, "day": timing.day.value}
    id = make_id(graph.workspace, "digest", member)
    graph.record("digests/schedule", id=id, properties=properties, workspace_id=workspace_id(graph.workspace))
    return read_schedule(graph, member) or _schedule(properties)


def read_schedule(graph: Graph, member: str) -> DigestSchedule | None:
    rows = graph.read("digests/schedules", member=member, now=None)
    return _schedule(rows[0]["schedule"]) if rows else None


def stop(graph: Graph, member: str) -> None:
    graph.record("digests/stop", member=member)


def period_of(schedule: DigestSchedule | None, now: datetime.datetime, days: int | None = None) -> Period:
    """The last `days`, or else since the last digest, or else a day or a week."""
    zone = schedule.zone if schedule else None
    if days or schedule is None:
        return Period(now - datetime.timedelta(days or 7), now, zone)
    return Period(schedule.last or min(schedule.due, now) - datetime.timedelta(schedule.days()), now, zone)


def make_due_digests(graph: Graph, settings: Settings, now: datetime.datetime) -> int:
    """Stores each with its deliveries, and returns how many."""
    now = now.astimezone(datetime.UTC)
    rows = graph.read("digests/schedules", member=None, now=now)
    return sum(_make(graph, settings, row["schedule"], now) for row in rows)


def _make(graph: Graph, settings: Settings, stored: Row, now: datetime.datetime) -> int:
    schedule = _schedule(stored)
    digest = gather(graph, settings, stored["member"], period_of(schedule, now))
    fingerprint = _fingerprint(digest)
    # The same stale documents, morning after morning, would teach people to ignore it.
    is_worth_sending = not digest.is_empty and (digest.has_news or fingerprint != stored.get("fingerprint"))
    rows = [inbox.row_of(settings, stored["member"], digest.content(), now)] if is_worth_sending else []

    def store(transaction: Transaction) -> int:
        times = {"due": stored["due"], "next": schedule.next_after(now), "last": now}
        if not transaction.run("digests/advance", id=stored["id"], fingerprint=fingerprint, **times):
            return 0
        return len(inbox.store(transaction, rows))

    return graph.recording(store)


def _fingerprint(digest: Digest) -> str:
    """Hash what a digest is about. Its words would differ each time, as they count days."""
    return make_id(*sorted({f"{each.section} {each.about_id}" for each in digest.items if each.about_id}))


def _schedule(row: Row) -> DigestSchedule:
    timing = Frequency(row["frequency"]), Weekday(row["day"]), row["time"], row["zone"]
    return DigestSchedule(*timing, row["due"], row.get("last"))
