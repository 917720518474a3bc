"""A newcomer's first command."""

import os
import shlex
import shutil
import sys
import tomllib
from pathlib import Path
from typing import Annotated, Any

import typer

from ... import examples
from ...providers.llm.access import is_allowed
from ..client import Evigraph
from .commands import command
from .documents import show_outcome, summary
from .installation import show_status
from .options import Json
from .questions import show_answer
from .terminal import note, place, show, show_json, show_quote

WORKSPACE = "demo"


@command("demo")
def demo(
    _: Evigraph,
    yes: Annotated[bool, typer.Option("--yes", help="With a Gemini key: let Gemini run it.")] = False,
    json: Json = False,
) -> None:
    """Ingest the files of a fictional company, and show an answer and a contradiction."""
    shipped = Path(examples.__path__[0])
    script = tomllib.loads((shipped / "demo.toml").read_text(encoding="utf-8"))
    with _open(yes) as graph:
        server = graph.db_start()
        # A document is known by its path, and this one is the same for every installation.
        folder = shutil.copytree(shipped / "documents", graph.settings.home / "examples", dirs_exist_ok=True)
        if not json:
            show(f"Reading the files of a fictional company, in {folder}", "bold")
        outcomes = graph.ingest(folder, yes=yes, on_outcome=(lambda outcome: None) if json else show_outcome)
        answer = graph.ask(script["question"])
        contradictions = graph.report("contradictions", limit=1)
    if json:
        show_json(
            {"documents": outcomes, "answer": answer, "contradictions": contradictions, "server": server}
        )
    else:
        show(summary(outcomes))
        _heading(f"A question that no one file answers: {answer.question}")
        show_answer(answer)
        for contradiction in contradictions:
            _show_contradiction(contradiction)
        _show_next_steps(script["more_questions"])
        _heading("Explore the graph")
        show_status(server)
        if server.managed:
            show(f"It keeps running. Stop it with: {_command()} db stop")
    if any(outcome.status == "failed" for outcome in outcomes):
        raise typer.Exit(1)


def _open(yes: bool) -> Evigraph:
    """Open the demo's workspace, with local models unless someone has agreed to Gemini. It never asks."""
    graph = Evigraph(WORKSPACE)
    if yes or not graph.settings.uses_gemini or is_allowed(graph.settings):
        return graph
    note("Local models run this demo. With --yes, the examples go to Google, and Gemini runs it.")
    return Evigraph(WORKSPACE, extractor="local")


def _heading(words: str) -> None:
    show()
    show(words, "bold underline")
    show()


def _show_contradiction(row: dict[str, Any]) -> None:
    _heading(f"A contradiction: {row['explanation']}")
    show_quote(place(row["document"], row["page"]), row["quote"])
    show()
    show_quote(place(row["other_document"], row["other_page"]), row["other_quote"])


def _show_next_steps(questions: list[str]) -> None:
    _heading("Try next")
    steps = [f'ask -w {WORKSPACE} "{question}"' for question in questions]
    steps += [f"report -w {WORKSPACE} contradictions", f"serve -w {WORKSPACE}", "ingest PATH/TO/YOUR/FILES"]
    for step in steps:
        show(f"  {_command()} {step}", "cyan")


def _command() -> str:
    """Give the command as this user must type it: after `make demo`, it is not on the PATH."""
    on_path = shutil.which("evigraph")
    is_this_one = on_path and os.path.realpath(on_path) == os.path.realpath(sys.argv[0])
    return "evigraph" if is_this_one else shlex.quote(sys.argv[0])
