"""Displays the entities and the topics."""

from typing import Any

from ...core.wording import counted, listed
from ...graph.exploration.entities import EntityDetails, EntitySummary
from ...graph.exploration.evidence import Evidence, Relationship
from ...graph.exploration.timelines import Moment
from ...graph.topics.listing import Topic
from ..methods.exploring import Exploring
from .displays import rows, shows
from .terminal import note, place, show, show_part, text


@rows(Exploring.entities, if_empty="No entity fits.")
def _row(each: EntitySummary) -> dict[str, Any]:
    return {name: getattr(each, name) for name in ("name", "type", "documents", "mentions")}


@shows(Exploring.entity)
def _show_entity(details: EntityDetails) -> None:
    show(details.name, "bold")
    for name in ("id", "type", "aliases", "documents", "mentions", "confidence", "first_seen", "last_seen"):
        show(text(f"{name.replace('_', ' '):12}", "dim") + text(getattr(details, name)))
    if details.relationships:
        show("\nRelationships", "bold underline")
    _show_relationships(details.relationships)
    _say_if_cut(details.relationships, details.relationship_count, "`entities relationships`")
    findings = [
        {"claim": each.claim, "source": place(each.evidence.document, each.evidence.page)}
        for each in details.findings
    ]
    show_part("Findings", findings, ("claim", "source"))
    _say_if_cut(findings, details.finding_count, "`report entity-dossier`")
    show_part("Named in", [vars(each) for each in details.named_in], ("document", "passages"))
    _say_if_cut(details.named_in, details.documents, "`report entity-dossier`")


@shows(Exploring.relationships, if_empty="The documents state none.")
def _show_relationships(relationships: list[Relationship]) -> None:
    for each in relationships:
        what = f"{each.start.name} {each.type}{f' ({each.label})' if each.label else ''} {each.end.name}"
        times = [each.since and f"from {each.since}", f"until {each.until}" if each.until else None]
        show(", ".join(filter(None, [what, *times, "ended" if each.ended and not each.until else None])))
        _show_quotes(each.evidence[:1])


@shows(Exploring.timeline, if_empty="No dated document names it.")
def _show_timeline(moments: list[Moment]) -> None:
    for each in moments:
        due = each.deadline and f"Due by {each.deadline}"
        what = due or each.change or each.event or f"Named in {each.document}"
        show(text(f"{each.date}  ", "bold") + text(what))
        _show_quotes(each.evidence)


@shows(Exploring.topics, if_empty="There are no documents.")
def _show_topics(topics: list[Topic]) -> None:
    for each in topics:
        show(text(each.name, "bold") + text(f"  {counted(len(each.documents), 'document')}", "dim"))
        show(listed([document.name for document in each.documents], most=5), indent=2)
        if each.entities:
            show(f"Names: {'; '.join(entity.name for entity in each.entities)}", "dim", indent=2)
        if each.conflicts:
            show(counted(len(each.conflicts), "open conflict"), "red", indent=2)


def _show_quotes(quotes: list[Evidence]) -> None:
    for each in quotes:
        show(f"“{each.quote}” {place(each.document, each.page)}", "dim", indent=2)


def _say_if_cut(shown: list[Any], total: int, command: str) -> None:
    if total > len(shown):
        note(f"The first {len(shown)} of {total:,}. {command} gives the rest.")
