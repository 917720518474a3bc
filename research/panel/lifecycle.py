"""The states of a panel, and what its owner can do in each.

The state is on the node, and all else in the file. Under one lock, the file is written first: if the process
dies in between, the state is the old one, and the same step can be taken again.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum

from ...core.errors import BusyError, ConflictError, UsageError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.documents.catalogue import Filters
from ...graph.workspaces import researches
from ...graph.workspaces.researches import State, Viewer
from ..retrieval.results import Mode
from ..retrieval.search import search
from ..saved.archive import changeable
from ..saved.files import lock_of
from . import store
from .asking import vendors_for
from .planning import PanelOrder, checked_contexts, planned, seat
from .record import InputContext, ModelResult, Panel

PASSAGES = 12
MOST_QUEUED = 100
CANCELLED = "It was cancelled after some models had failed."


class Decision(StrEnum):
    PROCEED = "proceed"
    RETRY = "retry"
    CANCEL = "cancel"


@dataclass(frozen=True)
class PanelLifecycle:
    """Starts and steers one person's panels. The server of `home` runs the jobs, or else the caller."""

    graph: Graph
    settings: Settings
    viewer: Viewer
    home: str | None

    def create(self, order: PanelOrder, as_draft: bool) -> str:
        id = self._new_id()
        panel, is_sure = planned(order, vendors_for(self.graph, self.settings, self.viewer.name, id))
        return self._saved(id, panel, "pending" if is_sure and not as_draft else "draft")

    def approve(
        self, id: str, models: Sequence[str], writer: str | None, skip_synthesis: bool | None
    ) -> None:
        with self._changing(id, "approved", "draft") as panel:
            vendors = vendors_for(self.graph, self.settings, researches.read(self.graph, id).member, id)
            names = models or [each.model for each in panel.results]
            if not names:
                raise UsageError("The draft has no model. Name those that are to be asked.")
            panel.results, panel.notes = [], []
            panel.skip_synthesis = panel.skip_synthesis if skip_synthesis is None else skip_synthesis
            seat(panel, vendors, names, writer or (None if models else panel.synthesis_model))
            self._move(id, panel, "pending")

    def confirm(self, id: str, decision: Decision) -> None:
        with self._changing(id, "confirmed", "awaiting_confirmation") as panel:
            if decision is Decision.RETRY:
                self._retry(id, panel)
            elif decision is Decision.PROCEED:
                self._move(id, panel, "synthesizing")
            else:
                researches.fail(self.graph, id, CANCELLED)

    def retry_failed(self, id: str) -> None:
        with self._changing(id, "retried", "failed", "awaiting_confirmation") as panel:
            self._retry(id, panel)

    def enhance(
        self,
        id: str,
        models: Sequence[str],
        contexts: Sequence[InputContext],
        writer: str | None,
        use_workspace: bool | None,
    ) -> str:
        """The id of a new research, which has the finished results, contexts and passages of this one."""
        with self._changing(id, "enhanced", "completed") as earlier:
            reused = [replace(each, is_reused=True) for each in earlier.completed]
        use_workspace = earlier.use_workspace if use_workspace is None else use_workspace
        costs = [each.cost for each in reused if each.cost is not None]
        panel = Panel(
            prompt=earlier.prompt,
            original_prompt=earlier.original_prompt,
            title=earlier.title,
            results=list(reused),
            synthesis_model=None,
            contexts=checked_contexts([*earlier.contexts, *contexts]),
            use_workspace=use_workspace,
            passages=earlier.passages if use_workspace else [],
            enhances=id,
            reused_cost=round(sum(costs), 6) if costs else None,
        )
        new = self._new_id()
        vendors = vendors_for(self.graph, self.settings, self.viewer.name, new)
        seat(panel, vendors, models, writer or earlier.synthesis_model)
        is_same = panel.results == reused and panel.synthesis_model == earlier.synthesis_model
        if is_same and not contexts and use_workspace == earlier.use_workspace:
            raise UsageError("That adds nothing. Give another model, a context or another synthesis model.")
        return self._saved(new, panel, "pending")

    def _retry(self, id: str, panel: Panel) -> None:
        """Set the failed calls going again, or only the synthesis if that is what failed."""
        if panel.synthesis_attempts:
            panel.synthesis_attempts, panel.failed_steps = 0, {}
            return self._move(id, panel, "synthesizing")
        panel.results = [
            each if each.status == "completed" else ModelResult(each.provider, each.model, ticket=each.ticket)
            for each in panel.results
        ]
        return self._move(id, panel, "retrying")

    def _new_id(self) -> str:
        waiting = researches.unfinished(self.graph, self.home, "panel") if self.home else []
        if sum(workspace == self.graph.workspace for workspace, _ in waiting) >= MOST_QUEUED:
            raise BusyError(f"The workspace has {MOST_QUEUED} panels waiting. Ask again when some are done.")
        return secrets.token_hex(16)

    def _saved(self, id: str, panel: Panel, state: State) -> str:
        if panel.use_workspace and not panel.passages:
            hits = search(self.graph, self.settings, panel.prompt, PASSAGES, Mode.GRAPH, Filters())
            if not hits:
                raise UsageError(f"The workspace {self.graph.workspace} has no document to give the models.")
            panel.passages = [hit.passage for hit in hits if not hit.superseded_by] or [hits[0].passage]
        store.write(self.settings, id, panel)
        researches.create_panel(self.graph, id, state, self.viewer.name, self.home)
        return id

    @contextmanager
    def _changing(self, id: str, verb: str, *allowed: State) -> Iterator[Panel]:
        if changeable(self.graph, id, self.viewer).kind != "panel":
            raise ConflictError(f"Only a panel can be {verb}, and this research is on documents.")
        with lock_of(self.settings, id):
            if (state := researches.read(self.graph, id).state) not in allowed:
                raise ConflictError(f"Its state is {state}. To be {verb}, it must be {' or '.join(allowed)}.")
            yield store.read(self.settings, id)

    def _move(self, id: str, panel: Panel, state: State) -> None:
        store.write(self.settings, id, panel)
        researches.move(self.graph, id, state, home=self.home)
