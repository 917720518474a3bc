"""Asks the user before a step that cannot be taken back."""

import sys
from collections.abc import Callable
from typing import TypeVar

import typer

from ...core.errors import ConsentError, UsageError
from .terminal import note

T = TypeVar("T")


def with_consent(run: Callable[..., T], yes: bool) -> T:
    """Call `run(yes=…)`. If it would send text to Google without consent, ask on a terminal and run again."""
    try:
        return run(yes=yes)
    except ConsentError as error:
        if not sys.stdin.isatty():
            raise
        note(error.notice)
        typer.confirm("Send the text to Google?", abort=True, err=True)
    return run(yes=True)


def confirm(question: str, without_terminal: str) -> None:
    if not sys.stdin.isatty():
        raise UsageError(without_terminal)
    typer.confirm(question, abort=True, err=True)
