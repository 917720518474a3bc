"""Commands that run Cypher: saved reports, and queries of one's own."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import ConflictError, UsageError
from .options import Json, Parameters, Workspace, open_for_queries, parse_parameters
from .questions import note_if_empty
from .rows import FormatOption, Out, choose_format, write_rows
from .terminal import show, show_error, show_json, text

if TYPE_CHECKING:
    from ...graph.reports.definition import Report
    from ..methods.queries import Queries

app = typer.Typer()
reports_app = typer.Typer(help="Add, approve and delete the workspace's own reports.", no_args_is_help=True)
app.add_typer(reports_app, name="reports")

AsGraph = Annotated[bool, typer.Option("--graph", help="Give nodes and relationships, as JSON.")]


@app.command()
def report(
    name: Annotated[str | None, typer.Argument(help="Without one, the reports are listed.")] = None,
    parameters: Parameters = None,
    format: FormatOption = None,
    out: Out = None,
    cypher: Annotated[bool, typer.Option("--cypher", help="Print the query, for Neo4j Browser.")] = False,
    as_graph: AsGraph = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the saved reports, or run one."""
    given, chosen = parse_parameters(parameters), choose_format(format, out, json)
    with open_for_queries(workspace) as graph:
        if name is None:
            for each in graph.reports():
                (show_json if json else _show_definition)(each)
        elif cypher:
            query = (graph.report_graph_cypher if as_graph else graph.report_cypher)(name, **given)
            show_json({"cypher": query}) if json else print(query)
        elif as_graph:
            show_json(graph.report_graph(name, **given))
        else:
            rows = graph.report(name, **given)
            write_rows(rows, chosen, out, name)
            if not rows:
                note_if_empty(graph)


@app.command()
def query(
    cypher: Annotated[str, typer.Argument(help="$workspace is bound.")],
    parameters: Parameters = None,
    format: FormatOption = None,
    out: Out = None,
    as_graph: AsGraph = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Run read-only Cypher."""
    given, chosen = parse_parameters(parameters), choose_format(format, out, json)
    with open_for_queries(workspace) as graph:
        if as_graph:
            show_json(graph.query_graph(cypher, given))
        else:
            write_rows(graph.iter_query(cypher, given), chosen, out)


@reports_app.command()
def save(
    paths: Annotated[list[Path], typer.Argument(exists=True, help="A .cypher file, or a folder of them.")],
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Check reports, and save each under its file's name."""
    inside = [each for path in paths if path.is_dir() for each in sorted(path.rglob("*.cypher"))]
    files = [path for path in paths if path.is_file()] + inside
    if not files:
        raise UsageError(f"There is no .cypher file in {', '.join(map(str, paths))}.")
    with open_for_queries(workspace) as graph:
        saved = [_save(graph, file, json) for file in files]
    if not all(saved):
        raise typer.Exit(1)


@reports_app.command()
def approve(
    name: str,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Let a member's report run on a server with several workspaces."""
    graph = open_for_queries(workspace)
    read = graph.report_definition(name)
    if not yes:
        show("\n\n".join(filter(None, [read.query, read.graph_query])))
        if not sys.stdin.isatty():
            raise UsageError("A report can see every workspace. If this one keeps to $workspace, add --yes.")
        typer.confirm("It can see every workspace. Does it keep to $workspace?", abort=True, err=True)
    approved = graph.approve_report(read)
    show_json(approved) if json else show(f"Approved the report {approved.name}.")


@reports_app.command()
def delete(name: str, workspace: Workspace = None, json: Json = False) -> None:
    """Delete one of the workspace's own reports."""
    open_for_queries(workspace).delete_report(name)
    show_json({"name": name, "deleted": True}) if json else show(f"Deleted the report {name}.")


def _save(graph: "Queries", file: Path, json: bool) -> bool:
    from ...extraction.readers.decoding import decode

    try:
        saved = graph.save_report(file.stem, decode(file.read_bytes()))
    except (UsageError, ConflictError) as error:
        show_json({"name": file.stem, "error": f"{file}: {error}"}) if json else show_error(
            f"{file}: {error}"
        )
        return False
    show_json(saved) if json else show(f"Saved the report {saved.name}.")
    return True


def _show_definition(report: "Report") -> None:
    remarks = ["also as a graph"] if report.graph_query else []
    remarks += ["a member's, not approved"] if report.origin == "unapproved" else []
    show(text(report.name, "bold") + text(f"  ({'; '.join(remarks)})" if remarks else "", "dim"))
    show(report.description or report.title, indent=2)
    for parameter in report.parameters:
        needed = " (required)" if parameter.default is None else ""
        show(text(f"-p {parameter.name}=…  ", "cyan") + text(parameter.help + needed), indent=2)
    show()
