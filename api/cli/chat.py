"""A conversation in the terminal."""

import sys
from functools import partial

import typer

from ...core.errors import UsageError
from .options import Workspace, open_for_questions
from .questions import AsOf, Documents, Folder, Kind, Since, Tag, filters_of, note_if_empty, streamed
from .terminal import note, show, show_error

app = typer.Typer()


@app.command()
def chat(
    document: Documents = None,
    folder: Folder = None,
    tag: Tag = None,
    kind: Kind = None,
    since: Since = None,
    as_of: AsOf = None,
    workspace: Workspace = None,
) -> None:
    """Ask questions one after another, with follow-ups. /new forgets the earlier ones, and /quit ends."""
    from ...research.answers.conversation import Turn

    filters = filters_of(document, folder, tag, kind, since, as_of)
    history: list[Turn] = []
    with open_for_questions(workspace) as graph:
        note_if_empty(graph)
        note("Ask a question. /new starts afresh, and /quit or Ctrl-D ends.")
        while (question := _next_line()) not in (None, "/quit"):
            if question == "/new":
                history.clear()
            elif question:
                try:
                    answer = streamed(partial(graph.ask, question, history=history, **filters))
                    history.append(Turn(question, answer.answer))
                except UsageError as error:
                    show_error(str(error))
                show()


def _next_line() -> str | None:
    try:
        return input("> " if sys.stdin.isatty() else "").strip()
    except EOFError:
        return None
