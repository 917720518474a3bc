"""Commands that search, ask and converse."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from json import loads
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...core.errors import UsageError
from ...core.text import shortened
from ...research.answers.conversation import Turn
from ...research.answers.results import Answer, Step
from ...research.retrieval.results import Hit
from ..methods.questions import Questions
from .batches import fields, required, run_lines
from .commands import command
from .options import Batch, Json
from .terminal import errors, note, note_if_empty, place, show, show_error, show_json, show_quote, text

if TYPE_CHECKING:
    from ...research.agent.loop import ToolUse

LONGEST_NAMES = 200


@command("search")
def search(
    graph: Questions, query: str | None = None, batch: Batch = None, json: Json = False, **options: Any
) -> None:
    """Find the passages that bear on a query. A line of --batch is {"query": "…"}."""
    if batch and query is None:
        return run_lines(batch, lambda line: {"hits": graph.search(fields(line, query=None)[0], **options)})
    hits = graph.search(required(query, batch, "a query"), **options)
    show_json({"hits": hits}) if json else _show_hits(hits)
    return None if hits else note_if_empty(graph)


@command("ask")
def ask(
    graph: Questions,
    question: str | None = None,
    agent: Annotated[bool, typer.Option("--agent", help="Let a model look things up, step by step.")] = False,
    batch: Batch = None,
    json: Json = False,
    **filters: Any,
) -> None:
    """Answer a question, with quotes. A line of --batch is {"question": "…", "history": […]}."""
    with ExitStack() as opened:
        run = partial(graph.ask, **filters)
        if agent:
            from ..methods.agent import Agent  # its imports would slow every plain question

            run = partial(opened.enter_context(Agent(graph.settings.workspace)).ask_agent, **filters)
        if batch and question is None:
            return run_lines(
                batch,
                lambda line: run(*fields(line, question=None), history=loads(line).get("history") or ()),
            )
        asked = required(question, batch, "a question")
        if json:
            show_json(answer := run(asked))
        elif agent:
            show_answer(answer := run(asked, on_step=_show_step))
        else:
            answer = _streamed(partial(run, asked))
    return None if answer.citations or answer.closest else note_if_empty(graph)


@command("chat", like=Questions.ask)
def chat(graph: Questions, **filters: Any) -> None:
    """Ask questions one after another, with follow-ups. /new forgets the earlier ones, and /quit ends."""
    history: list[Turn] = []
    note_if_empty(graph)
    note("Ask a question. /new starts afresh, and /quit or Ctrl-D ends.")
    while (question := _next_line()) not in (None, "/quit"):
        if question == "/new":
            history.clear()
        elif question:
            try:
                answer = _streamed(partial(graph.ask, question, history=history, **filters))
                history.append(Turn(question, answer.answer))
            except UsageError as error:
                show_error(str(error))
            show()


def _next_line() -> str | None:
    try:
        return input("> " if sys.stdin.isatty() else "").strip()
    except EOFError:
        return None


def _show_step(step: "ToolUse") -> None:
    arguments = ", ".join(f"{name}={text(value).plain}" for name, value in step.arguments.items())
    failure = text(f"  {step.error}", "yellow") if step.error else ""
    errors.print(text(f"{step.tool}({arguments})", "dim") + failure, soft_wrap=True)


def _streamed(ask: Callable[..., Answer]) -> Answer:
    shown: list[str] = []

    def show_sentence(sentence: str) -> None:
        shown.append(sentence)
        show(sentence, "bold")

    answer = ask(on_sentence=show_sentence)
    show_answer(answer, already_shown=" ".join(shown))
    return answer


def show_answer(answer: Answer, already_shown: str = "") -> None:
    for warning in answer.warnings:
        note(warning)
    if rest := answer.text.removeprefix(already_shown).strip():
        show(rest, "bold")
    if answer.path:
        show()
    for route in _routes(answer.path):
        show(text("Path: ", "dim") + text(route, "cyan"), indent=2)
    _show_citations(answer)
    if answer.closest:
        show("\nThe closest passages:")
    for quote in answer.closest:
        show()
        show_quote(place(quote.document, quote.page, quote.section), quote.quote)
    for source in answer.stale:
        show()
        show(f"{source.document} may be out of date. {source.explanation}", "yellow", indent=2)


def _show_citations(answer: Answer) -> None:
    """List the sources, each with its quote unless the answer's text has given that."""
    if answer.citations:
        show()
    for number, cited in enumerate(answer.citations, start=1):
        mark = " (model-read from a picture)" if cited.model_read else ""
        show(f"[{number}] {place(cited.document, cited.page, cited.section)}{mark}", "dim", indent=2)
        if not any(f"{cited.quote}{end} [{number}]" in answer.text for end in ("”", "")):
            show(f"“{cited.quote}”", indent=6)


def _routes(steps: list[Step]) -> list[str]:
    """Write the steps as lines. Those that follow on from each other share one."""
    routes: list[str] = []
    for previous, step in zip([None, *steps], steps, strict=False):
        follows_on = previous and (previous.end in step.start or step.start in previous.end)
        if not follows_on:
            routes.append(step.start)
        routes[-1] += f" → {step.relation} → {step.end}"
    return routes


def _show_hits(hits: list[Hit]) -> None:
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
