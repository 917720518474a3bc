"""Commands for the providers: keys, prices, and the record of what was spent."""

import sys
from functools import partial
from typing import Annotated, Any

import typer

from ...core.wording import counted
from ...providers.llm.audit import CostTotal, ProviderCall
from ...providers.llm.ledger import Spending
from ...research.panel.offers import ModelPrice, ProviderOffer
from ..methods.vendors import Vendors
from .commands import command
from .displays import rows, says, show_table
from .options import Json
from .terminal import dollars, show

says(Vendors.set_provider_key, "{member} has no key for {provider} now.", "member", "provider", deleted=True)


@command("providers set-key")
def set_key(graph: Vendors, member: str, provider: str) -> None:
    """Store a member's own key. It is asked for, or read from standard input, to stay out of the history."""
    key = typer.prompt("Key", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.read()
    graph.set_provider_key(member, provider, key)
    show(f"Stored the key of {member} for {provider}.")


@rows(Vendors.providers)
def _offer_row(each: ProviderOffer) -> dict[str, Any]:
    return {"provider": each.provider, "key": each.key or "none", "models": ", ".join(each.models)}


@rows(Vendors.pricing)
def _price_row(each: ModelPrice) -> dict[str, Any]:
    rates = {name: getattr(each.rates, name, None) for name in ("input", "output", "search", "image")}
    written = {name: "" if rate is None else f"{rate:g}" for name, rate in rates.items()}
    return {"model": each.model, **written, "source": each.source}


@rows(Vendors.provider_calls, if_empty="There has been no call.")
def _call_row(each: ProviderCall) -> dict[str, Any]:
    return {
        "at (UTC)": f"{each.at:%Y-%m-%d %H:%M:%S}",
        "member": each.member or "",
        "model": each.model,
        "purpose": each.purpose,
        "outcome": each.outcome,
        "cost": dollars(each.cost),
    }


@command("costs")
def costs(
    graph: Vendors,
    by: Annotated[str | None, typer.Option(help="Total by research, model or member.")] = None,
    json: Json = False,
) -> None:
    """Show the calls to Gemini and the other providers, with their tokens and their cost in US dollars."""
    if by:
        return show_table(graph.cost_totals(by), json, partial(_total_row, by), "There has been no call.")
    totals, workspace = graph.costs(), graph.settings.workspace
    show_table(totals, json, _spending_row, f"The workspace {workspace} has made no call to a provider.")
    if totals and not json:
        unpriced = sum(each.unpriced_calls for each in totals)
        rest = f", and {counted(unpriced, 'call')} of unknown cost" if unpriced else ""
        show(f"${sum(each.cost or 0 for each in totals):.4f} at list prices{rest}.", "bold")
    return None


def _spending_row(each: Spending) -> dict[str, Any]:
    return {"purpose": each.purpose, "model": each.model, **_counts(each), "cost": dollars(each.cost)}


def _total_row(by: str, each: CostTotal) -> dict[str, Any]:
    name = each.name or ("the operator" if by.casefold() == "member" else "none")
    return {by: name, **_counts(each.cost), "searches": f"{each.cost.searches:,}", "cost": str(each.cost)}


def _counts(spent: Any) -> dict[str, str]:
    counts = {"calls": spent.calls, "tokens in": spent.input_tokens, "tokens out": spent.output_tokens}
    return {name: f"{count:,}" for name, count in counts.items()}
