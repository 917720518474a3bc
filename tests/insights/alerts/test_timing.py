import datetime

import pytest

from evigraph.api import UsageError
from evigraph.insights.digests.timing import Timing


def coming(timing, after, count):
    moment, found = datetime.datetime.fromisoformat(after), []
    for _ in range(count):
        moment = timing.next_after(moment)
        found.append(f"{moment:%m-%d %H:%M}")
    return found


def test_a_digest_keeps_its_time_on_the_wall_when_the_clocks_change():
    daily, weekly = (Timing.of(each, "Monday", "8:00", "europe/oslo") for each in ("daily", "weekly"))

    assert coming(daily, "2027-03-26T12:00Z", 2) == ["03-27 07:00", "03-28 06:00"]
    assert coming(weekly, "2027-10-24T12:00Z", 2) == ["10-25 06:00", "11-01 07:00"]


def test_a_time_that_the_clocks_skip_or_repeat_comes_once_on_that_day():
    timing = Timing.of("daily", "monday", "02:30", "Europe/Oslo")

    assert coming(timing, "2027-03-27T12:00Z", 2) == ["03-28 01:30", "03-29 00:30"]
    assert coming(timing, "2027-10-30T12:00Z", 2) == ["10-31 00:30", "11-01 01:30"]


def test_the_day_is_the_members_own():
    timing = Timing.of("weekly", "monday", "08:00", "Pacific/Auckland")

    assert coming(timing, "2027-01-01T00:00Z", 1) == ["01-03 19:00"]  # a Sunday in UTC


@pytest.mark.parametrize(
    "wrong", [{"frequency": "hourly"}, {"day": "mon"}, {"time": "25:00"}, {"zone": "../x"}]
)
def test_a_wrong_timing_is_explained(wrong):
    with pytest.raises(UsageError, match=next(iter(wrong.values()))):
        Timing.of(**{"frequency": "daily", "day": "monday", "time": "08:00", "zone": "UTC"} | wrong)
