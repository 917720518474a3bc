"""Printing. Results go to standard output, and all else to standard error.

Documents' text is never taken for markup, and its control characters never reach the terminal.
"""

import dataclasses
import json
import logging
import os
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from ...core.logs import write_json_lines
from ...core.progress import Task, listening
from ...core.sheets import as_text
from ...core.wording import counted

if TYPE_CHECKING:
    from ..methods.base import Methods

out = Console(markup=False, highlight=False, emoji=False)
errors = Console(stderr=True, markup=False, highlight=False, emoji=False)
SECONDS_BETWEEN_LOG_LINES = 10
ROWS_SHOWN = 15


def text(value: object, style: str = "") -> Text:
    return Text(as_text(value), style)


def show(value: object = "", style: str = "", indent: int = 0) -> None:
    line = value if isinstance(value, Text) else text(value, style)
    # Only indented text is wrapped here. A path or an address must stay one line, to be copied.
    for part in line.wrap(out, out.width - indent) if indent else [line]:
        part.rstrip()
        out.print(Text(" " * indent) + part, soft_wrap=True)


def show_error(message: str) -> None:
    errors.print(text("Error: ", "bold red") + text(message), soft_wrap=True)


def note(message: str) -> None:
    errors.print(text(message, "yellow"), soft_wrap=True)


def to_json(value: Any) -> str:
    def convert(part: Any) -> Any:
        return vars(part) if dataclasses.is_dataclass(part) else str(part)

    return json.dumps(value, default=convert)


def show_json(value: Any) -> None:
    print(to_json(value), file=sys.__stdout__, flush=True)


def show_rows(rows: Sequence[Mapping[str, Any]], if_empty: str = "No rows.") -> None:
    """Print a table, or one row below the other where a table would be too cramped to read."""
    if not rows:
        return show(if_empty)
    widths = [max(len(name), *(len(as_text(row[name])) for row in rows)) for name in rows[0]]
    if sum(min(width, 30) + 2 for width in widths) > out.width:
        return _show_records(rows)
    table = Table(box=None, pad_edge=False, header_style="bold")
    for name in rows[0]:
        table.add_column(text(name), overflow="fold")
    for row in rows:
        table.add_row(*map(text, row.values()))
    return out.print(table)


def _show_records(rows: Sequence[Mapping[str, Any]]) -> None:
    for row in rows:
        record = Table.grid(padding=(0, 2))
        record.add_column(style="dim", no_wrap=True)
        record.add_column(overflow="fold")
        for name, value in row.items():
            if as_text(value):
                record.add_row(text(name), text(value))
        out.print(record)
        out.print()


def show_quote(source: str, quote: str) -> None:
    show(source, "dim", indent=2)
    show(f"“{quote}”", indent=6)


def note_if_empty(graph: "Methods") -> None:
    filled = [each.name for each in graph.workspaces() if each.documents]
    if graph.settings.workspace not in filled:
        advice = (
            f"Choose another with --workspace: {', '.join(filled)}." if filled else "Run `evigraph ingest`."
        )
        note(f"The workspace {graph.settings.workspace} has no documents. {advice}")


def show_part(heading: str, rows: list[dict], columns: tuple[str, ...]) -> None:
    if rows:
        extent = (
            f", the first {ROWS_SHOWN} of {len(rows):,} (--json gives all)" if len(rows) > ROWS_SHOWN else ""
        )
        show(f"\n{heading}{extent}", "bold underline")
        show_rows([{column: row[column] for column in columns} for row in rows[:ROWS_SHOWN]])


def dollars(cost: float | None) -> str:
    return "unpriced" if cost is None else f"${cost:.4f}"


def place(document: str, page: int | None, section: str | None = None) -> str:
    return ", ".join(filter(None, [document, f"page {page}" if page else None, section]))


def duration(seconds: float) -> str:
    if seconds < 90:
        return counted(max(1, round(seconds)), "second")
    return f"{seconds / 60:.0f} minutes" if seconds < 90 * 60 else f"{seconds / 3600:.1f} hours"


def _time_left(task: Task) -> str:
    return f"about {duration(left)} left" if (left := task.seconds_left) else ""


def show_warnings() -> None:
    class Notes(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            note(record.getMessage())

    logging.getLogger("evigraph").addHandler(Notes(logging.WARNING))


def server_log(form: str) -> AbstractContextManager[None]:
    """Log JSON Lines, without progress, if a program and not a person reads standard error."""
    if form == "text" or (form == "auto" and errors.is_terminal):
        return nullcontext()
    os.environ["EVIGRAPH_LOG_FORMAT"] = "json"  # for the processes that read documents
    write_json_lines()
    return listening(lambda task: None)


class ProgressDisplay:
    """Shows progress: bars on a terminal, and in a log a line at each task's start and now and then."""

    def __init__(self) -> None:
        columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
        self._bars = Progress(
            *columns,
            TimeElapsedColumn(),
            TextColumn("{task.fields[left]}"),
            console=errors,
            transient=True,
            redirect_stdout=out.is_terminal,
        )
        self._ids: dict[Task, TaskID] = {}
        self._logged_at: dict[Task, float] = {}

    def __call__(self, task: Task) -> None:
        if errors.is_terminal:
            self._draw(task)
        elif not task.finished:
            self._log(task)

    def _draw(self, task: Task) -> None:
        if task not in self._ids:
            self._bars.start()
            self._ids[task] = self._bars.add_task(task.description, total=task.total, left="")
        self._bars.update(self._ids[task], completed=task.done, total=task.total, left=_time_left(task))
        if task.finished:
            self._bars.remove_task(self._ids.pop(task))
            if not self._ids:
                self._bars.stop()

    def _log(self, task: Task) -> None:
        now = time.monotonic()
        if task not in self._logged_at or now - self._logged_at[task] > SECONDS_BETWEEN_LOG_LINES:
            self._logged_at[task] = now
            share = f" {task.done / task.total:.0%}" if task.done and task.total else ""
            line = ", ".join(filter(None, [f"{task.description}…{share}", _time_left(task)]))
            errors.print(text(line), soft_wrap=True)
