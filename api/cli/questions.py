"""Commands that search and ask."""

import datetime
from collections.abc import Callable
from functools import partial
from json import loads
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...core.errors import UsageError
from ...core.text import shortened
from ...research.retrieval.results import Mode
from .agent import show_step
from .batches import fields, run_lines
from .options import Batch, Json, Workspace, open_for_questions, open_workspace
from .terminal import note, place, show, show_json, text

if TYPE_CHECKING:
    from ...research.answers.results import Answer, Step
    from ...research.retrieval.results import Hit
    from ..methods.base import Methods

app = typer.Typer()
LONGEST_NAMES = 200

Documents = Annotated[list[str] | None, typer.Option("--document", help="Only this document. Repeatable.")]
Folder = Annotated[Path | None, typer.Option(help="Only documents in this folder.")]
Tag = Annotated[str | None, typer.Option(help="Only documents with this tag.")]
Kind = Annotated[str | None, typer.Option(help="Only documents of this kind, such as contract.")]
Since = Annotated[
    datetime.datetime | None,
    typer.Option(
        formats=["%Y-%m-%d", "%Y-%m", "%Y"], metavar="YYYY-MM-DD", help="Only documents dated since."
    ),
]
AsOf = Annotated[
    datetime.datetime | None,
    typer.Option(
        formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Use the versions and relationships of that day."
    ),
]


@app.command()
def search(
    query: Annotated[str | None, typer.Argument()] = None,
    k: Annotated[int, typer.Option("-k", help="How many passages.")] = 5,
    mode: Annotated[Mode, typer.Option(case_sensitive=False)] = Mode.GRAPH,
    document: Documents = None,
    folder: Folder = None,
    tag: Tag = None,
    kind: Kind = None,
    since: Since = None,
    as_of: AsOf = None,
    batch: Batch = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Find the passages that bear on a query. A line of --batch is {"query": "…"}."""
    filters = filters_of(document, folder, tag, kind, since, as_of)
    with open_for_questions(workspace) as graph:

        def find(query: str) -> dict[str, Any]:
            return {"hits": graph.search(query, k, mode=mode, **filters)}

        if batch and query is None:
            return run_lines(batch, lambda line: find(*fields(line, query=None)))
        found = find(required(query, batch, "a query"))
        if json:
            show_json(found)
        else:
            _show_hits(found["hits"])
        return None if found["hits"] else note_if_empty(graph)


@app.command()
def ask(
    question: Annotated[str | None, typer.Argument()] = None,
    agent: Annotated[bool, typer.Option("--agent", help="Let a model look things up, step by step.")] = False,
    document: Documents = None,
    folder: Folder = None,
    tag: Tag = None,
    kind: Kind = None,
    since: Since = None,
    as_of: AsOf = None,
    batch: Batch = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Answer a question, with quotes. A line of --batch is {"question": "…", "history": […]}."""
    filters = filters_of(document, folder, tag, kind, since, as_of)
    if agent:
        graph = open_workspace(workspace)
        run = partial(graph.ask_agent, **filters)
    else:
        graph = open_for_questions(workspace)
        run = partial(graph.ask, **filters)
    with graph:
        if batch and question is None:
            return run_lines(
                batch,
                lambda line: run(*fields(line, question=None), history=loads(line).get("history") or ()),
            )
        asked = required(question, batch, "a question")
        if json:
            show_json(answer := run(asked))
        elif agent:
            show_answer(answer := run(asked, on_step=show_step))
        else:
            answer = streamed(partial(run, asked))
        return None if answer.citations or answer.closest else note_if_empty(graph)


def streamed(ask: "Callable[..., Answer]") -> "Answer":
    shown: list[str] = []

    def show_sentence(sentence: str) -> None:
        shown.append(sentence)
        show(sentence, "bold")

    answer = ask(on_sentence=show_sentence)
    show_answer(answer, already_shown=" ".join(shown))
    return answer


def show_answer(answer: "Answer", already_shown: str = "") -> None:
    for warning in answer.warnings:
        note(warning)
    if rest := answer.text.removeprefix(already_shown).strip():
        show(rest, "bold")
    if answer.path:
        show()
    for route in _routes(answer.path):
        show(text("Path: ", "dim") + text(route, "cyan"), indent=2)
    for number, quote in enumerate(answer.citations, start=1):
        show()
        mark = " (model-read from a picture)" if quote.model_read else ""
        show_quote(f"[{number}] {place(quote.document, quote.page, quote.section)}{mark}", quote.quote)
    if answer.closest:
        show("\nThe closest passages:")
    for quote in answer.closest:
        show()
        show_quote(place(quote.document, quote.page, quote.section), quote.quote)
    for source in answer.stale:
        show()
        show(f"{source.document} may be out of date. {source.explanation}", "yellow", indent=2)


def show_quote(source: str, quote: str) -> None:
    show(source, "dim", indent=2)
    show(f"“{quote}”", indent=6)


def _routes(steps: "list[Step]") -> list[str]:
    """Steps that follow on from each other share a line."""
    routes: list[str] = []
    for previous, step in zip([None, *steps], steps, strict=False):
        follows_on = previous and (previous.end in step.start or step.start in previous.end)
        if not follows_on:
            routes.append(step.start)
        routes[-1] += f" → {step.relation} → {step.end}"
    return routes


def _show_hits(hits: "list[Hit]") -> None:
    if not hits:
        show("No passage was found.")
    for number, hit in enumerate(hits, start=1):
        show(
            text(f"{number}. {place(hit.document, hit.page, hit.section)}", "bold")
            + text(f"  {hit.score:.2f}", "dim")
        )
        if hit.path:
            show(" → ".join(hit.path), "cyan", indent=3)
        if hit.superseded_by:
            show(f"Replaced by {', '.join(hit.superseded_by)}", "yellow", indent=3)
        show(hit.text, indent=3)
        if hit.entities:
            show(shortened(f"Names: {', '.join(hit.entities)}", LONGEST_NAMES), "dim", indent=3)
        show()


def note_if_empty(graph: "Methods") -> None:
    filled = [each.name for each in graph.workspaces() if each.documents]
    if graph.settings.workspace not in filled:
        advice = (
            f"Choose another with --workspace: {', '.join(filled)}." if filled else "Run `evigraph ingest`."
        )
        note(f"The workspace {graph.settings.workspace} has no documents. {advice}")


def filters_of(
    documents: list[str] | None,
    folder: Path | None,
    tag: str | None,
    kind: str | None,
    since: datetime.datetime | None,
    as_of: datetime.datetime | None = None,
) -> dict[str, Any]:
    return {
        "documents": documents or (),
        "folder": folder,
        "tag": tag,
        "kind": kind,
        "since": since and since.date(),
    } | ({"as_of": as_of.date()} if as_of else {})


def required(argument: str | None, batch: Path | None, what: str) -> str:
    if argument is None or batch:
        raise UsageError(f"Give either {what} or --batch.")
    return argument
