"""Commands that decide which names are one entity."""

from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import UsageError
from .batches import fields, run_lines
from .options import Batch, Json, Workspace, open_workspace
from .terminal import note, place, show, show_json, show_rows, text

if TYPE_CHECKING:
    from ...graph.resolution.decisions import EntityDecision
    from ...graph.resolution.review import ReviewCase

app = typer.Typer()
Entity = Annotated[str, typer.Argument(help="Its id, or any of its spellings.")]
Type = Annotated[str | None, typer.Option(help="Such as person, organization or project.")]
Offset = Annotated[int, typer.Option(min=0, help="How many cases to pass over.")]
Limit = Annotated[int, typer.Option(min=1, help="The most cases to take.")]


@app.command("match")
def match_names(
    a: Annotated[str | None, typer.Argument(help="A name.")] = None,
    b: Annotated[str | None, typer.Argument(help="Another.")] = None,
    type: Type = None,
    batch: Batch = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Say whether two names would be one entity, and why. Needs no database."""
    from ...graph.resolution.matching import match_given

    if batch and a is None:
        return run_lines(batch, lambda line: match_given(*fields(line, a=None, b=None, type=type)))
    if batch or a is None or b is None or type is None:
        raise UsageError("Give either two names and --type, or --batch.")
    found = match_given(a, b, type)
    if json:
        return show_json(found)
    return show(text(found.decision, "bold") + text(f": {found.reason} (score {found.score:g})"))


@app.command("review")
def review(
    type: Type = None,
    offset: Offset = 0,
    limit: Annotated[int | None, typer.Option(min=1, help="By default 20, and 1,000 with --json.")] = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the pairs of entities that may be one, the most alike first."""
    with open_workspace(workspace) as graph:
        page = graph.review_entities(type=type, offset=offset, limit=limit or (1000 if json else 20))
    for case in page:
        show_json(case) if json else _show_case(case)
    if not json:
        show("Decide with `entities merge ID ID` or `entities split ID ID`." if page.items else "No cases.")
    if page.total > offset + len(page.items):
        note(f"{len(page.items):,} of {page.total:,} cases. --offset and --limit give others.")


def _show_case(case: "ReviewCase") -> None:
    show(text(f"{case.entity.name} / {case.other.name}", "bold") + text(f": {case.reason}"))
    for side in (case.entity, case.other):
        details = ", ".join([side.type.lower(), *side.employers])
        show(f"{side.id}  {side.name} ({details})", indent=2)
        for each in side.evidence[:1]:
            show(f"“{' '.join(each.quote.split())}” {place(each.document, each.page)}", "dim", indent=4)
    show()


@app.command("settle")
def settle(
    type: Type = None,
    offset: Offset = 0,
    limit: Limit = 50,
    max_cost: Annotated[float | None, typer.Option(min=0, help="In US dollars.")] = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Have Gemini decide the review cases of which it is sure."""
    with open_workspace(workspace) as graph:
        settled = graph.settle_entities(type=type, offset=offset, limit=limit, max_cost=max_cost)
    if not json:
        columns = ("name", "other_name", "outcome", "reason")
        show_rows([{name: getattr(each, name) for name in columns} for each in settled], "No cases.")
        return
    for each in settled:
        show_json(each)


@app.command("merge")
def merge(entity: Entity, other: Entity, workspace: Workspace = None, json: Json = False) -> None:
    """Make two entities one, under the name of the first."""
    with open_workspace(workspace) as graph:
        _show_decided(graph.merge_entities(entity, other), json)


@app.command("split")
def split(
    entity: Annotated[str, typer.Argument(help="An entity. By itself: the spelling that is to leave one.")],
    other: Annotated[str | None, typer.Argument(help="One of its spellings, or another entity.")] = None,
    document: Annotated[str | None, typer.Option(help="In this one the name means something else.")] = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Keep two names apart."""
    with open_workspace(workspace) as graph:
        _show_decided(graph.split_entity(entity, other, document=document), json)


def _show_decided(decision: "EntityDecision", json: bool) -> None:
    if json:
        return show_json(decision)
    if decision.state == "active":
        show(f"{_names(decision)}: {'now one entity' if decision.kind == 'merge' else 'kept apart'}.")
    else:
        show(f"{_names(decision)}: recorded, but {decision.state}. See `entities decisions`.")
    return show(f"To undo it: evigraph entities undo {decision.id}", "dim")


@app.command("decisions")
def list_decisions(workspace: Workspace = None, json: Json = False) -> None:
    """List the merges and splits."""
    with open_workspace(workspace) as graph:
        decisions = graph.entity_decisions()
    if not json:
        rows = [
            {
                "id": each.id,
                "kind": each.kind,
                "names": _names(each),
                "state": each.state,
                "by": each.decided_by,
            }
            for each in decisions
        ]
        show_rows(rows, "Nobody has merged or split an entity.")
        return
    for each in decisions:
        show_json(each)


@app.command("undo")
def undo(
    decision: Annotated[str, typer.Argument(help="Its id, from `entities decisions`.")],
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Take back a merge or a split."""
    with open_workspace(workspace) as graph:
        undone = graph.undo_entity_decision(decision)
    return show_json(undone) if json else show(f"Undid the {undone.kind} of {_names(undone)}.")


def _names(decision: "EntityDecision") -> str:
    absent = "(absent)"
    if decision.document_id:
        return f"{decision.name} in {decision.document or absent}"
    return f"{decision.name or absent} / {decision.other_name or absent}"
