"""Commands for the agent's tools, and for the record of what was asked."""

import json as json_module
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import Json, Parameters, Workspace, open_workspace, parse_parameters
from .terminal import errors, out, show, show_json, show_rows, text, to_json

if TYPE_CHECKING:
    from ...providers.llm.messages import Function
    from ...research.agent.loop import ToolUse

app = typer.Typer()


@app.command()
def tools(
    name: Annotated[str | None, typer.Argument(help="Without one, the tools are listed.")] = None,
    parameters: Parameters = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the agent's tools, or use one by itself. A value that starts with [ or { is read as JSON."""
    with open_workspace(workspace) as graph:
        if name is None:
            for tool in graph.tools():
                (show_json if json else _show_tool)(tool)
            return
        arguments = {key: _value(value) for key, value in parse_parameters(parameters).items()}
        result = graph.use_tool(name.replace("-", "_"), **arguments)
    show_json(result) if json else out.print_json(to_json(result))


@app.command()
def activity(
    days: Annotated[int, typer.Option(help="How far back.")] = 30,
    limit: Annotated[int, typer.Option(help="The most rows of each list.")] = 10,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Show the commonest queries, those that went unanswered, and the documents most used."""
    with open_workspace(workspace) as graph:
        found = graph.activity(days, limit)
    if json:
        return show_json(found)
    show_rows([{"query": each.text, "times": each.times} for each in found.queries], "Nothing was asked.")
    if found.unanswered:
        show()
        show_rows([{"unanswered": each.text, "times": each.times} for each in found.unanswered])
    if found.documents:
        show()
        show_rows([{"document": each.document, "times": each.times} for each in found.documents])
    return None


def show_step(step: "ToolUse") -> None:
    arguments = ", ".join(f"{name}={text(value).plain}" for name, value in step.arguments.items())
    failure = text(f"  {step.error}", "yellow") if step.error else ""
    errors.print(text(f"{step.tool}({arguments})", "dim") + failure, soft_wrap=True)


def _show_tool(tool: "Function") -> None:
    show(tool.name, "bold")
    show(tool.description, indent=2)
    for name, shape in tool.parameters["properties"].items():
        about = shape.get("description") or ", ".join(shape.get("enum", ()))
        needed = " (required)" if name in tool.parameters.get("required", ()) else ""
        show(text(f"-p {name}=…  ", "cyan") + text(f"{about}{needed}".strip()), indent=2)
    show()


def _value(written: str) -> Any:
    try:
        return json_module.loads(written) if written.startswith(("[", "{")) else written
    except ValueError:
        return written
