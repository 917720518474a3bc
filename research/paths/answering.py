"""Answers a question by a path, if the whole question is understood. Otherwise it is left to the passages."""

import datetime
import re
from collections import defaultdict
from dataclasses import replace
from itertools import islice

from ...core.text import stems
from ..answers.composing import answer_from
from ..answers.results import Answer, Found, Step
from ..retrieval.index import Index
from ..retrieval.seeds import Question
from .edges import Hop, Thing, place_in, quote_in
from .plans import Both, Linked, Named, Request
from .requests import requests_in
from .times import time_meant, without_its_time
from .trails import Trail
from .walk import Reached, UnclearError, Walk
from .wordings import reverse

LONGEST_QUESTION = 300
MOST_READINGS = 40
_TWO_PARTS = re.compile(
    r"(?i)(?P<first>.+?)[,?]? and (?P<before>(?:wh\w+|to whom) .*?)"
    r"\b(?:it|they|them|he|she|him|(?P<owner>its|their|his|her))\b(?P<after>.*)"
)
_COUNTED = re.compile(r"(?i)(?:how many|number of|count(?: the)?) (\w+)")


def by_path(question: Question) -> Answer | None:
    index = question.index
    understood = _understood(index, question.text)
    if understood is None:
        return _in_two_parts(question)
    walk, request, reached = understood
    if request.form == "whether":
        return _whether(question, walk, request, reached)
    if request.form == "count" and reached.is_partial and _is_stated(question):
        return None
    found = _found(index, reached)
    if request.form == "total" and reached.trails and not reached.are_rivals:
        return _total(question, reached, found)
    answer = answer_from(question, found)
    if request.form == "count" and reached.trails:
        count = len(reached.trails)
        opening = f"The documents name {count}" if reached.is_partial else str(count)
        short = f"at least {count}" if reached.is_partial else str(count)
        return replace(answer, answer=short, text=f"{opening}: {answer.text}")
    return answer


def found_by_path(index: Index, text: str) -> Found | None:
    """Answer a part of a question by a path. The result is empty if the graph settles that there is none."""
    understood = _understood(index, text)
    return _found(index, understood[2]) if understood and understood[1].form == "list" else None


def _in_two_parts(question: Question) -> Answer | None:
    """Answer a question such as: Who wrote the audit, and who do they report to?"""
    parts = _TWO_PARTS.fullmatch(question.text) if len(question.text) <= LONGEST_QUESTION else None
    first = parts and found_by_path(question.index, parts["first"])
    if not (parts and first and len(first.answers) == 1):
        return None
    name = first.answers[0] + "'s" * bool(parts["owner"])
    second = found_by_path(question.index, f"{parts['before']}{name}{parts['after']}")
    if not (second and second.answers):
        return None
    answers = (*first.answers, (" or " if second.are_rivals else ", ").join(second.answers))
    return answer_from(question, Found(answers, first.steps + second.steps))


def _understood(index: Index, text: str) -> tuple[Walk, Request, Reached] | None:
    """Read a question and walk it. A date at its end is a condition, or else the time asked about."""
    if len(text) > LONGEST_QUESTION:
        return None
    walk = Walk(index, time_meant(text, index.as_of))
    found = _first_reading(index, walk, text)
    if not (found and found[1].trails) and (dated := without_its_time(text)):
        then = Walk(index, dated[1])
        if (earlier := _first_reading(index, then, dated[0])) and earlier[1].trails:
            return then, *earlier
    return found and (walk, *found)


def _first_reading(index: Index, walk: Walk, text: str) -> tuple[Request, Reached] | None:
    """The first that leads somewhere, or else the first by which there is surely nothing."""
    empty = None
    for request in islice(requests_in(index, text, datetime.date.today()), MOST_READINGS):
        try:
            reached = walk.reach(request.plan)
        except UnclearError:
            continue
        if " else " in text:
            named = {trail.hops[0][1].start for trail in reached.trails.values() if trail.hops}
            others = {thing: trail for thing, trail in reached.trails.items() if thing not in named}
            reached = replace(reached, trails=others)
        if reached.trails:
            return request, reached
        if empty is None and (reached.is_settled or request.form == "whether"):
            empty = request, reached
    return empty


def _found(index: Index, reached: Reached) -> Found:
    things = sorted(reached.trails, key=_order)
    hops = [each for thing in things for each in reached.trails[thing].hops]
    hops += _first_mentions(index, [thing for thing in things if not reached.trails[thing].hops])
    index.passages(place.passage for _, hop in hops for place in hop.places)
    steps = [
        Step(hop.start.name, reads, hop.end.name, tuple(dict.fromkeys(quotes)))
        for reads, hop in dict.fromkeys(hops)
        if (
            quotes := [quote_in(passage, at) for at in hop.places for passage in index.passages([at.passage])]
        )
    ]
    return Found(_labels(reached, things, _contract_files(index, things)), tuple(steps), reached.are_rivals)


def _order(thing: Thing) -> tuple[str, str]:
    return (str(thing.value) if "Date" in thing.labels else "", thing.name)


def _contract_files(index: Index, things: list[Thing]) -> dict[str, str]:
    """Name listed contracts by their files, since a title such as "Supply Agreement" fits many."""
    ids = [thing.id for thing in things if "Document" in thing.labels]
    rows = index.graph.read("answers/titles", ids=ids, documents=None) if len(ids) > 1 else []
    return {row["id"]: row["name"] for row in rows if row["kind"] == "contract"}


def _labels(reached: Reached, things: list[Thing], files: dict[str, str]) -> tuple[str, ...]:
    """The values of several things say whose they are: "Project Heron: €1.8 million"."""
    owners: dict[str, list[str]] = defaultdict(list)
    for thing in things:
        for _, hop in reached.trails[thing].hops:
            if hop.end == thing and (thing.value is not None or not thing.labels):
                owners[hop.start.name].append(thing.name)
    if len(owners) < 2:
        return tuple(files.get(thing.id, thing.name) for thing in things)
    return tuple(f"{owner}: {' or '.join(dict.fromkeys(values))}" for owner, values in sorted(owners.items()))


def _first_mentions(index: Index, things: list[Thing]) -> list[tuple[str, Hop]]:
    """Evidence for things that no step led to, as in "Which projects are there?"."""
    by_id = {thing.id: thing for thing in things}
    rows = (
        index.graph.read("paths/first_mentions", ids=list(by_id), documents=index.documents) if things else []
    )
    return [
        ("named in", Hop(by_id[row["id"]], Thing(row["document"], row["document"], []), (place_in(row),)))
        for row in rows
    ]


def _is_stated(question: Question) -> bool:
    """Whether a document gives the number itself. A staff list with nine names is no headcount."""
    counted = _COUNTED.search(question.text)
    wanted = stems(counted[1] if counted else "")
    if wanted & stems("people employees staff persons individuals"):
        wanted = stems("headcount")
    ids = [id for name in question.index.names_in(question.text) for id in name.ids]
    rows = question.index.graph.read("paths/measures", ids=ids)
    return any(wanted & stems(row["measure"]) for row in rows)


def _whether(question: Question, walk: Walk, request: Request, reached: Reached) -> Answer | None:
    """Answer yes or no. It is no only where the subject can have one such thing, and has another."""
    assert isinstance(request.plan, Both)
    subject, clause = request.plan.first, request.plan.second
    verdict = "Yes"
    if not reached.trails:
        if not (isinstance(subject, Named) and isinstance(clause, Linked) and clause.start):
            return None
        arrows = tuple(arrow for arrow in reverse(clause.arrows) if arrow.link.single and arrow.is_forward)
        verdict, reached = "No", walk.reach(Linked(arrows, subject))
    elif len(walk.reach(subject).trails) > len(reached.trails) and not isinstance(subject, Named):
        return None
    found = _found(question.index, reached)
    if not found.steps:
        return None
    answer = answer_from(question, replace(found, answers=(verdict,)))
    path = "; ".join(f"{step.start} → {step.relation} → {step.end}" for step in found.steps)
    return replace(answer, text=f"{answer.text} {path}.")


def _total(question: Question, reached: Reached, found: Found) -> Answer | None:
    """Add up the parts. Where the sources differ on one, the total is a range."""
    parts: dict[Thing, list[float]] = defaultdict(list)
    for thing, trail in reached.trails.items():
        for owner in _owners(thing, trail):
            parts[owner] += [thing.value] if isinstance(thing.value, float) else []
    currencies = {thing.currency for thing in reached.trails}
    if len(currencies) > 1 or None in currencies:
        return None
    sums = dict.fromkeys(sum(map(pick, parts.values())) for pick in (min, max))
    short = " to ".join(f"{next(iter(currencies))} {each:,.2f}".removesuffix(".00") for each in sums)
    answer = answer_from(question, found)
    return replace(answer, answer=short, text=f"{short} in all. {answer.text}")


def _owners(thing: Thing, trail: Trail) -> set[Thing]:
    return {hop.start for _, hop in trail.hops if hop.end == thing}
