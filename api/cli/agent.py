"""Commands for the agent's tools, and for the record of what was asked."""

from json import loads
from typing import Annotated, Any

import typer

from ...providers.llm.messages import Function
from ...research.activity import Activity
from ..methods.agent import Agent
from .commands import command
from .displays import show_each, shows
from .options import Json, Parameters, parse_parameters
from .terminal import out, show, show_json, show_rows, text, to_json


@command("tools")
def tools(
    graph: Agent,
    name: Annotated[str | None, typer.Argument(help="Without one, the tools are listed.")] = None,
    parameters: Parameters = None,
    json: Json = False,
) -> None:
    """List the agent's tools, or use one by itself. A value that starts with [ or { is read as JSON."""
    if name is None:
        return show_each(graph.tools(), json, _show_tool)
    arguments = {key: _value(value) for key, value in parse_parameters(parameters).items()}
    result = graph.use_tool(name.replace("-", "_"), **arguments)
    return show_json(result) if json else out.print_json(to_json(result))


@shows(Agent.activity)
def _show_activity(found: Activity) -> None:
    show_rows([{"query": each.text, "times": each.times} for each in found.queries], "Nothing was asked.")
    if found.unanswered:
        show()
        show_rows([{"unanswered": each.text, "times": each.times} for each in found.unanswered])
    if found.documents:
        show()
        show_rows([{"document": each.document, "times": each.times} for each in found.documents])


def _show_tool(tool: Function) -> None:
    show(tool.name, "bold")
    show(tool.description, indent=2)
    for name, shape in tool.parameters["properties"].items():
        about = shape.get("description") or ", ".join(shape.get("enum", ()))
        needed = " (required)" if name in tool.parameters.get("required", ()) else ""
        show(text(f"-p {name}=…  ", "cyan") + text(f"{about}{needed}".strip()), indent=2)
    show()


def _value(written: str) -> Any:
    try:
        return loads(written) if written.startswith(("[", "{")) else written
    except ValueError:
        return written
