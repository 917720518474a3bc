"""Commands for the providers: keys, prices, and the record of what was spent."""

import datetime
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Json, Workspace, open_workspace
from .terminal import show, show_json, show_rows

if TYPE_CHECKING:
    from ...providers.llm.audit import CostTotal

app = typer.Typer()
providers_app = typer.Typer(
    help="The vendors that a panel asks: keys, prices and calls.", no_args_is_help=True
)
app.add_typer(providers_app, name="providers")

Member = Annotated[str | None, typer.Option(help="A member's name.")]


@providers_app.command("list")
def list_providers(member: Member = None, workspace: Workspace = None, json: Json = False) -> None:
    """List the providers, their models, and whose key would be used."""
    with open_workspace(workspace) as graph:
        offers = graph.providers(member)
    rows = [
        {"provider": each.provider, "key": each.key or "none", "models": ", ".join(each.models)}
        for each in offers
    ]
    _show(offers, rows, json)


@providers_app.command()
def set_key(member: str, provider: str, workspace: Workspace = None) -> None:
    """Store a member's own key. It is asked for, or read from standard input, to stay out of the history."""
    key = typer.prompt("Key", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.read()
    with open_workspace(workspace) as graph:
        graph.set_provider_key(member, provider, key)
    show(f"Stored the key of {member} for {provider}.")


@providers_app.command()
def remove_key(member: str, provider: str, workspace: Workspace = None) -> None:
    """Remove a member's own key."""
    with open_workspace(workspace) as graph:
        graph.set_provider_key(member, provider, None)
    show(f"{member} has no key for {provider} now.")


@providers_app.command()
def prices(json: Json = False) -> None:
    """List the prices, in US dollars for a million tokens or for one search."""
    found = open_workspace().pricing()
    rows = [
        {"model": each.model}
        | {name: _dollars(getattr(each.rates, name, None)) for name in ("input", "output", "search", "image")}
        | {"source": each.source}
        for each in found
    ]
    _show(found, rows, json)


@providers_app.command()
def calls(
    member: Member = None,
    research: Annotated[str | None, typer.Option(help="A research's id.")] = None,
    model: str | None = None,
    since: Annotated[datetime.datetime | None, typer.Option(formats=["%Y-%m-%d"])] = None,
    limit: int = 50,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Show the audit log of calls, the newest first."""
    day = since.date() if since else None
    graph = open_workspace(workspace)
    found = graph.provider_calls(member=member, research=research, model=model, since=day, limit=limit).items
    rows = [
        {
            "at (UTC)": f"{each.at:%Y-%m-%d %H:%M:%S}",
            "member": each.member or "",
            "model": each.model,
            "purpose": each.purpose,
            "outcome": each.outcome,
            "cost": "unpriced" if each.cost is None else f"${each.cost:.4f}",
        }
        for each in found
    ]
    _show(found, rows, json)


def show_totals(totals: list["CostTotal"], by: str, json: bool) -> None:
    rows = [
        {
            by: each.name or ("the operator" if by.casefold() == "member" else "none"),
            "calls": f"{each.cost.calls:,}",
            "tokens in": f"{each.cost.input_tokens:,}",
            "tokens out": f"{each.cost.output_tokens:,}",
            "searches": f"{each.cost.searches:,}",
            "cost": str(each.cost),
        }
        for each in totals
    ]
    _show(totals, rows, json)


def _show(values: list, rows: list[dict], json: bool) -> None:
    if not json:
        show_rows(rows, "There has been no call.")
    for value in values if json else ():
        show_json(value)


def _dollars(rate: float | None) -> str:
    return "" if rate is None else f"{rate:g}"
