"""Commands that add, show and remove documents."""

import sys
from collections import Counter
from contextlib import nullcontext, redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import UsageError
from .contracts import show_contract
from .forecast import show_forecast
from .gemini import MaxCost, Yes, with_consent
from .options import Json, Password, Workspace, open_workspace
from .terminal import counted, note, show, show_error, show_json, show_rows, text

if TYPE_CHECKING:
    from ...graph.documents.failures import FailedDocument
    from ...ingest.pipeline import Outcome

app = typer.Typer()
documents_app = typer.Typer(help="List, show, tag and retry the documents.", no_args_is_help=True)
app.add_typer(documents_app, name="documents")

Document = Annotated[str, typer.Argument(help="Its id, key, name or path.")]
Exclude = Annotated[list[str] | None, typer.Option(metavar="GLOB", help="Leave these out.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only say what would be done.")]
ROWS_SHOWN = 15


@app.command()
def ingest(
    sources: Annotated[
        list[str], typer.Argument(metavar="SOURCE...", help="Files, folders, URLs and drive:ID.")
    ],
    exclude: Exclude = None,
    force: Annotated[bool, typer.Option("--force", help="Extract unchanged documents again.")] = False,
    dry_run: DryRun = False,
    only_summary: Annotated[
        bool, typer.Option("--summary", help="With --dry-run: the totals, without a line for each document.")
    ] = False,
    password: Password = None,
    yes: Yes = False,
    max_cost: MaxCost = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Read documents into the graph. Unchanged ones are skipped, and changed ones replaced."""
    if only_summary and not dry_run:
        raise UsageError("--summary goes with --dry-run.")
    report = show_json if json else show_outcome
    options = {"exclude": exclude or (), "force": force, "password": password}
    with open_workspace(workspace) as graph:
        if not dry_run:
            run = partial(graph.ingest, *sources, max_cost=max_cost, on_outcome=report, **options)
            return conclude(with_consent(lambda agreed: run(yes=agreed), yes), json)
        outcomes: list[Outcome] = []
        forecast = graph.forecast(*sources, on_outcome=outcomes.append, **options)
    for outcome in () if only_summary else outcomes:
        report(outcome)
    if json and only_summary:
        show_json(forecast)
    else:
        with redirect_stdout(sys.stderr) if json else nullcontext():
            show_forecast(forecast)
    return conclude(outcomes, json, dry_run)


def conclude(outcomes: "list[Outcome]", json: bool, dry_run: bool = False) -> None:
    if not json:
        show(("Dry run. " if dry_run else "") + summary(outcomes), "bold")
    if any(outcome.status == "failed" for outcome in outcomes):
        raise typer.Exit(1)


def show_outcome(outcome: "Outcome") -> None:
    if outcome.status == "failed":
        show_error(f"{outcome.key}: {outcome.error}")
    elif outcome.status != "unchanged":
        moved = f" (was {outcome.moved_from})" if outcome.moved_from else ""
        show(text(f"{outcome.status:8}", "green") + text(outcome.name + moved))
    for warning in outcome.warnings:
        note(f"{outcome.name}: {warning}")


def summary(outcomes: "list[Outcome]") -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    parts = ", ".join(f"{count:,} {status}" for status, count in sorted(counts.items()))
    return f"{counted(len(outcomes), 'document')}{parts and ': '}{parts}."


@app.command()
def remove(
    documents: Annotated[list[str], typer.Argument(metavar="DOCUMENT...", help="Ids, keys, names or paths.")],
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Take documents out of the graph, as if they had never been ingested. Your files stay."""
    with open_workspace(workspace) as graph:
        for outcome in graph.remove(*documents):
            (show_json if json else show_outcome)(outcome)


@app.command()
def rebuild(workspace: Workspace = None, json: Json = False) -> None:
    """Compute entities, relationships and cross-references afresh from what the documents state."""
    with open_workspace(workspace) as graph:
        graph.rebuild()
        [rebuilt] = [each for each in graph.workspaces() if each.name == graph.settings.workspace]
    if json:
        show_json(rebuilt)
    else:
        show(f"Rebuilt {rebuilt.name}, from {counted(rebuilt.documents, 'document')}.")


@documents_app.command("list")
def list_documents(
    failed: Annotated[bool, typer.Option("--failed", help="Those that failed, with the cause.")] = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the documents."""
    with open_workspace(workspace) as graph:
        if failed:
            _show_failures(graph.failures(), json)
            return
        documents = graph.documents()
    if json:
        for document in documents:
            show_json(document)
        return
    rows = [
        {
            "document": each.path,
            "date": each.date,
            "kind": each.kind,
            "findings": each.findings,
            "tags": each.tags,
        }
        for each in documents
    ]
    show_rows(
        rows, f"The workspace {graph.settings.workspace} has no documents. Add some with `evigraph ingest`."
    )


def _show_failures(failures: "list[FailedDocument]", json: bool) -> None:
    for failure in failures:
        if json:
            show_json(failure)
        else:
            show(text(f"{failure.key}: ", "bold") + text(failure.error))
    if not json:
        advice = " `evigraph documents retry` reads them again." if failures else ""
        show(f"{counted(len(failures), 'document')} failed.{advice}")


@documents_app.command()
def retry(
    documents: Annotated[
        list[str] | None, typer.Argument(metavar="[DOCUMENT]...", help="By default, all that failed.")
    ] = None,
    password: Password = None,
    yes: Yes = False,
    max_cost: MaxCost = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Read the documents that failed again."""
    report = show_json if json else show_outcome
    with open_workspace(workspace) as graph:
        run = partial(graph.retry, *documents or (), password=password, max_cost=max_cost, on_outcome=report)
        conclude(with_consent(lambda agreed: run(yes=agreed), yes), json)


@documents_app.command("show")
def show_document(document: Document, workspace: Workspace = None, json: Json = False) -> None:
    """Show a document's entities, relationships and findings."""
    with open_workspace(workspace) as graph:
        details = graph.document(document)
    if json:
        return show_json(details)
    show(details.title, "bold")
    for name in ("key", "id", "date", "kind", "tags", "extractor", "passages", "warnings"):
        if value := getattr(details, name):
            show(text(f"{name:10}", "dim") + text(value))
    show_contract(details.contract)
    show_part("Entities", details.named, ("name", "type", "passages"))
    show_part("Relationships", details.relations, ("head", "type", "tail"))
    return show_part("Findings", details.claims, ("claim", "tier", "page"))


def show_part(heading: str, rows: list[dict], columns: tuple[str, ...]) -> None:
    if rows:
        extent = (
            f", the first {ROWS_SHOWN} of {len(rows):,} (--json gives all)" if len(rows) > ROWS_SHOWN else ""
        )
        show(f"\n{heading}{extent}", "bold underline")
        show_rows([{column: row[column] for column in columns} for row in rows[:ROWS_SHOWN]])


@documents_app.command()
def tag(
    document: Document,
    tags: Annotated[list[str], typer.Argument(metavar="TAG...")],
    remove: Annotated[bool, typer.Option("--remove", help="Take these tags off instead.")] = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Tag a document. Its tags last when the file changes or moves."""
    with open_workspace(workspace) as graph:
        tagged = graph.tag(document, remove=tags) if remove else graph.tag(document, add=tags)
    if json:
        show_json(tagged)
    else:
        show(f"{tagged.path}: {', '.join(tagged.tags) or 'no tags'}")
