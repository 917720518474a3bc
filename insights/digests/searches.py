"""What people looked for: most often, in vain, and more often than before."""

import datetime
from dataclasses import dataclass

from ...core.settings import Settings
from ...graph.paging import MOST_ROWS
from ...providers.activity import ActivityLog, Query

ROWS = 5
# A query is rising if it was asked at least this often, and this many times as often as in the period before.
LEAST_TIMES, LEAST_GROWTH = 3, 2


@dataclass(frozen=True)
class Searches:
    """What people have asked. `rising` gives, for a query, how often it was asked in the period before."""

    commonest: list[Query]
    unanswered: list[Query]
    rising: dict[Query, int]


def read_searches(settings: Settings, since: datetime.datetime, until: datetime.datetime) -> Searches:
    log = ActivityLog(settings.home, settings.workspace)
    start, earlier = since.timestamp(), (since - (until - since)).timestamp()
    recent, unanswered = log.commonest(start, MOST_ROWS), log.unanswered(start, ROWS)
    in_both = {each.text.lower(): each.times for each in log.commonest(earlier, MOST_ROWS)}
    before = {each: in_both.get(each.text.lower(), each.times) - each.times for each in recent}
    has_a_past = sum(in_both.values()) > sum(each.times for each in recent)
    rising = [each for each in recent if each.times >= max(LEAST_TIMES, LEAST_GROWTH * before[each])]
    return Searches(
        [each for each in recent if each not in unanswered][:ROWS],
        unanswered,
        {each: before[each] for each in rising[:ROWS] if has_a_past},
    )
