"""Options that several hand-written commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ...core.errors import UsageError

Workspace = Annotated[str | None, typer.Option("--workspace", "-w", help="The graph to work in.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
ForMember = Annotated[str | None, typer.Option("--member", help="Act for them, and not for the operator.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take the decision back.")]
Batch = Annotated[
    Path | None, typer.Option(exists=True, dir_okay=False, help="A file with one JSON object a line.")
]
Parameters = Annotated[
    list[str] | None, typer.Option("--param", "-p", metavar="KEY=VALUE", help="Repeatable.")
]


def parse_parameters(pairs: list[str] | None) -> dict[str, str]:
    for pair in pairs or ():
        if "=" not in pair:
            raise UsageError(f"Write a parameter as KEY=VALUE, not as {pair}.")
    return dict(pair.split("=", 1) for pair in pairs or ())
