"""Derives an MCP tool from each operation that declares one, and from each of the agent's tools."""

from collections.abc import Callable
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import ToolAnnotations
from pydantic import Field

from ...graph.workspaces.members import Role
from ...research.agent.tools import TOOLS, declaration
from ...research.agent.tools.context import Tool
from ..operation import OPERATIONS, REQUIRED, Operation, Parameter, with_signature
from ..schemas import default_of, schema_of
from .calls import Caller, run

READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
WRITES = ToolAnnotations(destructive_hint=False, open_world_hint=False)

Callers = Callable[[Context], Caller]


def add_derived_tools(server: MCPServer, caller_of: Callers) -> None:
    for operation in OPERATIONS:
        if operation.tool:
            hints = READS if operation.role is Role.READER else WRITES
            function = _from_operation(operation, caller_of)
            server.add_tool(function, operation.method.__name__, None, operation.description, hints)
    for tool in TOOLS:
        server.add_tool(_from_agent(tool, caller_of), tool.name, None, declaration(tool).description, READS)


def _from_operation(operation: Operation, caller_of: Callers) -> Callable[..., Any]:
    offered = [each for each in operation.parameters if not (each.is_local or each.argument.is_caller)]

    def work(caller: Caller, given: dict[str, Any]) -> Any:
        caller.require(operation.role or Role.ADMIN)
        for each in operation.parameters:
            if each.argument.is_caller:
                given[each.name] = caller.member and caller.member.id
            elif each.is_document and (named := given.get(each.name)):
                given[each.name] = caller.ids(named) if each.is_list else caller.ids([named])[0]
        result = operation.call(caller.graph, given)
        if operation.wrap or not hasattr(result, "__dict__"):  # a tool's result must be an object
            return {operation.wrap or operation.method.__name__: result}
        return result

    return _as_function(work, [(each.name, _schema(each), default_of(each)) for each in offered], caller_of)


def _schema(parameter: Parameter) -> Any:
    by_name = " Give a document by its name, title or id." if parameter.is_document else ""
    return Annotated[schema_of(parameter), Field(description=f"{parameter.argument.help or ''}{by_name}")]


def _from_agent(tool: Tool, caller_of: Callers) -> Callable[..., Any]:
    parameters = [
        (
            name,
            Annotated[field.rebuild_annotation(), Field(description=field.description)],
            REQUIRED if field.is_required() else field.default,
        )
        for name, field in tool.arguments.model_fields.items()
    ]
    return _as_function(
        lambda caller, given: caller.graph.use_tool(tool.name, **given), parameters, caller_of
    )


def _as_function(
    work: Callable[[Caller, dict[str, Any]], Any], parameters: list[tuple[str, Any, Any]], caller_of: Callers
) -> Callable[..., Any]:
    async def use(context: Context, **given: Any) -> dict[str, Any]:
        caller = caller_of(context)
        return await run(context, caller, lambda: work(caller, given))

    return with_signature(use, [("context", Context, REQUIRED), *parameters], dict[str, Any])
