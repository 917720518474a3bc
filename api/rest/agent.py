"""Routes for the agent, its tools, and the record of what was asked."""

from typing import Annotated, Any

from fastapi import Path, Query
from pydantic import BaseModel, Field

from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...providers.activity import DAYS_KEPT
from ...providers.llm.messages import Function
from ...research.activity import Activity
from ...research.agent.loop import ToolUse
from ..workspace import with_ids
from .guard import ADMIN, READER, CallersWorkspace, guarded_router
from .parameters import Body, Limit, Offset, Words
from .questions import Answer, Question

router = guarded_router("agent")
ToolName = Annotated[str, Path(max_length=100, examples=["calculate"])]


class AgentAnswer(Answer):
    trace: list[ToolUse]


class ToolCall(Body):
    arguments: dict[Words, Any] = Field(default={}, max_length=20)


class ToolResult(BaseModel):
    result: dict[str, Any]


@router.post("/ask/agent", openapi_extra=READER)
def ask_agent(workspace: CallersWorkspace, question: Question) -> AgentAnswer:
    """As `/ask`, but a model looks things up with the tools. Without a model, the local answer."""
    answer = workspace.ask_agent(question.question, **question.filters(workspace))
    return AgentAnswer(**with_ids(answer, workspace))


@router.get("/tools", openapi_extra=READER)
def list_tools(
    workspace: CallersWorkspace, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Function]:
    """Each with the JSON schema of its arguments."""
    return page_of(workspace.tools(), offset, limit)


@router.post("/tools/{tool}", openapi_extra=READER)
def use_tool(workspace: CallersWorkspace, tool: ToolName, call: ToolCall) -> ToolResult:
    """One tool by itself. It needs no model."""
    return ToolResult(result=with_ids(workspace.use_tool(tool, **call.arguments), workspace))


@router.get("/activity", openapi_extra=ADMIN)
def get_activity(
    workspace: CallersWorkspace, days: Annotated[int, Query(ge=1, le=DAYS_KEPT)] = 30, limit: Limit = 10
) -> Activity:
    """The commonest queries of all members, those that went unanswered, and the documents most used."""
    return workspace.activity(days, limit)
