"""A server's log, as JSON Lines. It holds no document's text, no question and no key.

Our own messages are written with that in mind. Those of a library or of an unforeseen error are not,
so the log says where they arose, and leaves out what they say.
"""

import json
import logging
import re
import sys
import traceback
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

from .errors import EvigraphError

# Their messages are about connections, and not about what passes through them.
TRUSTED_LOGGERS = ("evigraph", "uvicorn", "celery", "kombu")
# Neo4j's messages of these kinds quote the query, or its parameters.
QUOTING_CODES = ("Neo.ClientError.Statement.", "Neo.ClientError.Procedure.", "Neo.ClientError.Schema.")


def fields(**values: object) -> dict[str, Any]:
    """Build the `extra` of a log call, whose values become fields of its line."""
    return {"fields": values}


def write_json_lines() -> None:
    """Send all logs to standard error as JSON Lines, in place of the process's other handlers."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    own = logging.getLogger("evigraph")
    own.handlers.clear()
    own.setLevel(logging.INFO)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = _described(error)
            line["traceback"] = [f"{_place(each.filename, each.lineno)} {each.name}" for each in frames]
        return json.dumps(line, default=str)


def _message(record: logging.LogRecord) -> str:
    if record.name == "py.warnings" and (place_and_kind := re.match(r".*?Warning", record.getMessage())):
        return place_and_kind[0]
    if record.name.partition(".")[0] not in TRUSTED_LOGGERS:
        return f"A library's message, from {_place(record.pathname, record.lineno)}."
    if not (record.args and isinstance(record.args, tuple)):
        return record.getMessage().strip()
    arguments = [_described(each) if isinstance(each, BaseException) else each for each in record.args]
    return (str(record.msg) % tuple(arguments)).strip()


def _described(error: BaseException) -> str:
    code = getattr(error.__cause__, "code", None)
    if isinstance(code, str) and code.startswith(QUOTING_CODES):
        return code
    return str(error) if isinstance(error, EvigraphError | OSError) else type(error).__name__


def _place(file: str, line: int | None) -> str:
    return f"{'/'.join(PurePath(file).parts[-3:])}:{line}"
