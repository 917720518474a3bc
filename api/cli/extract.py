"""The command that shows what would be ingested."""

from typing import Annotated

import typer

from .contracts import show_contract
from .documents import show_part
from .gemini import MaxCost, Yes
from .options import Json, Password, Workspace, open_workspace
from .terminal import counted, note, show, show_error, show_json

app = typer.Typer()


@app.command()
def extract(
    files: Annotated[list[str], typer.Argument(metavar="FILE...")],
    password: Password = None,
    yes: Yes = False,
    max_cost: MaxCost = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Show what would be ingested from these files or URLs. Needs no database."""
    has_failed = False
    for preview in open_workspace(workspace).extract(*files, password=password, yes=yes, max_cost=max_cost):
        has_failed |= preview.error is not None
        if json:
            show_json(preview)
        elif preview.error:
            show_error(f"{preview.name}: {preview.error}")
        else:
            show(f"{preview.name}: {preview.title}", "bold")
            show(
                [
                    part
                    for part in (preview.kind, preview.date, counted(len(preview.passages), "passage"))
                    if part
                ]
            )
            for warning in preview.warnings:
                note(warning)
            show_contract(preview.contract)
            show_part("Names", preview.mentions, ("text", "type"))
            show_part("Relationships", preview.relations, ("head", "type", "tail"))
            by_salience = sorted(preview.findings, key=lambda finding: -finding["salience"])
            show_part("Findings", by_salience, ("claim", "tier", "page"))
            show_part("Tables", preview.tables, ("description", "kind", "page"))
            show()
    if has_failed:
        raise typer.Exit(1)
