"""Agreeing to use Gemini, and what it has cost."""

import sys
from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from ...core.errors import ConsentError
from .options import Json, Workspace, open_workspace
from .terminal import counted, note, show, show_json, show_rows
from .vendors import show_totals

T = TypeVar("T")
app = typer.Typer()

Yes = Annotated[bool, typer.Option("--yes", help="With a Gemini key: agree that the text goes to Google.")]
MaxCost = Annotated[
    float | None, typer.Option(metavar="USD", help="The most that Gemini may cost in this run.")
]


def with_consent(run: Callable[[bool], T], yes: bool) -> T:
    """`run` is told whether the user agrees. If it needs that, and there is a terminal, they are asked."""
    try:
        return run(yes)
    except ConsentError as error:
        if not sys.stdin.isatty():
            raise
        note(error.notice)
        typer.confirm("Send the text to Google?", abort=True, err=True)
    return run(True)


@app.command()
def costs(
    by: Annotated[str | None, typer.Option(help="Total by research, model or member.")] = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Show the calls to Gemini and the other providers, with their tokens and their cost in US dollars."""
    graph = open_workspace(workspace)
    if by:
        return show_totals(graph.cost_totals(by), by, json)
    totals = graph.costs()
    if json:
        for total in totals:
            show_json(total)
        return None
    rows = [
        {
            "purpose": each.purpose,
            "model": each.model,
            "calls": f"{each.calls:,}",
            "tokens in": f"{each.input_tokens:,}",
            "tokens out": f"{each.output_tokens:,}",
            "cost": "unpriced" if each.cost is None else f"${each.cost:.4f}",
        }
        for each in totals
    ]
    show_rows(rows, f"The workspace {graph.settings.workspace} has made no call to a provider.")
    if totals:
        unpriced = sum(each.unpriced_calls for each in totals)
        rest = f", and {counted(unpriced, 'call')} of unknown cost" if unpriced else ""
        show(f"${sum(each.cost or 0 for each in totals):.4f} at list prices{rest}.", "bold")
    return None
