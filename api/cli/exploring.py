"""Displays the entities."""

from typing import Any

from ...graph.exploration.entities import EntityDetails, EntitySummary
from ..methods.exploring import Exploring
from .displays import rows, shows
from .terminal import place, show, show_part, text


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
    for each in details.relationships:
        show(f"{each.start.name} {each.type}{f' ({each.label})' if each.label else ''} {each.end.name}")
        for evidence in each.evidence[:1]:
            show(f"“{evidence.quote}” {place(evidence.document, evidence.page)}", "dim", indent=2)
    findings = [
        {"claim": each.claim, "source": place(each.evidence.document, each.evidence.page)}
        for each in details.findings
    ]
    show_part("Findings", findings, ("claim", "source"))
    show_part("Named in", [vars(each) for each in details.named_in], ("document", "passages"))
