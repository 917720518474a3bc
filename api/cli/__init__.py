"""The command line. `menu` lists the commands, `commands` derives them, and `displays` prints results."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from ...core import progress
from ...core.errors import EvigraphError, UsageError
from .menu import Menu
from .options import Workspace
from .terminal import ProgressDisplay, show_error, show_warnings

app = typer.Typer(
    cls=Menu,
    help="Reads documents into an evidence graph in Neo4j. Start with `evigraph demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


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
    # Imports make many objects and little garbage. Looking for it, then and at exit, slows each command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a document's script
        sys.stdout.reconfigure(errors="backslashreplace")
    show_warnings()
    try:
        with progress.listening(ProgressDisplay()):
            app(prog_name="evigraph")
    except (EvigraphError, OSError) as error:
        show_error(str(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
