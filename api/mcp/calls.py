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
from ...core.errors import EvigraphError
from ..client import Evigraph
from ..rest.errors import ERRORS, STATUSES
from ..workspace import Workspace, with_ids

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Caller:
    graph: Evigraph
    may_edit: bool = True

    @property
    def is_remote(self) -> bool:
        return isinstance(self.graph, Workspace)

    def ids(self, documents: Sequence[str]) -> list[str]:
        return [self.graph._bench().document(each).id for each in documents]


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
