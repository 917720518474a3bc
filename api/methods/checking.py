"""The methods of `Evigraph` that check a claim and compare two documents."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from ...graph.documents.catalogue import Filters
from ...graph.rereading import rereading
from ...research.changes.compare import compare
from ...research.changes.results import Change
from ...research.checking.check import check
from ...research.checking.results import CheckedClaim
from .base import Methods, several


class Checking(Methods):
    def check(
        self,
        claim: str,
        *,
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
    ) -> CheckedClaim:
        """Whether the documents bear the claim out, with the quotes for and against it."""
        filters = Filters(several(documents), folder, tag, kind, since)
        return rereading(check)(self._graph, self.settings, claim, filters)

    def compare(self, old: str | Path, new: str | Path, *, aspect: str | None = None) -> list[Change]:
        """What changed between two documents of the workspace, the most material first."""
        return rereading(compare)(self._graph, self.settings, str(old), str(new), aspect)
