"""Lists the papers of a workspace, or the works that its documents cite."""

from dataclasses import dataclass

from ...core.works import Work
from ..database import Graph, Row


@dataclass(frozen=True)
class Paper:
    """A paper, or a cited work.

    `document` is null for a work that is only cited. `authors` ends with "others" for an "et al.".
    """

    id: str
    author_year: str | None
    title: str
    authors: list[str]
    year: int | None
    venue: str | None
    doi: str | None
    arxiv: str | None
    document: str | None
    cited_by: int


def list_papers(graph: Graph, documents: list[str] | None, cited: bool) -> list[Paper]:
    """List the papers, or the works that they cite, the most cited first."""
    return [_paper(row) for row in graph.read("papers/list", documents=documents, cited=cited)]


def _paper(row: Row) -> Paper:
    work = Work.from_properties(row["title"], row["details"]) or Work(row["title"])
    return Paper(
        id=row["id"],
        title=work.title,
        document=row["document"],
        cited_by=row["cited_by"],
        **work.properties(),
    )
