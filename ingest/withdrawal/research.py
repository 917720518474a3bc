"""Keeps the files of saved research in step with the documents."""

import json
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from ...graph.database import Graph, Row
from ..store import Store, write_whole
from .changes import Change
from .panels import shown_in, withdraw_from_panel
from .reports import withdraw_from_report


def withdraw_from_research(graph: Graph, store: Store, changes: Mapping[str, Change]) -> None:
    for file in store.research.glob("*.json"):
        is_changed = _edit(store, file, partial(withdraw_from_report, graph, changes=changes), changes)
        if is_changed and any(each.is_part and not each.new_id for each in changes.values()):
            file.with_suffix(".cover").unlink(missing_ok=True)  # it shows the names of the sources
    panels = {file: panel for file in store.research.glob("*.panel") if (panel := _read(file))}
    for file in panels:
        shown, earlier = [], file
        while earlier in panels:  # a panel takes over the results of the one that it enhances
            shown += shown_in(panels[earlier], changes)
            earlier = file.with_stem(panels[earlier]["enhances"] or "none")
        work = partial(withdraw_from_panel, graph, changes=changes, shown=shown)
        _edit(store, file, work, None if shown else changes)


def leave_to_reports(store: Store, documents: Collection[str]) -> None:
    """Let the reports keep what they quote of documents that were only read for them."""

    def mark(report: Row) -> None:
        for source in report["sources"]:
            source["is_removed"] = source["is_removed"] or source["document_id"] in documents

    for file in store.research.glob("*.json"):
        _edit(store, file, mark, documents)


def _read(file: Path) -> Row | None:
    with suppress(FileNotFoundError):  # it was deleted just now
        return json.loads(file.read_bytes())
    return None


def _edit(store: Store, file: Path, work: Callable[[Row], None], ids: Collection[str] | None) -> bool:
    """Have `work` change the file's JSON, if that has one of these ids. Gives whether it had."""
    with store.research_lock(file.stem), suppress(FileNotFoundError):
        content = file.read_text(encoding="utf-8")
        if ids is None or any(id in content for id in ids):
            work(research := json.loads(content))
            write_whole(file, json.dumps(research).encode())
            return True
    return False
