"""The methods of `Evigraph` for the agent, its tools, and the record of what was asked."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ...graph.documents.catalogue import Filters
from ...graph.rereading import rereading
from ...graph.workspaces import other_workspaces
from ...insights.health import scores
from ...insights.health.sources import with_stale_sources
from ...providers.llm.access import has_consent
from ...providers.llm.messages import Function
from ...research import activity
from ...research.activity import Activity
from ...research.agent import tools
from ...research.agent.loop import AgentAnswer, ToolUse, ask_agent
from ...research.agent.tools.bench import Bench
from ...research.answers.ask import as_question
from ...research.answers.conversation import History, checked_history
from ...research.retrieval.search import open_index
from .base import Methods, several


class Agent(Methods):
    def ask_agent(
        self,
        question: str,
        *,
        history: History = (),
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
        as_of: datetime.date | None = None,
        on_step: Callable[[ToolUse], None] = lambda step: None,
    ) -> AgentAnswer:
        """As `ask`, but a model looks things up with the tools, in at most 10 steps."""
        filters = Filters(several(documents), folder, tag, kind, since, as_of)
        bench = replace(self._bench(), filters=filters, may_query=self._may_query() and self._may_send_all())
        if turns := checked_history(history):
            question = as_question(open_index(self._graph, self.settings, filters), question, turns).text
        answer = ask_agent(bench, question, on_step)
        activity.record(self.settings, "ask", question, answer.citations)
        return rereading(with_stale_sources)(self._graph, self.settings, answer, scores.today())

    def tools(self) -> list[Function]:
        """Each with the JSON schema of its arguments."""
        return [tools.declaration(tool) for tool in tools.offered(self._bench())]

    def use_tool(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        """One of the agent's tools by itself. It needs no key."""
        return tools.use_tool(self._bench(), name, arguments)

    def activity(self, days: int = 30, limit: int = 10) -> Activity:
        """The commonest queries, those that went unanswered, and the documents most used."""
        return activity.summarise(self._graph, self.settings, days, limit)

    def _bench(self) -> Bench:
        refresh = partial(scores.refresh_for, self._graph, self.settings)
        return Bench(
            self._graph,
            self.settings,
            Filters(),
            self._may_query(),
            refresh,
            is_member=not self._is_operator,
            is_admin=self._viewer.is_admin,
        )

    def _may_send_all(self) -> bool:
        """A model's own query could read a workspace whose text must not go to Google."""
        others = other_workspaces(self._graph)
        return all(has_consent(self.settings.model_copy(update={"workspace": name})) for name in others)
