"""Commands for panel research."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import UnreadableError, UsageError
from .options import Json, Workspace, open_workspace
from .panel_progress import show_progress
from .research import Out, check_out, deliver, saved_app
from .terminal import note, show, show_json

if TYPE_CHECKING:
    from ...research.saved.archive import Research
    from ..client import Evigraph

app = typer.Typer()
LARGEST_CONTEXT_MEGABYTES = 20

Models = Annotated[
    list[str] | None,
    typer.Option("--model", "-m", help="claude, gemini, gpt, glm, perplexity, or a model's id. Repeatable."),
]
Writer = Annotated[str | None, typer.Option("--synthesis-model", help="The one that merges the results.")]
Contexts = Annotated[
    list[str] | None,
    typer.Option("--context", "-c", metavar="[LABEL=]FILE", help="A document for the models. Repeatable."),
]
UseWorkspace = Annotated[
    bool, typer.Option("--use-workspace", help="Send the workspace's best passages to the vendors too.")
]
SkipSynthesis = Annotated[bool, typer.Option("--skip-synthesis", help="Only compare the results.")]


@app.command()
def panel(
    prompt: str,
    model: Models = None,
    using: Annotated[str | None, typer.Option(help="The models, in plain words.")] = None,
    synthesis_model: Writer = None,
    context: Contexts = None,
    use_workspace: UseWorkspace = False,
    skip_synthesis: SkipSynthesis = False,
    improve: Annotated[bool, typer.Option("--improve", help="Have a model reword the prompt first.")] = False,
    draft: Annotated[bool, typer.Option("--draft", help="Save it for approval.")] = False,
    out: Out = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Have several vendors' models research a prompt. Without a choice, all that have a key."""
    check_out(out)
    contexts = _read(context)
    with open_workspace(workspace) as graph:
        saved = graph.panel(
            graph.improve_prompt(prompt).prompt if improve else prompt,
            models=model or (),
            using=using,
            synthesis_model=synthesis_model,
            contexts=contexts,
            use_workspace=use_workspace,
            skip_synthesis=skip_synthesis,
            original_prompt=prompt if improve else None,
            draft=True,
        )
        # As a draft first, so that its id is known to whoever stops it halfway.
        if draft or (saved.panel and saved.panel.notes):
            deliver(graph, saved, out, json)
            raise typer.Exit(0 if draft else 1)
        note(f"Started the research {saved.id}. If it is stopped, `evigraph researches resume` goes on.")
        _conclude(graph, graph.approve_research(saved.id), out, json)


@saved_app.command()
def approve(
    id: str,
    model: Models = None,
    synthesis_model: Writer = None,
    skip_synthesis: SkipSynthesis = False,
    out: Out = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Start a panel that is a draft."""
    options = {
        "models": model or (),
        "synthesis_model": synthesis_model,
        "skip_synthesis": skip_synthesis or None,
    }
    _run(lambda graph: graph.approve_research(id, **options), out, workspace, json)


@saved_app.command()
def confirm(
    id: str,
    decision: Annotated[str, typer.Argument(help="proceed, retry or cancel.")],
    out: Out = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Decide what happens after some of a panel's models have failed."""
    _run(lambda graph: graph.confirm_research(id, decision), out, workspace, json)


@saved_app.command()
def retry(id: str, out: Out = None, workspace: Workspace = None, json: Json = False) -> None:
    """Run again what failed of a panel."""
    _run(lambda graph: graph.retry_research(id), out, workspace, json)


@saved_app.command()
def resume(id: str, out: Out = None, workspace: Workspace = None, json: Json = False) -> None:
    """Go on with a panel that was stopped. What has come back is not asked for again."""
    _run(lambda graph: graph.resume_research(id), out, workspace, json)


@saved_app.command()
def enhance(
    id: str,
    model: Models = None,
    context: Contexts = None,
    synthesis_model: Writer = None,
    use_workspace: Annotated[
        bool | None, typer.Option(help="Send the workspace's best passages too. By default, as before.")
    ] = None,
    out: Out = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Make a new panel from a completed one, with more models or context. Its results are reused."""
    options = {"models": model or (), "contexts": _read(context), "synthesis_model": synthesis_model}
    _run(
        lambda graph: graph.enhance_research(id, **options, use_workspace=use_workspace), out, workspace, json
    )


@saved_app.command()
def validate(prompt: str, workspace: Workspace = None, json: Json = False) -> None:
    """Have a model judge whether a prompt can be researched as it stands."""
    with open_workspace(workspace) as graph:
        judged = graph.validate_prompt(prompt)
    show_json(judged) if json else show(f"{judged.quality.title()}. {judged.reason}")


@saved_app.command()
def improve(prompt: str, workspace: Workspace = None, json: Json = False) -> None:
    """Have a model reword a prompt."""
    with open_workspace(workspace) as graph:
        improved = graph.improve_prompt(prompt)
    show_json(improved) if json else show(improved.prompt)


def _run(
    step: Callable[["Evigraph"], "Research"], out: Path | None, workspace: str | None, json: bool
) -> None:
    check_out(out)
    with open_workspace(workspace) as graph:
        _conclude(graph, step(graph), out, json)


def _conclude(graph: "Evigraph", research: "Research", out: Path | None, json: bool) -> None:
    while research.state == "awaiting_confirmation" and sys.stdin.isatty() and not json:
        show_progress(research)
        answer = typer.prompt("proceed, retry or cancel", default="proceed", err=True)
        research = graph.confirm_research(research.id, answer)
    deliver(graph, research, out, json)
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
