"""Shows what a dry run has found."""

from collections import Counter
from pathlib import PurePath
from typing import TYPE_CHECKING

from ...core.wording import counted
from .terminal import duration, show, show_rows

if TYPE_CHECKING:
    from ...ingest.forecast import Forecast

NAMES_SHOWN = 10


def show_forecast(forecast: "Forecast") -> None:
    if forecast.types:
        show("\nTo read", "bold underline")
        show_rows(
            [
                {
                    "type": each.type,
                    "documents": f"{each.documents:,}",
                    "MB": f"{each.bytes / 10**6:,.2f}",
                    "pages": f"{each.pages:,}" if each.pages else None,
                    "scanned": f"{each.scanned_pages:,}" if each.scanned_pages else None,
                }
                for each in forecast.types
            ]
        )
    scans = sorted(forecast.scans.items(), key=lambda pair: -pair[1])
    _show_some("Scans, which need OCR", [f"{key} ({counted(pages, 'page')})" for key, pages in scans])
    endings = Counter(PurePath(file).suffix.lower() or "no ending" for file in forecast.unsupported)
    counts = ", ".join(f"{count:,} {ending}" for ending, count in endings.most_common())
    _show_some(f"Unsupported: {counts}", forecast.unsupported)
    if forecast.types:
        show(f"\nLikely time: about {duration(forecast.seconds)}. {_cost(forecast.cost)}")


def _show_some(heading: str, lines: list[str]) -> None:
    if lines:
        show(f"\n{heading}", "bold underline")
        for line in lines[:NAMES_SHOWN]:
            show(line)
        if len(lines) > NAMES_SHOWN:
            show(f"and {len(lines) - NAMES_SHOWN:,} more (--summary --json gives all)", "dim")


def _cost(dollars: float | None) -> str:
    if dollars == 0:
        return "Cost: none, as the models run on this machine."
    cost = "unknown, as the model has no listed price" if dollars is None else f"about ${dollars:,.2f}"
    return f"Waiting for Gemini comes on top. Likely cost: {cost}."
