"""Commands that show the entities."""

from typing import Annotated

import typer

from . import resolution
from .documents import show_part
from .options import Json, Workspace, open_workspace
from .terminal import note, place, show, show_json, show_rows, text

app = typer.Typer()
entities_app = typer.Typer(help="Who and what the documents name.", no_args_is_help=True)
app.add_typer(entities_app, name="entities")

ROWS_SHOWN = 50


@entities_app.command("list")
def list_entities(
    name: Annotated[str | None, typer.Argument(help="A part of any of its spellings.")] = None,
    type: Annotated[str | None, typer.Option(help="Such as person, organization or project.")] = None,
    document: Annotated[str | None, typer.Option(help="Only those that this document names.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="By default 50, and all with --json.")] = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the entities, the most salient first. --type money and --type date give amounts and dates."""
    from ...graph.paging import MOST_ROWS

    most = limit or (None if json else ROWS_SHOWN)
    with open_workspace(workspace) as graph:
        page = graph.entities(name, type=type, document=document, limit=MOST_ROWS)
        found = list(page)
        while page.items and len(found) < min(page.total, most or page.total):
            page = graph.entities(name, type=type, document=document, offset=len(found), limit=MOST_ROWS)
            found += page
    if json:
        for entity in found[:most]:
            show_json(entity)
        return
    columns = ("name", "type", "documents", "mentions")
    rows = [{name: getattr(each, name) for name in columns} for each in found[:most]]
    show_rows(rows, "No entity fits.")
    if page.total > len(rows):
        note(f"The first {len(rows):,} of {page.total:,}. --limit gives more.")


@entities_app.command("show")
def show_entity(
    entity: Annotated[str, typer.Argument(help="Its id, or any of its spellings.")],
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Show an entity's relationships, the findings about it, and the documents that name it."""
    with open_workspace(workspace) as graph:
        details = graph.entity(entity)
    if json:
        return show_json(details)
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
    return show_part("Named in", [vars(each) for each in details.named_in], ("document", "passages"))


entities_app.add_typer(resolution.app)
