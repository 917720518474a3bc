"""Commands that run Cypher and saved reports, and take the graph to Neo4j Browser or to a file."""

import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from ...core.errors import ConflictError, UsageError
from ...graph.reports.definition import Report
from ...graph.reports.running import hash_columns
from ..methods.queries import Queries
from .commands import command
from .consent import confirm
from .displays import says, show_each
from .options import Json, Parameters, parse_parameters
from .rows import Format, FormatOption, Out, choose_format, write_rows
from .terminal import note_if_empty, show, show_error, show_json, text

AsGraph = Annotated[bool, typer.Option("--graph", help="Give nodes and relationships, as JSON.")]


says(Queries.delete_report, "Deleted the report {name}.", "name", deleted=True)


@command("report")
def report(
    graph: Queries,
    name: Annotated[str | None, typer.Argument(help="Without one, the reports are listed.")] = None,
    parameters: Parameters = None,
    format: FormatOption = None,
    out: Out = None,
    cypher: Annotated[bool, typer.Option("--cypher", help="Print the query, for Neo4j Browser.")] = False,
    as_graph: AsGraph = False,
    json: Json = False,
) -> None:
    """List the saved reports, or run one."""
    given, chosen = parse_parameters(parameters), choose_format(format, out, json)
    if name is None:
        show_each(graph.reports(), json, _show_definition)
    elif cypher:
        query = (graph.report_graph_cypher if as_graph else graph.report_cypher)(name, **given)
        show_json({"cypher": query}) if json else print(query)
    elif as_graph:
        show_json(graph.report_graph(name, **given))
    else:
        found = graph.report(name, **given)
        hidden = hash_columns(found) if chosen is Format.TABLE else set()
        write_rows(({key: row[key] for key in row if key not in hidden} for row in found), chosen, out, name)
        if not found:
            note_if_empty(graph)


@command("query")
def query(
    graph: Queries,
    cypher: Annotated[str, typer.Argument(help="$workspace is bound.")],
    parameters: Parameters = None,
    format: FormatOption = None,
    out: Out = None,
    as_graph: AsGraph = False,
    json: Json = False,
) -> None:
    """Run read-only Cypher."""
    given, chosen = parse_parameters(parameters), choose_format(format, out, json)
    if as_graph:
        show_json(graph.query_graph(cypher, given))
    else:
        write_rows(graph.iter_query(cypher, given), chosen, out)


@command("reports save")
def save(
    graph: Queries,
    paths: Annotated[list[Path], typer.Argument(exists=True, help="A .cypher file, or a folder of them.")],
    json: Json = False,
) -> None:
    """Check reports, and save each under its file's name."""
    inside = [each for path in paths if path.is_dir() for each in sorted(path.rglob("*.cypher"))]
    files = [path for path in paths if path.is_file()] + inside
    if not files:
        raise UsageError(f"There is no .cypher file in {', '.join(map(str, paths))}.")
    saved = [_save(graph, file, json) for file in files]
    raise typer.Exit(not all(saved))


@command("reports approve")
def approve(
    graph: Queries,
    name: str,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    json: Json = False,
) -> None:
    """Let a member's report run on a server with several workspaces."""
    read = graph.report_definition(name)
    if not yes:
        show("\n\n".join(filter(None, [read.query, read.graph_query])))
        advice = "A report can see every workspace. If this one keeps to $workspace, add --yes."
        confirm("It can see every workspace. Does it keep to $workspace?", advice)
    approved = graph.approve_report(read)
    show_json(approved) if json else show(f"Approved the report {approved.name}.")


@command("export")
def export(graph: Queries, file: str, format: str | None, json: Json = False) -> None:
    graph.export(file, format)
    note_if_empty(graph)
    show_json({"file": file}) if json else show(f"Wrote {file}.")


@command("browser")
def browser(
    graph: Queries,
    open: Annotated[bool, typer.Option(help="Open it in your web browser.")] = True,
    json: Json = False,
) -> None:
    """Open Neo4j Browser, and give its login, a style sheet, the reports as favourites and a guide."""
    kit = graph.browser()
    note_if_empty(graph)
    if json:
        return show_json(kit)
    show(f"Neo4j Browser: {kit.url.partition('&')[0]}", "bold")
    show(f"User:          {kit.username}")
    show(f"Password:      {kit.password or 'that of NEO4J_PASSWORD'}")
    show(f"Favourites:    {kit.favourites}")
    show(f"Style sheet:   {kit.style}")
    show(f"\n{kit.guide.strip()}")
    if not (open and webbrowser.open(kit.url)):
        show("\nFor the first query, paste the output of `evigraph report overview --cypher --graph`.")
    return None


def _save(graph: Queries, file: Path, json: bool) -> bool:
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


def _show_definition(report: Report) -> None:
    remarks = ["also as a graph"] if report.graph_query else []
    remarks += ["a member's, not approved"] if report.origin == "unapproved" else []
    show(text(report.name, "bold") + text(f"  ({'; '.join(remarks)})" if remarks else "", "dim"))
    show(report.description or report.title, indent=2)
    for parameter in report.parameters:
        needed = " (required)" if parameter.default is None else ""
        show(text(f"-p {parameter.name}=…  ", "cyan") + text(parameter.help + needed), indent=2)
    show()
