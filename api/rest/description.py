"""What the OpenAPI document says beyond the routes: an introduction, the limits and the examples."""

import json
from pathlib import Path
from typing import Any

from ...core.settings import Settings
from ...graph.exploration.connections import DEEPEST_NEIGHBOURHOOD, LONGEST_PATH
from ...graph.paging import DEFAULT_ROWS, MOST_ROWS
from ...ingest.sources.source import LARGEST_FILE, MEGABYTE
from ..methods.panels import LARGEST_RESEARCH
from .guard import LARGEST_BODY
from .jobs import MOST_FILES

EXAMPLES = Path(__file__).parent / "examples.json"


def introduction(settings: Settings) -> str:
    return f"""\
Upload documents, follow the job that reads them, then search, ask and explore.

Send `Authorization: Bearer KEY`. A key belongs to one member of one workspace, and sees only that workspace.
Each operation gives the least role that it needs in `x-role`.

| Limit | At most |
|---|---|
| Requests of one member | {settings.requests_per_minute:,} a minute |
| An upload | {settings.upload_megabytes:,} MB in {MOST_FILES:,} files |
| A file in it | {LARGEST_FILE // MEGABYTE} MB |
| A research, with its contexts | {LARGEST_RESEARCH // MEGABYTE} MB |
| Any other body | {LARGEST_BODY // MEGABYTE} MB |
| Rows of a page, a neighbourhood or a report | {MOST_ROWS:,} |
| Depth of a neighbourhood | {DEEPEST_NEIGHBOURHOOD} |
| Length of a path | {LONGEST_PATH} |
"""


def add_examples(document: dict[str, Any]) -> None:
    """Give each schema its example from the file, by name. A page holds its item's."""
    examples = json.loads(EXAMPLES.read_text(encoding="utf-8"))
    for name, schema in document["components"]["schemas"].items():
        if name.startswith("Page_") and (item := examples.get(name.removeprefix("Page_").rstrip("_"))):
            schema["examples"] = [{"items": [item], "total": 1, "offset": 0, "limit": DEFAULT_ROWS}]
        elif name in examples:
            schema["examples"] = [examples[name]]
