"""Keeps the list of failures in step with a run."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..core.ids import document_id
from ..graph.database import Graph
from ..graph.documents.failures import FailedDocument, dismiss_failures, list_failures, record_failures
from .plan import Plan, file_of
from .sources.files import is_gone
from .sources.source import Failure


class FailureList:
    def __init__(self, graph: Graph, plan: Plan) -> None:
        self._graph, self._plan = graph, plan
        self._listed = {each.id: each for each in list_failures(graph)}

    def bring_up_to_date(self) -> None:
        """Update the list of failures with what is known before any document is read."""
        plan = self._plan
        present = {each.key for each in plan.found.documents}
        absent = {each.key for each in plan.failures if each.is_absent}
        searched = {file_of(each) for each in plan.found.documents} | plan.found.departed
        folders = tuple(
            folder.rstrip(os.sep) + os.sep for folder in plan.found.folders if folder not in absent
        )
        # A file of several documents is not itself among those present, once nothing is wrong with it.
        vanished = [
            each.key
            for each in self._listed.values()
            if each.key not in present
            and (each.key in searched or each.file in searched or each.key.startswith(folders))
        ]
        self.dismiss(
            [*vanished, *filter(is_gone, absent), *plan.found.folders, *(each.key for each in plan.unchanged)]
        )
        self.record(plan.failures)

    def record(self, failures: Sequence[Failure]) -> None:
        if self._plan.found.is_from_job:  # which keeps them among its outcomes
            return
        by_key = defaultdict(list)
        for failure in failures:
            if not failure.is_absent:
                by_key[failure.key].append(failure)
        record_failures(self._graph, [self._described(*each) for each in by_key.values()])

    def dismiss(self, keys: Iterable[str]) -> None:
        if self._listed:
            ids = (document_id(self._graph.workspace, key) for key in keys)
            dismiss_failures(self._graph, [id for id in ids if self._listed.pop(id, None)])

    def _described(self, first: Failure, *others: Failure) -> FailedDocument:
        """Describe a file's failures as one, since a JSON Lines file can fail on many lines."""
        error = f"{first.error} It has {len(others) + 1:,} faults in all." if others else first.error
        id = document_id(self._graph.workspace, first.key)
        return FailedDocument(id, first.key, first.name, error, file_of(first))
