"""Commands that check a claim or a draft, and compare two documents."""

from collections import Counter
from json import loads
from pathlib import Path
from typing import Annotated, Any

import typer

from ...core.errors import NotFoundError, UsageError
from ...research.changes.results import Change
from ...research.checking.markup import marked_up, shown, tally
from ...research.checking.results import CheckedClaim, ClaimCitation
from ..methods.checking import Checking
from .batches import fields, required, run_lines
from .commands import command
from .displays import show_each
from .options import Batch, Json
from .out import FORMATS, Out
from .terminal import note, note_if_empty, place, show, show_json, show_quote, text

CHANGES_SHOWN = 25
_VERDICTS = {
    "agrees": ("The documents agree.", "bold green"),
    "contradicts": ("The documents contradict it.", "bold red"),
    "mixed": ("The documents disagree among themselves.", "bold yellow"),
    "unknown": ("I found nothing for or against it.", "bold"),
}
_OUT_OF_DATE = ("It is out of date: only a replaced document bears it out.", "bold yellow")
_COLOURS = {"added": "green", "removed": "red", "reworded": "cyan", "figure": "yellow"}


@command("check")
def check(
    graph: Checking,
    claim: str | None = None,
    file: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A draft, each of whose statements is checked."),
    ] = None,
    out: Out = None,
    password: Annotated[str | None, typer.Option(help="For a draft that is an encrypted PDF.")] = None,
    batch: Batch = None,
    json: Json = False,
    **filters: Any,
) -> None:
    """Say whether the documents support a claim. A line of --batch is {"claim": "…", "documents": ["…"]}."""
    if (file and (claim or batch)) or (out and not file):
        raise UsageError("Give a claim, --batch or --file. --out goes with --file.")
    if file and out and out.exists() and out.samefile(file):
        raise UsageError(f"--out would overwrite the draft {file}. Give another name.")
    if file:
        return _deliver(file.name, graph.check_draft(file, password=password, **filters), out, json)
    if batch and claim is None:
        return run_lines(batch, lambda line: _check_line(graph, line, filters))
    checked = graph.check(required(claim, batch, "a claim"), **filters)
    (show_json if json else _show_verdict)(checked)
    return None if checked.citations else note_if_empty(graph)


@command("compare")
def compare(
    graph: Checking,
    limit: Annotated[int | None, typer.Option(min=1, help="By default 25, and all with --json.")] = None,
    json: Json = False,
    **arguments: Any,
) -> None:
    changes = graph.compare(**arguments)
    first = changes[: limit or (None if json else CHANGES_SHOWN)]
    if not json:
        counts = Counter(change.change for change in changes)
        summary = ", ".join(f"{counts[each]:,} {each}" for each in _COLOURS if counts[each])
        show(f"Changes: {summary}." if changes else "No change was found.", "bold")
    show_each(first, json, _show_change)
    if len(first) < len(changes):
        note(f"The first {len(first):,} of {len(changes):,}. --limit gives more, and --aspect narrows them.")


def _check_line(graph: Checking, line: str, filters: dict[str, Any]) -> CheckedClaim:
    [claim] = fields(line, claim=None)
    documents = loads(line).get("documents") or filters["documents"]
    if not (isinstance(documents, list | tuple) and all(isinstance(each, str) for each in documents)):
        raise UsageError('"documents" should be a list of names, keys or ids.')
    narrowed: dict[str, Any] = filters | {"documents": documents}
    try:
        return graph.check(claim, **narrowed)
    except NotFoundError as error:  # it fails this line alone
        raise UsageError(str(error)) from error


def _show_verdict(checked: CheckedClaim) -> None:
    for warning in checked.warnings:
        note(warning)
    show(*(_OUT_OF_DATE if checked.is_out_of_date else _VERDICTS[checked.verdict]))
    _show_citations(checked.citations)


def _deliver(name: str, checked: list[CheckedClaim], out: Path | None, json: bool) -> None:
    if out:
        out.write_text(marked_up(name, checked, FORMATS[out.suffix.lower()]), encoding="utf-8")
        note(f"Wrote {out}.")
    for warning in dict.fromkeys(warning for each in checked for warning in each.warnings):
        note(warning)
    for each in checked:
        if json:
            show_json(each)
        elif not out:
            style = (_OUT_OF_DATE if each.is_out_of_date else _VERDICTS[each.verdict])[1]
            show(text(f"{each.standing.capitalize()}: ", style) + text(each.claim))
            _show_citations(shown(each))
            show()
    if not json:
        show(f"{name}: {tally(checked)}.", "bold")


def _show_citations(citations: list[ClaimCitation]) -> None:
    for each in citations:
        remarks = [each.explanation] if each.explanation else []
        if each.superseded_by:
            remarks.append(f"replaced by {', '.join(each.superseded_by)}")
        elif not each.counts:
            remarks.append("a copy")
        side = "For" if each.stance == "agrees" else "Against"
        aside = f" ({'; '.join(remarks)})" if remarks else ""
        show()
        show_quote(f"{side}: {place(each.document, each.page, each.section)}{aside}", each.quote)


def _show_change(change: Change) -> None:
    show()
    heading = text(change.change.capitalize(), f"bold {_COLOURS[change.change]}")
    show(heading + text(f"  {change.explanation or ''}"))
    for age, side in (("Old", change.old_evidence), ("New", change.new_evidence)):
        if side:
            show_quote(f"{age}: {place(side.document, side.page, side.section)}", side.quote)
