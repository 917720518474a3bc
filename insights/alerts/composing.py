"""Makes one alert of all that a recipient is to be told: the most relevant first, and the rest counted."""

from collections import defaultdict
from dataclasses import dataclass, replace

from ...core.wording import counted, listed
from ...graph.workspaces.events import EventKind
from .items import Content, Item, Subject, first_of, line
from .notices import Notice

ITEMS_A_SECTION = 10
LONGEST_TITLE = 140


@dataclass(frozen=True)
class _Wording:
    one: str
    several: str | None = None
    rest: Subject | None = "documents"


WORDING = {
    EventKind.DOCUMENT_ADDED: _Wording("new document"),
    EventKind.DOCUMENT_CHANGED: _Wording("changed document"),
    EventKind.ENTITY_MENTIONED: _Wording("new mention"),
    EventKind.ENTITY_CHANGED: _Wording("entity change", rest=None),
    EventKind.CONTRADICTION: _Wording("new contradiction", rest="contradictions"),
    EventKind.DEADLINE: _Wording("coming deadline", rest=None),
    EventKind.QUALITY_DROPPED: _Wording("drop in quality", "drops in quality", "health"),
    EventKind.RESEARCH_FINISHED: _Wording("finished research", "finished researches", None),
    EventKind.DECISION_NEEDED: _Wording("research needs a decision", "researches need a decision", None),
    EventKind.REPORT_ROWS: _Wording("new row in a report", "new rows in reports", None),
}


def compose(notices: list[Notice]) -> Content:
    by_kind: dict[EventKind, list[Item]] = defaultdict(list)
    for notice in distinct(notices):
        by_kind[notice.kind].append(notice.item)
    counts, items = [], []
    for kind, found in by_kind.items():
        wording = WORDING[kind]
        counts.append(counted(len(found), wording.one, wording.several))
        items += first_of(
            [replace(each, section=counts[-1]) for each in found], ITEMS_A_SECTION, wording.rest
        )
    heading = listed(counts if len(counts) <= 3 else [*counts[:2], "more"])
    title = Item("", heading)
    if len(items) == 1:
        text = f"{WORDING[notices[0].kind].one.capitalize()}: {items[0].text}"
        title = Item("", line(text, LONGEST_TITLE), documents=items[0].documents)
    return Content("alert", heading, title, items)


def distinct(notices: list[Notice]) -> list[Notice]:
    """The most relevant first. Several rules may find the same, and several pairs the same conflict."""
    found: dict[tuple[object, ...], Notice] = {}
    for each in sorted(notices, key=lambda each: -each.item.relevance):
        said = (each.topic,) if each.topic else (each.item.text, each.item.detail, each.item.about_id)
        found.setdefault((each.kind, *said), each)
    return list(found.values())
