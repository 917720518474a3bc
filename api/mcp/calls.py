"""Runs a tool's work in a thread, and passes its progress and its errors on to the client."""

import asyncio
import itertools
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from pydantic_core import to_jsonable_python

from ...core import progress
from ...core.errors import EvigraphError, ForbiddenError
from ...graph.workspaces.members import Member, Role
from ..methods.combined import AllMethods
from ..rest.errors import ERRORS, STATUSES
from ..workspace import Workspace, with_ids

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Caller:
    graph: AllMethods
    member: Member | None = None  # none for the operator

    @property
    def is_remote(self) -> bool:
        return isinstance(self.graph, Workspace)

    def require(self, role: Role) -> None:
        if self.member and not self.member.role.includes(role):
            raise ForbiddenError(f"This needs the role {role}, and the key's is {self.member.role}.")

    def ids(self, documents: Sequence[str]) -> list[str]:
        return [self.graph._tool_context().document(each).id for each in documents]


async def run(context: Context, caller: Caller, work: Callable[[], Any]) -> dict[str, Any]:
    loop, steps = asyncio.get_running_loop(), itertools.count(1)
    is_answered = False

    def report(task: progress.Task) -> None:
        # A research may go on, and progress on a call that has ended is an error to clients.
        if not (task.finished or is_answered):
            message = f"{task.description} ({task.done} of {task.total})" if task.total else task.description
            asyncio.run_coroutine_threadsafe(context.report_progress(next(steps), None, message), loop)

    def listened_to() -> Any:
        with progress.listening(report):
            return work()

    try:
        result = await asyncio.to_thread(listened_to)
    except EvigraphError as error:
        if caller.is_remote and not isinstance(error, tuple(STATUSES)):
            logger.error("%s", error)  # it names the server's addresses and paths
            raise ToolError(ERRORS[503][1]) from None
        raise ToolError(str(error)) from None
    finally:
        is_answered = True
    shown = with_ids(result, caller.graph) if isinstance(caller.graph, Workspace) else result
    return to_jsonable_python(shown, fallback=str)
