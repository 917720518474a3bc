"""The command line."""

import io
import os
import sys
from typing import Annotated

import typer

from ...core import progress
from ...core.errors import EvigraphError, UsageError
from . import (
    agent,
    alerts,
    browser,
    channels,
    chat,
    checking,
    demo,
    disputes,
    documents,
    entities,
    extract,
    figures,
    gemini,
    health,
    installation,
    mcp,
    operations,
    panel,
    papers,
    questions,
    reports,
    research,
    subscriptions,
    sync,
    tables,
    team,
    vendors,
    versions,
)
from .options import Workspace
from .terminal import ProgressDisplay, show_error, show_warnings

app = typer.Typer(
    help="Reads documents into an evidence graph in Neo4j. Start with `evigraph demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for subject in (
    demo,
    documents,
    sync,
    extract,
    questions,
    chat,
    research,
    panel,
    agent,
    figures,
    checking,
    disputes,
    entities,
    tables,
    papers,
    health,
    reports,
    alerts,
    subscriptions,
    channels,
    browser,
    mcp,
    team,
    gemini,
    vendors,
    installation,
    operations,
):
    app.add_typer(subject.app)
documents.documents_app.add_typer(versions.app)


@app.callback(invoke_without_command=True)
def _before_any_command(
    workspace: Workspace = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print(metadata.version("evigraph"))
        raise typer.Exit
    if workspace:
        os.environ["EVIGRAPH_WORKSPACE"] = workspace


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a document's script
        sys.stdout.reconfigure(errors="backslashreplace")
    show_warnings()
    try:
        with progress.listening(ProgressDisplay()):
            app(prog_name="evigraph")
    except (EvigraphError, OSError) as error:
        show_error(str(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
