"""Commands that score documents, and record who looks after them."""

import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import UsageError
from .options import Json, Workspace, open_workspace
from .questions import note_if_empty, show_quote
from .terminal import counted, note, place, show, show_json, show_rows, text

if TYPE_CHECKING:
    from ...insights.health.results import DocumentHealth, HealthDetails, HealthSummary

app = typer.Typer()
health_app = typer.Typer()
app.add_typer(health_app, name="health")

ROWS_SHOWN = 20
SCORES_SHOWN = 10
Document = Annotated[str, typer.Argument(help="Its id, key, name or path.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take the decision back.")]
Day = Annotated[datetime.datetime | None, typer.Option(formats=["%Y-%m-%d"], help="By default today.")]


@health_app.callback(invoke_without_command=True)
def health(
    context: typer.Context,
    action: Annotated[str | None, typer.Option(help="none, review, update or archive.")] = None,
    signal: Annotated[str | None, typer.Option(help="Such as superseded or passed_deadline.")] = None,
    kind: Annotated[str | None, typer.Option(help="Only documents of this kind.")] = None,
    reviewer: Annotated[str | None, typer.Option(help="A part of the reviewer's name.")] = None,
    weakest: Annotated[bool, typer.Option("--weakest", help="Order by quality, and not staleness.")] = False,
    on: Day = None,
    limit: Annotated[int | None, typer.Option(min=1, help="By default 20, and all with --json.")] = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Score each document's quality and staleness, and say what to do about it."""
    if context.invoked_subcommand:
        return _refuse_options(context)
    from ...insights.health.scores import summarise

    with open_workspace(workspace) as graph:
        found = graph.health(action=action, signal=signal, kind=kind, reviewer=reviewer, on=on and on.date())
        if not found:
            note_if_empty(graph)
    if weakest:
        found.sort(key=lambda each: each.quality)
    if json:
        for each in found[:limit]:
            show_json(each)
        return None
    return _show_list(found, summarise(found), limit or ROWS_SHOWN)


@health_app.command("show")
def show_one(document: Document, on: Day = None, workspace: Workspace = None, json: Json = False) -> None:
    """Show one document's scores with their parts, their evidence and their history."""
    with open_workspace(workspace) as graph:
        _show(graph.document_health(document, on=on and on.date()), json)


@health_app.command()
def assign(
    document: Document,
    reviewer: Annotated[str | None, typer.Argument(help="A person's name.")] = None,
    undo: Undo = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Say who is to review a document."""
    _require_one(reviewer, undo, "a reviewer")
    with open_workspace(workspace) as graph:
        _show_decided(graph.assign_reviewer(document, reviewer), json)


@health_app.command()
def reviewed(
    document: Document, on: Day = None, undo: Undo = False, workspace: Workspace = None, json: Json = False
) -> None:
    """Record that a document was found to hold still. Its age then counts from that day."""
    with open_workspace(workspace) as graph:
        decided = graph.unmark_reviewed(document) if undo else graph.mark_reviewed(document, on and on.date())
    _show_decided(decided, json)


@health_app.command("kind")
def set_kind(
    document: Document,
    kind: Annotated[str | None, typer.Argument(help="Such as pricing, policy, process or archive.")] = None,
    undo: Undo = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Correct a document's kind, which sets how long it stays current."""
    _require_one(kind, undo, "a kind")
    with open_workspace(workspace) as graph:
        _show_decided(graph.set_kind(document, kind), json)


@health_app.command()
def departed(
    person: Annotated[str | None, typer.Argument(help="An id or any spelling. Without one, lists.")] = None,
    on: Day = None,
    undo: Undo = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Record that a person has left, or list those who have."""
    if undo and not person:
        raise UsageError("Say whose departure to undo.")
    with open_workspace(workspace) as graph:
        if person and undo:
            graph.unmark_departed(person)
            return note(f"{person} is no longer marked as departed.")
        found = [graph.mark_departed(person, on and on.date())] if person else graph.departures()
    if json:
        for each in found:
            show_json(each)
        return None
    rows = [{"person": each.name, "left": each.date, "documents written": each.documents} for each in found]
    return show_rows(rows, "Nobody is marked as departed.")


def _refuse_options(context: typer.Context) -> None:
    """A --workspace that was passed over would send the decision to another workspace."""
    for name, value in context.params.items():
        if value:
            raise UsageError(f"Put --{name} after `{context.invoked_subcommand}`, if that command takes it.")


def _require_one(value: str | None, undo: bool, what: str) -> None:
    if (value is not None) == undo:
        raise UsageError(f"Give either {what} or --undo.")


def _show_list(found: list["DocumentHealth"], summary: "HealthSummary", limit: int) -> None:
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


def _show_heading(health: "DocumentHealth") -> None:
    marks = [health.kind, str(health.date or "undated"), health.reviewed and f"reviewed {health.reviewed}"]
    show(text(health.document, "bold") + text(f"  {', '.join(filter(None, marks))}", "dim"))
    line = text(f"Quality {health.quality}, staleness {health.staleness}.", "cyan")
    if health.action != "none":
        line += text(f" {health.action.capitalize()} it.", "yellow")
    if health.reviewer and (health.action != "none" or health.reviewer.is_assigned):
        line += text(f" Ask {health.reviewer.name}, who {health.reviewer.reason}.")
    show(line, indent=2)


def _show_decided(health: "HealthDetails", json: bool) -> None:
    (show_json if json else _show_heading)(health)


def _show(health: "HealthDetails", json: bool) -> None:
    if json:
        return show_json(health)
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
    return show_rows([vars(each) for each in health.history[-SCORES_SHOWN:]], "No scores are stored yet.")
