"""`--batch`: one JSON object a line in, and one a line out."""

import json
from collections.abc import Callable
from pathlib import Path

import typer

from ...core.errors import UsageError
from .terminal import show_json


def run_lines(path: Path, run: Callable[[str], object]) -> None:
    """Print the result of `run` for each line. A bad line gives {"error": …}, and the rest go on."""
    from ...extraction.readers.decoding import decode

    has_failed = False
    for number, line in enumerate(decode(path.read_bytes()).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            show_json(run(line))
        except UsageError as error:
            show_json({"error": f"{path}, line {number}: {error}"})
            has_failed = True
    if has_failed:
        raise typer.Exit(1)


def fields(line: str, **defaults: str | None) -> list[str]:
    """Read the strings under these names from a line. A name whose default is None must be there."""
    try:
        given = json.loads(line)
        values = [given.get(name, default) for name, default in defaults.items()]
    except (ValueError, AttributeError):
        values = [None]
    strings = [value for value in values if isinstance(value, str)]
    if len(strings) < len(defaults):
        raise UsageError(f"It should be like {json.dumps(dict.fromkeys(defaults, '…'), ensure_ascii=False)}.")
    return strings


def required(argument: str | None, batch: Path | None, what: str) -> str:
    if argument is None or batch:
        raise UsageError(f"Give either {what} or --batch.")
    return argument
