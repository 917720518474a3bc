"""Commands for panel research."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from ...core.errors import UnreadableError, UsageError
from ...research.panel.briefing import PromptQuality
from ...research.saved.archive import Research
from ..methods.panels import Panels
from .commands import command
from .displays import says, shows
from .options import Json
from .out import Out
from .panel_progress import show_progress
from .researching import deliver
from .terminal import note, show

LARGEST_CONTEXT_MEGABYTES = 20

Contexts = Annotated[
    list[str] | None,
    typer.Option("--context", "-c", metavar="[LABEL=]FILE", help="A document for the models. Repeatable."),
]


says(Panels.improve_prompt, "{result.prompt}")


@shows(Panels.validate_prompt)
def _show_quality(judged: PromptQuality) -> None:
    show(f"{judged.quality.title()}. {judged.reason}")


@command("panel")
def panel(
    graph: Panels,
    prompt: str,
    draft: bool,
    context: Contexts = None,
    improve: Annotated[bool, typer.Option("--improve", help="Have a model reword the prompt first.")] = False,
    out: Out = None,
    json: Json = False,
    **options: Any,
) -> None:
    contexts = _read(context)
    if improve:
        options["original_prompt"], prompt = prompt, graph.improve_prompt(prompt).prompt
    # As a draft first, so that its id is known to whoever stops it halfway.
    saved = graph.panel(prompt, contexts=contexts, draft=True, **options)
    if draft or (saved.panel and saved.panel.notes):
        deliver(saved, out, json)
        raise typer.Exit(0 if draft else 1)
    note(f"Started the research {saved.id}. If it is stopped, `evigraph researches resume` goes on.")
    _conclude(graph, graph.approve_research(saved.id), out, json)


@command("researches approve")
def approve(graph: Panels, out: Out = None, json: Json = False, **arguments: Any) -> None:
    _conclude(graph, graph.approve_research(**arguments), out, json)


@command("researches confirm")
def decide(graph: Panels, id: str, decision: str, out: Out = None, json: Json = False) -> None:
    _conclude(graph, graph.confirm_research(id, decision), out, json)


@command("researches retry")
def retry(graph: Panels, id: str, out: Out = None, json: Json = False) -> None:
    _conclude(graph, graph.retry_research(id), out, json)


@command("researches resume")
def resume(graph: Panels, id: str, out: Out = None, json: Json = False) -> None:
    _conclude(graph, graph.resume_research(id), out, json)


@command("researches enhance")
def enhance(
    graph: Panels, context: Contexts = None, out: Out = None, json: Json = False, **arguments: Any
) -> None:
    _conclude(graph, graph.enhance_research(contexts=_read(context), **arguments), out, json)


def _conclude(graph: Panels, research: Research, out: Path | None, json: bool) -> None:
    while research.state == "awaiting_confirmation" and sys.stdin.isatty() and not json:
        show_progress(research)
        answer = typer.prompt("proceed, retry or cancel", default="proceed", err=True)
        research = graph.confirm_research(research.id, answer)
    deliver(research, out, json)
    if research.state != "completed":
        raise typer.Exit(1)
    note(f"Saved as the research {research.id}. Cost: {research.cost}.")


def _read(contexts: list[str] | None) -> list[tuple[str, str]]:
    labelled = []
    for given in contexts or ():
        label, name = ("", given) if Path(given).exists() or "=" not in given else given.split("=", 1)
        file = Path(name).expanduser()
        labelled.append((label or file.name, _text_of(file)))
    return labelled


def _text_of(file: Path) -> str:
    from ...extraction.readers import read

    if not file.is_file():
        raise UsageError(f"There is no file {file} to give as a context.")
    if file.stat().st_size > LARGEST_CONTEXT_MEGABYTES * 2**20:
        raise UsageError(
            f"{file} is over {LARGEST_CONTEXT_MEGABYTES} MB. Ingest it, and add --use-workspace."
        )
    try:
        return "\n\n".join(block.text for block in read(file.name, file.read_bytes()).blocks)
    except UnreadableError as error:
        raise UsageError(f"{file} cannot be a context. {error}") from None
