"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import UsageError

if TYPE_CHECKING:
    from ..client import Evigraph
    from ..methods.queries import Queries
    from ..methods.questions import Questions

Workspace = Annotated[str | None, typer.Option("--workspace", "-w", help="The graph to work in.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
ForMember = Annotated[str | None, typer.Option("--member", help="Act for them, and not for the operator.")]
Password = Annotated[str | None, typer.Option(help="For encrypted PDFs.")]
Batch = Annotated[
    Path | None, typer.Option(exists=True, dir_okay=False, help="A file with one JSON object a line.")
]
Parameters = Annotated[
    list[str] | None, typer.Option("--param", "-p", metavar="KEY=VALUE", help="Repeatable.")
]


def open_workspace(workspace: str | None = None) -> "Evigraph":
    from ..client import Evigraph

    return Evigraph(workspace)


def open_for_queries(workspace: str | None) -> "Queries":
    from ..methods.queries import Queries

    return Queries(workspace)


def open_for_questions(workspace: str | None) -> "Questions":
    from ..methods.questions import Questions

    return Questions(workspace)


def parse_parameters(pairs: list[str] | None) -> dict[str, str]:
    for pair in pairs or ():
        if "=" not in pair:
            raise UsageError(f"Write a parameter as KEY=VALUE, not as {pair}.")
    return dict(pair.split("=", 1) for pair in pairs or ())
