"""JSON: the export of a chat, or else any data, as fields and tables."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...core.errors import UnreadableError
from ...core.tables import Grid, GridCell
from .blocks import Block, Reading, Role
from .chats import read_chat
from .decoding import decode
from .lines import is_field, squeezed, text_blocks
from .sheets import MOST_CELLS
from .tables import grid_blocks

LONGEST_CELL = 300
_SECRET = re.compile(r"(?i)secret|passw|credential|token$|(?:private|api|access).?key|^authorization$")


def read(content: bytes, password: str | None) -> Reading:
    data = _parsed(content)
    if chat := read_chat(data):
        return chat
    secrets: list[str] = []
    reading = Reading(list(_blocks(_without_secrets(data, secrets), "", 1)))
    if secrets:
        names = ", ".join(dict.fromkeys(secrets))
        reading.warnings.append(f"These values look like secrets, and were left out: {names}.")
    return reading


def is_export(content: bytes) -> bool:
    try:
        return read_chat(_parsed(content)) is not None
    except (UnreadableError, RecursionError):
        return False


def _parsed(content: bytes) -> Any:
    """Parse JSON, and keep each number as it is written."""
    try:
        return json.loads(decode(content), parse_float=str, parse_int=str)
    except json.JSONDecodeError as error:
        advice = " If it has a record on each line, name it .jsonl." * (error.msg == "Extra data")
        raise UnreadableError(f"It is not JSON: line {error.lineno}: {error.msg}.{advice}") from None


def _without_secrets(data: Any, found: list[str]) -> Any:
    if isinstance(data, dict):
        found += filter(_SECRET.search, data)
        return {
            name: _without_secrets(value, found) for name, value in data.items() if not _SECRET.search(name)
        }
    return [_without_secrets(each, found) for each in data] if isinstance(data, list) else data


def _blocks(data: Any, name: str, level: int) -> Iterator[Block]:
    if _is_plain(data):
        text = f"{name}: {_written(data)}" if name else _written(data)
        if _written(data):
            yield from [Block(squeezed(text), Role.FIELD)] if is_field(text) else text_blocks(text)
        return
    if name:
        yield Block(name, Role.HEADING, level=level)
    if isinstance(data, dict):
        # Plain values come first, or they would stand under the heading of a part before them.
        for key, value in sorted(data.items(), key=lambda item: not _is_plain(item[1])):
            yield from _blocks(value, key.replace("_", " "), level + 1)
    elif grid := _table(data):
        yield from grid_blocks(grid)
    else:
        yield from (block for each in data for block in _blocks(each, "", level + 1))


def _table(items: list[Any]) -> Grid | None:
    """Make a table of records, if their values are short."""
    if not all(isinstance(each, dict) for each in items):
        return None
    records = [dict(_flattened(each, "")) for each in items]
    if not all(
        _is_plain(value) and len(_written(value)) <= LONGEST_CELL
        for each in records
        for value in each.values()
    ):
        return None
    if sum(map(len, records)) > MOST_CELLS:
        raise UnreadableError(f"A list has over {MOST_CELLS:,} values, which is the limit. Split it.")
    columns = {name: col for col, name in enumerate(dict.fromkeys(name for each in records for name in each))}
    header = [GridCell(0, col, name) for name, col in columns.items()]
    body = [
        GridCell(row, columns[name], _written(value))
        for row, record in enumerate(records, start=1)
        for name, value in record.items()
    ]
    return Grid((*header, *body), header_rows=1)


def _flattened(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        name = prefix + key.replace("_", " ")
        yield from _flattened(value, f"{name} ") if isinstance(value, dict) else [(name, value)]


def _is_plain(data: Any) -> bool:
    """Whether this is one value, or a list of short ones."""
    if isinstance(data, list):
        return all(not isinstance(each, dict | list) and len(str(each)) < 60 for each in data)
    return not isinstance(data, dict)


def _written(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_written, value))
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
