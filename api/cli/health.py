"""Commands that score documents, and record who looks after them."""

import datetime
from typing import Annotated, Any

import typer

from ...core.errors import UsageError
from ...core.wording import counted
from ...insights.health.departures import Departure
from ...insights.health.results import DocumentHealth, HealthDetails, HealthSummary
from ...insights.health.scores import summarise
from ..methods.health import Health
from .commands import command
from .displays import show_each, show_table, shows
from .options import Json, Undo
from .terminal import note, note_if_empty, place, show, show_quote, show_rows, text

ROWS_SHOWN = 20
SCORES_SHOWN = 10


@command("health")
def health(
    graph: Health,
    context: typer.Context,
    weakest: Annotated[bool, typer.Option("--weakest", help="Order by quality, and not staleness.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="By default 20, and all with --json.")] = None,
    json: Json = False,
    **filters: Any,
) -> None:
    if context.invoked_subcommand:
        return _refuse_options(context)
    found = graph.health(**filters)
    if not found:
        note_if_empty(graph)
    if weakest:
        found.sort(key=lambda each: each.quality)
    if json:
        return show_each(found[:limit], json, show)
    return _show_list(found, summarise(found), limit or ROWS_SHOWN)


@command("health assign")
def assign(
    graph: Health, document: str, reviewer: str | None = None, undo: Undo = False, json: Json = False
) -> None:
    _require_one(reviewer, undo, "a reviewer")
    show_each([graph.assign_reviewer(document, reviewer)], json, _show_heading)


@command("health kind")
def set_kind(
    graph: Health, document: str, kind: str | None = None, undo: Undo = False, json: Json = False
) -> None:
    _require_one(kind, undo, "a kind")
    show_each([graph.set_kind(document, kind)], json, _show_heading)


@command("health reviewed")
def reviewed(
    graph: Health, document: str, on: datetime.date | None, undo: Undo = False, json: Json = False
) -> None:
    decided = graph.unmark_reviewed(document) if undo else graph.mark_reviewed(document, on)
    show_each([decided], json, _show_heading)


@command("health departed")
def departed(
    graph: Health, on: datetime.date | None, person: str | None = None, undo: Undo = False, json: Json = False
) -> None:
    """Record that a person has left, or without one list those who have."""
    if undo:
        if not person:
            raise UsageError("Say whose departure to undo.")
        graph.unmark_departed(person)
        return note(f"{person} is no longer marked as departed.")
    found = [graph.mark_departed(person, on)] if person else graph.departures()
    return show_table(found, json, _departure_row, "Nobody is marked as departed.")


def _departure_row(each: Departure) -> dict[str, Any]:
    return {"person": each.name, "left": each.date, "documents written": each.documents}


def _refuse_options(context: typer.Context) -> None:
    """Refuse options before the subcommand: an ignored --workspace would send a decision elsewhere."""
    for name, value in context.params.items():
        if value:
            raise UsageError(f"Put --{name} after `{context.invoked_subcommand}`, if that command takes it.")


def _require_one(value: str | None, undo: bool, what: str) -> None:
    if (value is not None) == undo:
        raise UsageError(f"Give either {what} or --undo.")


def _show_list(found: list[DocumentHealth], summary: HealthSummary, limit: int) -> None:
    if not found:
        return show("No document was found.")
    actions = [
        f"{number:,} to {name}" for name, number in summary.by_action.items() if number and name != "none"
    ]
    show(f"{counted(summary.documents, 'document')}, of quality {summary.quality} on average.", "bold")
    show(f"{summary.stale:,} stale, {summary.weak:,} weak; {', '.join(actions) or 'nothing to do'}.")
    for each in found[:limit]:
        show()
        _show_heading(each)
        for reason in each.reasons:
            show(reason.explanation, indent=2)
    show()
    rest = f"{limit:,} of {len(found):,}: --limit gives more. " if len(found) > limit else ""
    return note(f"{rest}`evigraph health show DOCUMENT` gives the parts of the quality, and the quotes.")


def _show_heading(health: DocumentHealth) -> None:
    marks = [health.kind, str(health.date or "undated"), health.reviewed and f"reviewed {health.reviewed}"]
    show(text(health.document, "bold") + text(f"  {', '.join(filter(None, marks))}", "dim"))
    line = text(f"Quality {health.quality}, staleness {health.staleness}.", "cyan")
    if health.action != "none":
        line += text(f" {health.action.capitalize()} it.", "yellow")
    if health.reviewer and (health.action != "none" or health.reviewer.is_assigned):
        line += text(f" Ask {health.reviewer.name}, who {health.reviewer.reason}.")
    show(line, indent=2)


@shows(Health.document_health)
def _show_details(health: HealthDetails) -> None:
    _show_heading(health)
    show(f"Searches and answers showed it {counted(health.uses, 'time')} in the last 90 days.", indent=2)
    for reason in health.reasons:
        show()
        show(text(f"{reason.signal} +{reason.points}  ", "bold") + text(reason.explanation))
        for each in reason.evidence:
            show_quote(place(each.document, each.page, each.section), each.quote)
    show()
    for part in health.parts:
        score = "left out" if part.score is None else part.score
        show(text(f"{part.name.replace('_', ' ').capitalize()} {score}  ", "bold") + text(part.explanation))
        if part.advice:
            show(f"{part.advice}{f' (+{part.gain})' if part.gain else ''}", "cyan", indent=2)
        for gap in health.gaps if part.name == "completeness" else ():
            show_quote(place(gap.document, gap.page, gap.section), gap.quote)
    show()
    show_rows([vars(each) for each in health.history[-SCORES_SHOWN:]], "No scores are stored yet.")
