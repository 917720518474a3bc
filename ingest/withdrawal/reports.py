"""Takes out of a saved report what rested on text that has gone. It works on the report's JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...graph.database import Graph, Row
from ...graph.documents.catalogue import passage_texts
from .changes import Change, Loss, texts_in

WITHDRAWN = "Withdrawn"
NAMELESS = "A message or record"
_OTHER_CITATIONS = ("supporting", "contradicting")


def withdraw_from_report(graph: Graph, report: Row, changes: Mapping[str, Change]) -> None:
    """Take lost text out of a report. `changes` are by the id that each document had."""
    own = {each["document_id"]: change for each in report["sources"] if (change := _change_of(each, changes))}
    rewritten = {id: each for id, each in own.items() if each.is_rewritten}
    if rewritten:
        _Withdrawal(graph, report, rewritten).apply()
    for each in (*report["sources"], *report["citations"]):
        if (change := own.get(each["document_id"])) and change.new_id:
            each["document_id"] = change.new_id
            each.update({"sha256": change.new_sha256} if "sha256" in each else {})


def _change_of(source: Row, changes: Mapping[str, Change]) -> Change | None:
    change = changes.get(source["document_id"])
    if change is None or change.sha256 == source["sha256"]:
        return change
    # The report is on still earlier bytes, whose text is not known.
    return replace(change, sha256=source["sha256"], before=None) if change.is_rewritten else None


class _Withdrawal:
    """A part that cites goes with its quote, or if it has a word that its own source has lost.

    One that does not cite goes if it has a word that only the lost text had.
    """

    def __init__(self, graph: Graph, report: Row, changes: Mapping[str, Change]) -> None:
        self._report, self._changes = report, changes
        self._cited = {n: changes.get(each["document_id"]) for n, each in enumerate(report["citations"], 1)}
        self._fallen = {
            number
            for number, change in self._cited.items()
            if change and not change.holds(report["citations"][number - 1]["quote"])
        }
        others = [each["document_id"] for each in report["sources"] if each["document_id"] not in changes]
        remaining = [report["instruction"], *(each.after for each in changes.values())]
        remaining += [text for id in others for text in passage_texts(graph, id).values()]
        is_known = all(each.before is not None for each in changes.values())
        gone = [text for each in changes.values() for text in each.before or ()]
        self._loss = Loss(gone if is_known else None, remaining)

    def apply(self) -> None:
        report, size = self._report, len(str(self._report))
        for name, parts in report.items():
            if isinstance(parts, list) and name not in ("sources", "citations", "exhibits", "notes"):
                report[name] = self._standing(parts)
        report["exhibits"] = [each for each in report["exhibits"] if self._keeps_exhibit(each)]
        for number, change in self._cited.items():
            if change:
                self._cut_citation(report["citations"][number - 1], change, number in self._fallen)
        sources = [each for each in report["sources"] if each["document_id"] in self._changes]
        for source in sources:
            self._cut_source(source, self._changes[source["document_id"]])
        has_lost = len(str(report)) != size
        for source in sources:
            source["is_removed"] = not self._changes[source["document_id"]].new_id
            if has_lost or source["is_removed"]:
                self._say_so(source)

    def _say_so(self, source: Row) -> None:
        source["is_withdrawn"] = True
        what = "The source" if source["is_removed"] else "Some text of"
        note = f"{what} {source['document']} was withdrawn, and what rested on it is left out."
        self._report["notes"] = list(dict.fromkeys([note, *self._report["notes"]]))

    def _standing(self, parts: list[Any]) -> list[Any]:
        kept = list(filter(self._stands, parts))
        for part in (each for each in kept if isinstance(each, dict)):
            for name in part.keys() & _OTHER_CITATIONS:
                part[name] = [number for number in part[name] if number not in self._fallen]
        return kept

    def _stands(self, part: Any) -> bool:
        numbers = set(_numbers(part))
        if not numbers:
            return not any(map(self._loss.has_word_of, texts_in(part)))
        changes = [each for each in map(self._cited.get, numbers) if each and each.before is not None]
        is_telling = any(each.loss.has_word_of(text) for each in changes for text in texts_in(part))
        return not (is_telling or numbers & self._fallen)

    def _keeps_exhibit(self, exhibit: Row) -> bool:
        for name in ("headlines", "questions", "advice"):
            exhibit[name] = self._standing(exhibit[name])
        rows = list(map(self._row, exhibit["rows"]))
        if rows != exhibit["rows"]:
            exhibit |= {
                "rows": list(filter(None, rows)),
                "charts": [],
                "note": self._label(exhibit["note"], ""),
            }
            exhibit |= {
                "title": self._label(exhibit["title"]),
                "columns": list(map(self._label, exhibit["columns"])),
            }
            return bool(exhibit["rows"])
        return True

    def _row(self, cells: list[Row]) -> list[Row]:
        """Withdraw a row's cells."""
        # One that does not cite may follow from one that goes, unless it is the first.
        cited = [each for each in cells if each["citations"]]
        if not cited:
            return cells if self._stands(cells) else []
        standing = list(filter(self._stands, cited))
        if standing == cited:
            return cells
        kept = standing + list(filter(self._stands, cells[:1]))
        return standing and [each if each in kept else {"text": WITHDRAWN, "citations": []} for each in cells]

    def _label(self, text: str, instead: str = WITHDRAWN) -> str:
        return instead if self._loss.has_detail_of(text) else text

    def _cut_citation(self, citation: Row, change: Change, has_fallen: bool) -> None:
        if has_fallen:
            citation |= {"quote": None, "section": None, "element": None, "is_withdrawn": True}
        elif change.loss.has_word_of(citation["section"] or ""):
            citation["section"] = None
        if change.is_part and not change.new_id:
            citation["document"] = NAMELESS

    def _cut_source(self, source: Row, change: Change) -> None:
        if not change.new_id:
            source |= {"date": None, "document": NAMELESS if change.is_part else source["document"]}
        if change.loss.has_word_of(source["title"]):
            source["title"] = source["document"]
        for name in ("authors", "sections"):
            source[name] = [each for each in source[name] if not change.loss.has_word_of(each)]
        for name in ("summary", "methodology"):
            source[name] = self._standing(source[name]) if change.new_id else []


def _numbers(part: Any) -> Iterator[int]:
    if isinstance(part, dict):
        yield from part.get("citations", ())
    if isinstance(part, dict | list):
        yield from (n for each in (part.values() if isinstance(part, dict) else part) for n in _numbers(each))
