"""The sections of a digest, each from what has been gathered for it."""

from dataclasses import replace

from ...core.text import capitalised
from ...core.wording import counted
from ...graph.database import Row
from ...graph.workspaces.events import A_NAME, A_QUERY
from ..alerts.happenings import document_item
from ..alerts.items import Item, Subject, first_of, line
from ..alerts.notices import Notice
from ..health.results import Action, DocumentHealth
from .searches import Searches

ROWS = 5
DOCUMENTS = 8


def of_notices(section: str, notices: list[Notice], rest: Subject | None) -> list[Item]:
    return first_of([replace(each.item, section=section) for each in notices], ROWS, rest)


def new_documents(rows: list[Row]) -> list[Item]:
    """List the new documents: first those that name what the member watches, then the richest."""
    rows = sorted(rows, key=lambda row: (-len(row["named"]), -row["linked"], -row["findings"]))
    return first_of([document_item("New and changed documents", row) for row in rows], DOCUMENTS, "documents")


def entity_activity(rows: list[Row]) -> list[Item]:
    items = []
    for row in rows:
        earlier = row["in_all"] - len(row["documents"])
        past = f" and {earlier:,} from before" if earlier else ""
        detail = (
            f"{row['type'].capitalize()}, named in {counted(len(row['documents']), 'new document')}{past}"
        )
        label = "watched" if row["is_watched"] else ""
        item = Item("Entity activity", line(row["name"], 120), label, detail, documents=row["documents"])
        items.append(replace(item, about="entity", about_id=row["id"]))
    return items


def search_insights(searches: Searches) -> list[Item]:
    def item(section: str, text: str, label: str) -> Item:
        return Item(section, line(text, 160), label, documents=[A_QUERY])

    return [
        *(item("Top searches", each.text, _times(each.times)) for each in searches.commonest),
        *(item("Unanswered questions", each.text, _times(each.times)) for each in searches.unanswered),
        *(
            item("Rising searches", each.text, f"from {before:,} to {each.times:,}")
            for each, before in searches.rising.items()
        ),
    ]


def _times(times: int) -> str:
    return "once" if times == 1 else f"{times:,} times"


def stale_documents(stale: list[DocumentHealth]) -> list[Item]:
    items = []
    for each in stale:
        reason = max(each.reasons, key=lambda reason: reason.points, default=None)
        item = _about(each, "Stale documents", f"staleness {each.staleness}", reason and reason.explanation)
        # The reason may come from another document, such as the one that replaces it.
        others = [quote.document_id for quote in reason.evidence] if reason else []
        items.append(replace(item, documents=sorted({*item.documents, *others})))
    return first_of(items, ROWS, "health")


def weak_documents(weak: list[DocumentHealth]) -> list[Item]:
    items = []
    for each in sorted(weak, key=lambda each: each.quality):
        part = max(each.parts, key=lambda part: part.gain)
        items.append(
            _about(each, "Weak documents", f"quality {each.quality}", part.advice or part.explanation)
        )
    return first_of(items, ROWS, "health")


def _about(health: DocumentHealth, section: str, label: str, detail: str | None) -> Item:
    item = Item(section, _title(health), label, line(detail or ""), documents=[health.document_id])
    return replace(item, about="document", about_id=health.document_id)


def _title(health: DocumentHealth) -> str:
    return line(health.title or health.document, 120)


def recommendations(
    open_conflicts: int, new_conflicts: int, stale: list[DocumentHealth], searches: Searches
) -> list[Item]:
    """List what to do next, each item a job for one person."""
    section, items = "Recommendations", []
    if open_conflicts:
        earlier = (
            f", {open_conflicts - new_conflicts:,} of them from before"
            if 0 < new_conflicts < open_conflicts
            else ""
        )
        text = f"Confirm or dismiss {counted(open_conflicts, 'open contradiction')}{earlier}."
        items.append(Item(section, text, about="contradictions"))
    for action in (Action.UPDATE, Action.REVIEW, Action.ARCHIVE):
        waiting = [each for each in stale if each.action == action]
        if most_used := max(waiting, key=lambda each: each.uses, default=None):
            item = Item(section, _advice(most_used), documents=_sources_of_advice(most_used))
            items.append(replace(item, about="document", about_id=most_used.document_id))
    for question in searches.unanswered[:1]:
        text = f"Add a document that answers “{line(question.text, 160)}”"
        items.append(Item(section, text, documents=[A_QUERY]))
    return items


def _sources_of_advice(health: DocumentHealth) -> list[str]:
    """List the sources of a recommendation. A reviewer whom nobody assigned may come from another."""
    is_inferred = health.reviewer and not health.reviewer.is_assigned
    return [health.document_id, *([A_NAME] if is_inferred else [])]


def _advice(health: DocumentHealth) -> str:
    task = f"{health.action} “{_title(health)}”"
    task = f"Ask {line(health.reviewer.name, 100)} to {task}" if health.reviewer else capitalised(task)
    return (
        f"{task}, which {counted(health.uses, 'search', 'searches')} showed." if health.uses else f"{task}."
    )
