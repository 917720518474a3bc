"""Keeps the relationships that held at the time which a question means."""

import datetime
import re
from dataclasses import dataclass

from ...graph.database import Row
from ...graph.resolution.cores import by
from .conditions import condition
from .plans import Days

_DAY = datetime.timedelta(days=1)
_SAME_TIME = datetime.timedelta(days=180)
_BOUNDS = {"before": "below", "after": "above", "since": "at_least"}
_WHEN = r"(?P<bound>in|during|on|as of|as at|at|before|after|since) (?P<end>the end of )?(?P<days>.*\d)"
_DATED = [re.compile(rf"(?i)(?P<rest>.+),? {_WHEN}[?. ]*"), re.compile(rf"(?i){_WHEN},? (?P<rest>wh.+)")]
_PAST = re.compile(r"(?i)\b(?:was|were|did|had|ever|led)\b|^who (?:has )?\w+ed\b")


@dataclass(frozen=True)
class Time:
    days: Days
    is_asked: bool = False  # the question names it, so a relationship without dates is no answer


def time_meant(question: str, as_of: datetime.date | None) -> Time | None:
    """Work out the time asked about, or None for any time, as in: Where did Ana work?"""
    if as_of is None and _PAST.search(question):
        return None
    day = as_of or datetime.date.today()
    return Time(Days(day, day))


def without_its_time(question: str) -> tuple[str, Time] | None:
    """Parts "Who chaired the board in 2022?" into the question and the days."""
    for found in filter(None, (pattern.fullmatch(question) for pattern in _DATED)):
        days = condition(_BOUNDS.get(found["bound"].lower(), "within"), found["days"], datetime.date.today())
        if isinstance(days, Days):
            return found["rest"], Time(Days(days.last, days.last) if found["end"] else days, is_asked=True)
    return None


@dataclass(frozen=True, eq=False)
class _Holding:
    """All that is stated of one relationship, or of one person in one role."""

    rows: list[Row]

    def days(self, *names: str) -> list[datetime.date]:
        return [row[name] for row in self.rows for name in names if row.get(name)]

    def may_hold(self, time: Days) -> bool:
        """Whether it may hold then, by the last start and end before, since someone may return to a post."""
        starts, closed = (
            self.days("since"),
            [row for row in self.rows if row.get("until") or row.get("ended")],
        )
        ends = [row["until"] or row["stated_on"] or datetime.date.today() - _DAY for row in closed]
        seen = [row.get("since") or row.get("stated_on") for row in self.rows if row not in closed]
        begun = [day for day in (*starts, *seen) if day and day <= time.last]
        if starts and not begun and len(starts) >= len(ends):
            return False
        return not ends or max(ends) >= time.first or any(day > max(ends) for day in begun)

    def is_attested(self, time: Days) -> bool:
        """Whether anything shows that it had begun by then, or was yet to end."""
        return any(day <= time.last for day in self.days("since", "stated_on")) or bool(self.days("until"))


def held_at(rows: list[Row], time: Time | None, one_per: str | None = None) -> list[Row]:
    """Keep what held at that time. Where `one_per` has one at a time, a later one ends the earlier."""
    if time is None:
        return rows
    holdings = [_Holding(same) for same in by(rows, lambda row: (row["from"], row["to"])).values()]
    kept = [each for each in holdings if each.may_hold(time.days)]
    if time.is_asked:
        kept = [each for each in kept if each.is_attested(time.days)]
    rivals = by(kept, lambda each: each.rows[0][one_per]) if one_per else {}
    out_of_turn = [
        each for same in rivals.values() for each in same if _is_anothers_turn(each, same, time.days)
    ]
    return [row for each in kept if each not in out_of_turn for row in each.rows]


def _is_anothers_turn(holder: _Holding, rivals: list[_Holding], time: Days) -> bool:
    """Someone had taken the post over by then, or had yet to hand it to this holder."""
    others = [each for each in rivals if each is not holder]
    heard = [row["since"] or row["stated_on"] for row in holder.rows]
    last = max((day for day in heard if day and day <= time.last), default=None)
    end = max(holder.days("until"), default=None)
    if last is None:
        return any(end and time.last <= day < end for each in others for day in each.days("until"))
    if end and end >= time.first:
        return False
    # Of the past, the documents of its time tell. Two of about one date that differ on the present disagree.
    after = last + (_SAME_TIME if time.first >= datetime.date.today() else datetime.timedelta())
    seen = [day for each in others if not each.days("since") for day in each.days("stated_on")]
    is_seen = last < time.first and any(after < day <= time.last for day in seen)
    return is_seen or any(last < day <= time.first for each in others for day in each.days("since"))
