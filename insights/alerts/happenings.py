"""Notices from the events that were recorded. One whose subject has gone since gives none."""

from dataclasses import replace

from ...core.errors import NotFoundError
from ...core.settings import Settings
from ...core.wording import counted
from ...graph.database import Graph, Row
from ...graph.workspaces.events import EventKind
from ...research.panel import store
from .items import Item, line, quoted
from .notices import Notice

OF_DOCUMENTS = (EventKind.DOCUMENT_ADDED, EventKind.DOCUMENT_CHANGED)
OF_RESEARCH = (EventKind.RESEARCH_FINISHED, EventKind.DECISION_NEEDED)


def of_documents(graph: Graph, events: list[Row], watched: list[str]) -> list[Notice]:
    """Turn documents' events into notices. Of their entities, only the `watched` ones are read."""
    events = [each for each in events if each["kind"] in (*OF_DOCUMENTS, EventKind.QUALITY_DROPPED)]
    added = {each["subject"] for each in events if each["kind"] == EventKind.DOCUMENT_ADDED}
    ids = sorted({each["subject"] for each in events})
    documents = {row["id"]: row for row in graph.read("alerts/documents", ids=ids, watched=watched)}
    notices = []
    for event in events:
        kind, document = EventKind(event["kind"]), documents.get(event["subject"])
        if document is None or (kind == EventKind.DOCUMENT_CHANGED and document["id"] in added):
            continue
        if kind == EventKind.QUALITY_DROPPED:
            found = [_quality_dropped(document, event)]
        else:
            found = [_arrived(kind, document), *(_mentioned(document, each) for each in document["named"])]
        notices += [replace(each, happened=event["created"]) for each in found]
    return notices


def document_item(section: str, document: Row) -> Item:
    """Make an alert's line from a row of alerts/documents."""
    title = line(document["title"] or document["name"], 120)
    date = document["date"]
    facts = [
        line(document["name"], 100) if title != document["name"] else "",
        date and f"dated {date.day} {date:%B %Y}",
        document["findings"] and counted(document["findings"], "finding"),
    ]
    detail = " · ".join(filter(None, facts))
    id = document["id"]
    return Item(section, title, document["kind"], detail, about="document", about_id=id, documents=[id])


def _arrived(kind: EventKind, document: Row) -> Notice:
    weight = min(10, document["findings"] ** 0.5) + min(10, 3 * document["linked"])
    return Notice(kind, document_item("", document), _entities(document), weight)


def _quality_dropped(document: Row, event: Row) -> Notice:
    before, after = event.get("before") or 0, event.get("after") or 0
    item = replace(document_item("", document), label=f"{before:.0f} → {after:.0f}" if before else "")
    return Notice(EventKind.QUALITY_DROPPED, item, _entities(document), min(20, max(0, before - after) / 2))


def _mentioned(document: Row, entity: Row) -> Notice:
    item = document_item("", document)
    quotes = [quoted(each) for each in entity["quotes"]]
    item = replace(item, text=line(f"{entity['name']} is named in {item.text}"), quotes=quotes)
    weight = 10 * entity["is_about"] + 5 * len(quotes)
    return Notice(EventKind.ENTITY_MENTIONED, item, frozenset([entity["id"]]), weight)


def _entities(document: Row) -> frozenset[str]:
    return frozenset(each["id"] for each in document["named"])


def of_research(graph: Graph, settings: Settings, event: Row) -> list[Notice]:
    kind = EventKind(event["kind"])
    notices = []
    for row in graph.read("alerts/research", id=event["subject"]):
        is_waiting = kind == EventKind.DECISION_NEEDED
        if is_waiting and row["state"] != "awaiting_confirmation":  # its owner has decided already
            continue
        item = Item(
            "",
            line(row["instruction"] or _panels_title(settings, event["subject"]) or row["name"], 160),
            label="failed" if row["state"] == "failed" else "",
            detail="Some models have failed. Decide how it goes on." if is_waiting else "",
            about="research",
            about_id=event["subject"],
        )
        notices.append(Notice(kind, item, happened=event["created"]))
    return notices


def _panels_title(settings: Settings, id: str) -> str | None:
    """Read a panel's title from its file, as it is private and not in the graph."""
    try:
        return store.read(settings, id).title
    except NotFoundError:
        return None
