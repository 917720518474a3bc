"""Commands that show the disputed facts and the links between findings, and that review those."""

from typing import TYPE_CHECKING, Annotated

import typer

from .options import Json, Workspace, open_workspace
from .questions import note_if_empty, show_quote
from .terminal import counted, note, place, show, show_json, text

if TYPE_CHECKING:
    from ...graph.exploration.disputes import Dispute
    from ...graph.exploration.findings import CrossReference, Finding
    from ...graph.paging import Page

app = typer.Typer()
links_app = typer.Typer(help="The links between findings.", no_args_is_help=True)
app.add_typer(links_app, name="cross-references")

ROWS_SHOWN = 20
ID_SHOWN = 8
Document = Annotated[str | None, typer.Option(help="Only those that this document has a part in.")]
Dismissed = Annotated[bool, typer.Option("--dismissed", help="Those that people have dismissed, instead.")]
Offset = Annotated[int, typer.Option(min=0, help="How many to pass over.")]
Limit = Annotated[int | None, typer.Option(min=1, help="By default 20, and 1,000 with --json.")]
Id = Annotated[str, typer.Argument(help="Of a contradiction or a link. Its start is enough.")]


@app.command()
def contradictions(
    about: Annotated[str | None, typer.Argument(help="A part of a name or a claim.")] = None,
    document: Document = None,
    dismissed: Dismissed = False,
    offset: Offset = 0,
    limit: Limit = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Show each disputed fact once, with the sources of each side, the most material first."""
    with open_workspace(workspace) as graph:
        page = graph.contradictions(
            about, document=document, dismissed=dismissed, offset=offset, limit=_rows(limit, json)
        )
        for dispute in page:
            (show_json if json else _show_dispute)(dispute)
        _note_the_rest(page, "No contradiction was found.", json)
        return None if page.total else note_if_empty(graph)


@links_app.command("list")
def list_links(
    type: Annotated[str | None, typer.Argument(help="agrees, contradicts, extends or qualifies.")] = None,
    document: Document = None,
    dismissed: Dismissed = False,
    offset: Offset = 0,
    limit: Limit = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the links with both quotes, the surest and most salient first."""
    with open_workspace(workspace) as graph:
        page = graph.cross_references(
            type, document=document, dismissed=dismissed, offset=offset, limit=_rows(limit, json)
        )
    for link in page:
        (show_json if json else _show_link)(link)
    _note_the_rest(page, "No link was found.", json)


@links_app.command()
def confirm(id: Id, workspace: Workspace = None, json: Json = False) -> None:
    """Record that a link, or each link of a contradiction, is right."""
    _review(id, "confirmed", workspace, json)


@links_app.command()
def dismiss(id: Id, workspace: Workspace = None, json: Json = False) -> None:
    """Record that it is wrong. Answers and reports then leave it out."""
    _review(id, "dismissed", workspace, json)


@links_app.command()
def undo(id: Id, workspace: Workspace = None, json: Json = False) -> None:
    """Take back a confirmation or a dismissal."""
    _review(id, None, workspace, json)


@links_app.command()
def chains(
    finding: Annotated[str | None, typer.Argument(help="The id of the finding to start from.")] = None,
    document: Annotated[str | None, typer.Option(help="Start from this document's findings.")] = None,
    limit: int = 10,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Show evidence chains: findings that continue, support, limit or contradict each other in turn."""
    with open_workspace(workspace) as graph:
        found = graph.evidence_chains(finding, document=document, limit=limit)
    if not (found or json):
        show("No chain was found.")
    for chain in found:
        if json:
            show_json(chain)
            continue
        _show_finding(chain.findings[0])
        for link, reached in zip(chain.links, chain.findings[1:], strict=True):
            show(f"{link.type}: {link.explanation}", "cyan", indent=2)
            _show_finding(reached)
        show()


def _review(id: str, review: str | None, workspace: str | None, json: bool) -> None:
    with open_workspace(workspace) as graph:
        for link in graph.review_cross_reference(id, review):
            (show_json if json else _show_link)(link)


def _rows(limit: int | None, json: bool) -> int:
    from ...graph.paging import MOST_ROWS

    return limit or (MOST_ROWS if json else ROWS_SHOWN)


def _note_the_rest(page: "Page[Dispute] | Page[CrossReference]", if_empty: str, json: bool) -> None:
    if not (page.total or json):
        show(if_empty)
    if page.offset + len(page.items) < page.total:
        note(f"{len(page.items):,} of {page.total:,}. --limit and --offset give more.")


def _show_heading(heading: str, found: "Dispute | CrossReference") -> None:
    marks = filter(None, [found.id[:ID_SHOWN], "a change" if found.is_change else None, found.review])
    show(text(heading, "bold") + text(f"  {', '.join(marks)}", "dim"))


def _show_dispute(dispute: "Dispute") -> None:
    _show_heading(dispute.explanation, dispute)
    for number, side in enumerate(dispute.sides, start=1):
        show(f"{side.value or f'Side {number}'}: {counted(side.sources, 'source')}", "cyan", indent=1)
        for finding in side.findings:
            _show_finding(finding)
    show()


def _show_link(link: "CrossReference") -> None:
    _show_heading(f"{link.type}: {link.explanation}", link)
    _show_finding(link.earlier)
    _show_finding(link.later)
    show()


def _show_finding(finding: "Finding") -> None:
    where = finding.evidence
    show_quote(place(where.document, where.page, where.section), where.quote)
