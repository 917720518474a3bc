"""Commands that take the graph elsewhere: to Neo4j Browser, or to a file."""

import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from .options import Json, Workspace, open_workspace
from .questions import note_if_empty
from .terminal import show, show_json

app = typer.Typer()


@app.command()
def browser(
    open: Annotated[bool, typer.Option(help="Open it in your web browser.")] = True,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Open Neo4j Browser, and give its login, a style sheet, the reports as favourites and a guide."""
    with open_workspace(workspace) as graph:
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


@app.command()
def export(
    file: Annotated[
        Path, typer.Argument(dir_okay=False, help="Such as graph.graphml, or graph.zip for CSV.")
    ],
    format: Annotated[str | None, typer.Option(help="graphml or csv. The default is by the ending.")] = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Write the workspace as GraphML, or as a ZIP file of nodes.csv and relationships.csv."""
    with open_workspace(workspace) as graph:
        graph.export(file, format)
        note_if_empty(graph)
    show_json({"file": file}) if json else show(f"Wrote {file}.")
