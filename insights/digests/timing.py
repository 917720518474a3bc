"""When a digest is due: at a time on the member's own wall clock."""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from ...core.choices import choose
from ...core.errors import UsageError


class Frequency(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"


class Weekday(StrEnum):
    MONDAY = "monday"
    TUESDAY = "tuesday"
    WEDNESDAY = "wednesday"
    THURSDAY = "thursday"
    FRIDAY = "friday"
    SATURDAY = "saturday"
    SUNDAY = "sunday"


@dataclass(frozen=True)
class Timing:
    """A digest's schedule.

    `day` is that of a weekly digest. `time` is like 08:00, and `zone` like Europe/Oslo.
    """

    frequency: Frequency
    day: Weekday
    time: str
    zone: str

    @classmethod
    def of(cls, frequency: str, day: str, time: str, zone: str) -> "Timing":
        try:
            clock = datetime.datetime.strptime(time.strip(), "%H:%M")
        except ValueError:
            raise UsageError(f"Write the time like 08:00 or 17:30, not as {time}.") from None
        if zone.casefold() not in zones():
            raise UsageError(f"There is no time zone {zone}. Name one like Europe/Oslo or America/Chicago.")
        chosen = choose(Frequency, frequency, "frequency"), choose(Weekday, day, "day")
        return cls(*chosen, f"{clock:%H:%M}", zones()[zone.casefold()])

    def days(self) -> int:
        return 1 if self.frequency == Frequency.DAILY else 7

    def in_words(self) -> str:
        days = "day" if self.frequency == Frequency.DAILY else self.day.capitalize()
        return f"Every {days} at {self.time} ({self.zone})"

    def local(self, moment: datetime.datetime) -> datetime.datetime:
        return moment.astimezone(ZoneInfo(self.zone))

    def next_after(self, moment: datetime.datetime) -> datetime.datetime:
        """Find the next time that is due."""
        # In UTC. A time that the clocks skip comes that much later, and one that they repeat comes once.
        zone, time = ZoneInfo(self.zone), datetime.time.fromisoformat(self.time)
        day = moment.astimezone(zone).date() - datetime.timedelta(1)
        while True:
            due = datetime.datetime.combine(day, time, zone).astimezone(datetime.UTC)
            if due > moment and (self.days() == 1 or list(Weekday)[day.weekday()] == self.day):
                return due
            day += datetime.timedelta(1)


@cache
def zones() -> dict[str, str]:
    """The time zones, by their names in lower case."""
    return {name.casefold(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}
