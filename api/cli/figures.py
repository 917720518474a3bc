"""The command that gives a figure over time."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ...core.errors import NotFoundError, UsageError
from ...graph.exploration.evidence import Evidence
from ...research.figures.results import Figure, Measure, Series
from ..methods.figures import Figures
from .commands import command
from .displays import show_each, show_table
from .options import Json
from .terminal import note, place, show, show_rows

MEASURES_SHOWN = 50


@command("figures")
def figures(
    graph: Figures,
    measure: str | None = None,
    months: int | None = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", dir_okay=False, help="An .xlsx or .csv file.")
    ] = None,
    json: Json = False,
    **filters: Any,
) -> None:
    """Show a figure over time, such as "net sales", with its sources. Without a measure, list them."""
    if measure is None:
        if out or months is not None:
            raise UsageError("--out and --months need a measure, such as revenue.")
        return _show_measures(graph.measures(**filters), json)
    found = graph.figures(measure, months=months, **filters)
    if not found:
        raise NotFoundError(
            f"No document gives such figures for {measure}. `evigraph figures` lists the measures."
        )
    if out:
        out.write_bytes(graph.export_figures(found, out.suffix.lower().removeprefix(".")))
        note(f"Wrote {out}.")
    return show_each(found if json or not out else (), json, _show_series)


def _show_measures(measures: list[Measure], json: bool) -> None:
    shown = measures if json else measures[:MEASURES_SHOWN]
    show_table(shown, json, vars, "No document gives a figure for a period.")
    if len(shown) < len(measures):
        note(f"The first {MEASURES_SHOWN} of {len(measures):,}. --json gives all.")


def _show_series(series: Series) -> None:
    length = f"{series.duration_months} months" if series.duration_months else "at a date"
    show(", ".join(filter(None, [series.subject, series.measure, length])), "bold")
    sources = list(dict.fromkeys(_source(each) for figure in series.figures for each in figure.evidence))
    show_rows([_row(series, figure, sources) for figure in series.figures])
    for number, source in enumerate(sources, start=1):
        show(f"[{number}] {source}", "dim")
    for figure in series.figures:
        if figure.computed:
            show(f"{figure.period} is worked out as {figure.computed}.", "dim")
        for old in figure.restated:
            show(
                f"{figure.period} is restated or disputed: {_source(old.evidence)} gave {old.written}.",
                "yellow",
            )
    show()


def _source(evidence: Evidence) -> str:
    return place(evidence.document, evidence.page)


def _row(series: Series, figure: Figure, sources: list[str]) -> dict[str, Any]:
    def change(amount: float | None, percent: float | None) -> str:
        if series.unit == "%" and amount is not None:
            return f"{amount:+.1f} points"
        return "" if percent is None else f"{percent:+.1f}%"

    return {
        "period": figure.period,
        "ends": figure.period_end,
        "value": figure.written,
        "change": change(figure.change, figure.change_percent),
        "on year": change(figure.year_change, figure.year_change_percent),
        "source": "".join(f"[{sources.index(_source(each)) + 1}]" for each in figure.evidence),
    }
