"""The methods of `Evigraph` for the agent, its tools, and the record of what was asked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from ...graph.documents.catalogue import Filters
from ...graph.rereading import rereading
from ...graph.workspaces import other_workspaces
from ...insights.health import scores
from ...insights.health.sources import with_stale_sources
from ...providers.activity import DAYS_KEPT
from ...providers.llm.access import has_consent
from ...providers.llm.messages import Function
from ...research import activity
from ...research.activity import Activity
from ...research.agent import tools
from ...research.agent.loop import AgentAnswer, ToolUse, ask_agent
from ...research.agent.tools.context import ToolContext
from ...research.answers.ask import as_question
from ...research.answers.conversation import checked_history
from ...research.retrieval.search import open_index
from ..arguments import AsOf, Documents, Folder, Limit, OfKind, Since, Tag
from ..operation import ADMIN, READER, Argument, operation
from .base import Methods, several
from .questions import Question, Turns


class Agent(Methods):
    @operation(READER, "POST /ask/agent")
    def ask_agent(
        self,
        question: Question,
        *,
        history: Turns = (),
        documents: Documents = (),
        folder: Folder = None,
        tag: Tag = None,
        kind: OfKind = None,
        since: Since = None,
        as_of: AsOf = None,
        on_step: Callable[[ToolUse], None] = lambda step: None,
    ) -> AgentAnswer:
        """Answer as `ask` does, but let a model look things up with the tools, if there is one."""
        filters = Filters(several(documents), folder, tag, kind, since, as_of)
        context = replace(
            self._tool_context(), filters=filters, may_query=self._may_query() and self._may_send_all()
        )
        if turns := checked_history(history):
            question = as_question(open_index(self._graph, self.settings, filters), question, turns).text
        answer = ask_agent(context, question, on_step)
        activity.record(self.settings, "ask", question, answer.citations)
        return rereading(with_stale_sources)(self._graph, self.settings, answer, scores.today())

    @operation(READER, "GET /tools")
    def tools(self) -> list[Function]:
        """List the agent's tools, each with the JSON schema of its arguments."""
        return [tools.declaration(tool) for tool in tools.offered(self._tool_context())]

    def use_tool(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        """Use one of the agent's tools by itself. It needs no model."""
        return tools.use_tool(self._tool_context(), name, arguments)

    @operation(ADMIN, "GET /activity", command="activity")
    def activity(
        self,
        days: Annotated[int, Argument("How far back.", least=1, most=DAYS_KEPT, flags="--days")] = 30,
        limit: Annotated[Limit, Argument("The most rows of each list.", flags="--limit")] = 10,
    ) -> Activity:
        """Show the commonest queries, those that went unanswered, and the documents most used."""
        return activity.summarise(self._graph, self.settings, days, limit)

    def _tool_context(self) -> ToolContext:
        refresh = partial(scores.refresh_for, self._graph, self.settings)
        return ToolContext(
            self._graph,
            self.settings,
            Filters(),
            self._may_query(),
            refresh,
            is_member=not self._is_operator,
            is_admin=self._viewer.is_admin,
        )

    def _may_send_all(self) -> bool:
        """Whether every workspace's text may go to Google, since a model's own query could read any."""
        others = other_workspaces(self._graph)
        return all(has_consent(self.settings.model_copy(update={"workspace": name})) for name in others)
