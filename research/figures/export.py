"""Series as a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...core.errors import UsageError
from ...core.sheets import csv_bytes, xlsx_bytes
from .results import Series

COLUMNS = (
    *("subject", "measure", "period", "period_end", "duration_months", "value", "unit"),
    *("change", "change_percent", "year_change", "year_change_percent", "computed", "restated_from"),
    *("document", "page", "quote"),
)


def exported(found: Sequence[Series], format: str) -> bytes:
    if format == "xlsx":
        return xlsx_bytes(_rows(found), "Figures")
    if format != "csv":
        raise UsageError(
            f"Figures are exported as xlsx or csv, and not as {format or 'a file without an ending'}."
        )
    return csv_bytes(_rows(found))


def _rows(found: Sequence[Series]) -> Iterator[list[Any]]:
    """The headers, and a row for each figure."""
    yield list(COLUMNS)
    for series in found:
        for figure in series.figures:
            fields = vars(series) | vars(figure)
            fields["restated_from"] = figure.restated[0].value if figure.restated else None
            for name in ("document", "page", "quote"):
                values = [getattr(evidence, name) for evidence in figure.evidence]
                fields[name] = values[0] if len(values) == 1 else values
            yield [fields[name] for name in COLUMNS]
