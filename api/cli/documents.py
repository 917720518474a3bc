"""Commands that add, show and remove documents."""

import sys
from collections import Counter
from contextlib import nullcontext, redirect_stdout
from functools import partial
from typing import Annotated, Any

import typer

from ...core.documents import UNFINISHED
from ...core.errors import UsageError
from ...core.wording import counted
from ...graph.documents.catalogue import DocumentDetails, DocumentSummary
from ...graph.documents.failures import FailedDocument
from ...ingest.pipeline import Outcome
from ...ingest.preview import Preview
from ..methods.documents import Documents
from ..methods.sources import Sources
from .commands import command
from .consent import with_consent
from .contracts import show_contract
from .displays import show_each, show_table, shows
from .forecast import show_forecast
from .options import Json
from .terminal import note, show, show_error, show_json, show_part, text


class _Library(Documents, Sources):
    """The two subjects that these commands draw on."""


@command("ingest")
def ingest(
    graph: _Library,
    sources: list[str],
    dry_run: bool = False,
    only_summary: Annotated[
        bool, typer.Option("--summary", help="With --dry-run: the totals, without a line for each document.")
    ] = False,
    yes: bool = False,
    max_cost: float | None = None,
    json: Json = False,
    **options: Any,
) -> None:
    if only_summary and not dry_run:
        raise UsageError("--summary goes with --dry-run.")
    report = show_json if json else show_outcome
    if not dry_run:
        run = partial(graph.ingest, *sources, max_cost=max_cost, on_outcome=report, **options)
        return conclude(with_consent(run, yes), json)
    outcomes: list[Outcome] = []
    forecast = graph.forecast(*sources, on_outcome=outcomes.append, **options)
    show_each(() if only_summary else outcomes, json, show_outcome)
    if json and only_summary:
        show_json(forecast)
    else:
        with redirect_stdout(sys.stderr) if json else nullcontext():
            show_forecast(forecast)
    return conclude(outcomes, json, dry_run)


def conclude(outcomes: list[Outcome], json: bool, dry_run: bool = False) -> None:
    if not json:
        show(("Dry run. " if dry_run else "") + summary(outcomes), "bold")
    if any(outcome.status == "failed" for outcome in outcomes):
        raise typer.Exit(1)


def show_outcome(outcome: Outcome) -> None:
    if outcome.status == "failed":
        show_error(f"{outcome.key}: {outcome.error}")
    elif outcome.status != "unchanged":
        moved = f" (was {outcome.moved_from})" if outcome.moved_from else ""
        show(text(f"{outcome.status:8}", "green") + text(outcome.name + moved))
    for warning in outcome.warnings:
        note(f"{outcome.name}: {warning}")


def summary(outcomes: list[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    parts = ", ".join(f"{count:,} {status}" for status, count in sorted(counts.items()))
    return f"{counted(len(outcomes), 'document')}{parts and ': '}{parts}."


@shows(Documents.remove)
def _show_removed(outcomes: list[Outcome]) -> None:
    for outcome in outcomes:
        show_outcome(outcome)


@command("extract")
def extract(graph: Documents, files: list[str], json: Json = False, **options: Any) -> None:
    has_failed = False
    for preview in graph.extract(*files, **options):
        has_failed |= preview.error is not None
        (show_json if json else _show_preview)(preview)
    raise typer.Exit(has_failed)


def _show_preview(preview: Preview) -> None:
    if preview.error:
        return show_error(f"{preview.name}: {preview.error}")
    show(f"{preview.name}: {preview.title}", "bold")
    show([part for part in (preview.kind, preview.date, counted(len(preview.passages), "passage")) if part])
    for warning in preview.warnings:
        note(warning)
    show_contract(preview.contract)
    show_part("Names", preview.mentions, ("text", "type"))
    show_part("Relationships", preview.relations, ("head", "type", "tail"))
    by_salience = sorted(preview.findings, key=lambda finding: -finding["salience"])
    show_part("Findings", by_salience, ("claim", "tier", "page"))
    show_part("Tables", preview.tables, ("description", "kind", "page"))
    return show()


@command("rebuild")
def rebuild(graph: Documents, json: Json = False) -> None:
    graph.rebuild()
    [rebuilt] = [each for each in graph.workspaces() if each.name == graph.settings.workspace]
    if json:
        show_json(rebuilt)
    else:
        show(f"Rebuilt {rebuilt.name}, from {counted(rebuilt.documents, 'document')}.")


@command("reindex")
def reindex(graph: Documents, json: Json = False) -> None:
    documents, model = graph.reindex(), graph.settings.embedding_model
    if json:
        show_json({"documents": documents, "model": model})
    elif documents:
        show(f"Embedded {counted(documents, 'document')} with {model}.")
    else:
        show(f"Every document is embedded with {model} already.")


@command("documents list")
def list_documents(
    graph: _Library,
    failed: Annotated[bool, typer.Option("--failed", help="Those that failed, with the cause.")] = False,
    json: Json = False,
) -> None:
    """List the documents."""
    if failed:
        return _show_failures(graph.failures(), json)
    advice = f"The workspace {graph.settings.workspace} has no documents. Add some with `evigraph ingest`."
    return show_table(graph.documents(), json, _row, advice)


def _row(each: DocumentSummary) -> dict[str, Any]:
    findings = UNFINISHED if each.extractor == UNFINISHED else each.findings
    return {
        "document": each.path,
        "date": each.date,
        "kind": each.kind,
        "findings": findings,
        "tags": each.tags,
    }


def _show_failures(failures: list[FailedDocument], json: bool) -> None:
    show_each(failures, json, lambda each: show(text(f"{each.key}: ", "bold") + text(each.error)))
    if not json:
        advice = " `evigraph documents retry` reads them again." if failures else ""
        show(f"{counted(len(failures), 'document')} failed.{advice}")


@shows(Documents.document)
def _show_document(details: DocumentDetails) -> None:
    show(details.title, "bold")
    for name in ("key", "id", "date", "kind", "tags", "extractor", "passages", "warnings"):
        if value := getattr(details, name):
            show(text(f"{name:10}", "dim") + text(value))
    show_contract(details.contract)
    show_part("Entities", details.named, ("name", "type", "passages"))
    show_part("Relationships", details.relations, ("head", "type", "tail"))
    show_part("Findings", details.claims, ("claim", "tier", "page"))


@command("documents tag")
def tag(
    graph: Documents,
    document: Annotated[str, typer.Argument(help="Its id, key, name or path.")],
    tags: list[str],
    remove: Annotated[bool, typer.Option("--remove", help="Take these tags off instead.")] = False,
    json: Json = False,
) -> None:
    """Tag a document. Its tags last when the file changes or moves."""
    tagged = graph.tag(document, remove=tags) if remove else graph.tag(document, add=tags)
    show_json(tagged) if json else show(f"{tagged.path}: {', '.join(tagged.tags) or 'no tags'}")
