"""The command that gives a figure over time."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...core.errors import NotFoundError, UsageError
from .options import Json, Workspace, open_workspace
from .questions import Documents, Folder, Kind, Since, Tag, filters_of
from .terminal import note, place, show, show_json, show_rows

if TYPE_CHECKING:
    from ...graph.exploration.evidence import Evidence
    from ...research.figures.results import Figure, Measure, Series

app = typer.Typer()

MEASURES_SHOWN = 50


@app.command()
def figures(
    measure: Annotated[str | None, typer.Argument(help="Without one, the measures are listed.")] = None,
    subject: Annotated[str | None, typer.Option(help="Only this company's or project's.")] = None,
    months: Annotated[int | None, typer.Option(min=0, help="Only periods this long: 3 for quarters.")] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", dir_okay=False, help="An .xlsx or .csv file.")
    ] = None,
    document: Documents = None,
    folder: Folder = None,
    tag: Tag = None,
    kind: Kind = None,
    since: Since = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Show a figure over time, such as "net sales", with its changes and sources."""
    if measure is None and (out or months is not None):
        raise UsageError("--out and --months need a measure, such as revenue.")
    filters = filters_of(document, folder, tag, kind, since)
    with open_workspace(workspace) as graph:
        if measure is None:
            return _show_measures(graph.measures(subject=subject, **filters), json)
        found = graph.figures(measure, subject=subject, months=months, **filters)
        if not found:
            raise NotFoundError(
                f"No document gives such figures for {measure}. `evigraph figures` lists the measures."
            )
        if out:
            out.write_bytes(graph.export_figures(found, out.suffix.lower().removeprefix(".")))
            note(f"Wrote {out}.")
    for series in found:
        if json:
            show_json(series)
        elif not out:
            _show_series(series)
    return None


def _show_measures(measures: list["Measure"], json: bool) -> None:
    if json:
        for measure in measures:
            show_json(measure)
        return
    show_rows([vars(each) for each in measures[:MEASURES_SHOWN]], "No document gives a figure for a period.")
    if len(measures) > MEASURES_SHOWN:
        note(f"The first {MEASURES_SHOWN} of {len(measures):,}. --json gives all.")


def _show_series(series: "Series") -> None:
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


def _source(evidence: "Evidence") -> str:
    return place(evidence.document, evidence.page)


def _row(series: "Series", figure: "Figure", sources: list[str]) -> dict[str, Any]:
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
