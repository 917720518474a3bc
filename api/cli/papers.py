"""Commands for papers and the works that they cite."""

from typing import Annotated

import typer

from .options import Json, Workspace, open_workspace
from .terminal import note, show_json, show_rows

app = typer.Typer()
papers_app = typer.Typer(help="Papers, and the works that they cite.", no_args_is_help=True)
app.add_typer(papers_app, name="papers")

Documents = Annotated[list[str] | None, typer.Argument(help="By default, all.")]
Cited = Annotated[bool, typer.Option("--cited", help="The works that they cite, in place of the papers.")]


@papers_app.command("list")
def list_papers(
    documents: Documents = None, cited: Cited = False, workspace: Workspace = None, json: Json = False
) -> None:
    """List the papers by author and year, the most cited first."""
    with open_workspace(workspace) as graph:
        papers = graph.papers(*documents or (), cited=cited)
    if json:
        for paper in papers:
            show_json(paper)
        return
    rows = [
        {"paper": each.author_year, "title": each.title, "cited by": each.cited_by, "document": each.document}
        for each in papers
    ]
    show_rows(rows, "No papers.")


@papers_app.command("bibtex")
def bibtex(
    documents: Documents = None, cited: Cited = False, workspace: Workspace = None, json: Json = False
) -> None:
    """Print them as BibTeX."""
    with open_workspace(workspace) as graph:
        entries = graph.bibtex(*documents or (), cited=cited)
    if json:
        show_json({"bibtex": entries})
    elif entries:
        print(entries, end="")
    else:
        note("No papers.")
