"""The methods of `Evigraph` that set each document against each question."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from ...graph.documents.catalogue import Filters, find_one
from ...research.matrix import reviews, saved
from ...research.matrix.building import Plan, build
from ...research.matrix.columns import LONGEST_QUESTION, Template, load_template, with_questions
from ...research.matrix.export import exported
from ...research.matrix.results import Cell, Matrix
from ...research.matrix.saved import SavedMatrix
from ..arguments import AsOf, Document, Documents, Folder, MaxCost, OfKind, Since, Tag
from ..operation import EDITOR, READER, Argument, operation
from .base import Methods, several

MatrixName = Annotated[str, Argument("A saved matrix's name.", most=saved.LONGEST_NAME)]
Questions = Annotated[Sequence[str], Argument("A column, in your own words.", flags="--question -q")]
TemplateName = Annotated[
    str | None,
    Argument(
        "Such as contracts, due-diligence, papers, policies or requirements; locally also a .toml file."
    ),
]
Regulation = Annotated[
    Document | None,
    Argument("Make a column of each requirement of this document.", field="regulation_document_id"),
]
Seconds = Annotated[
    float | None, Argument("Begin no row after this long. `waiting` counts the rest.", least=0)
]


class Matrices(Methods):
    @operation(READER, "POST /matrix", command="matrix", tool=True)
    def matrix(
        self,
        questions: Questions = (),
        *,
        template: TemplateName = None,
        regulation: Regulation = None,
        documents: Documents = (),
        folder: Folder = None,
        tag: Tag = None,
        kind: OfKind = None,
        since: Since = None,
        as_of: AsOf = None,
        max_cost: MaxCost = None,
        seconds: Seconds = None,
    ) -> Matrix:
        """Put the same questions to each document. Each cell has its answer, a typed value and its quotes."""
        plan = self._plan(
            questions, template, regulation, Filters(several(documents), folder, tag, kind, since, as_of)
        )
        return build(self._graph, self.settings, plan, max_cost, seconds).matrix

    @operation(EDITOR, "PUT /matrices/{name}", command="matrices save")
    def save_matrix(
        self,
        name: MatrixName,
        questions: Questions = (),
        *,
        template: TemplateName = None,
        regulation: Regulation = None,
        documents: Documents = (),
        folder: Folder = None,
        tag: Tag = None,
        kind: OfKind = None,
        since: Since = None,
        as_of: AsOf = None,
        max_cost: MaxCost = None,
        seconds: Seconds = None,
    ) -> Matrix:
        """Fill a matrix, and keep it in place of any of that name. It then follows the documents."""
        plan = self._plan(
            questions, template, regulation, Filters(several(documents), folder, tag, kind, since, as_of)
        )
        build(
            self._graph, self.settings, plan, max_cost, seconds=0
        )  # a plan that is refused replaces nothing
        saved.save(self._graph, name, plan)
        return self.saved_matrix(name, max_cost=max_cost, seconds=seconds)

    @operation(READER, "GET /matrices", command="matrices list", tool=True)
    def matrices(self) -> list[SavedMatrix]:
        """List the saved matrices."""
        return saved.list_saved(self._graph)

    @operation(READER, "GET /matrices/{name}", command="matrices show", tool=True)
    def saved_matrix(self, name: MatrixName, *, max_cost: MaxCost = None, seconds: Seconds = None) -> Matrix:
        """Give a saved matrix, brought up to date."""
        return saved.open_saved(self._graph, self.settings, name, max_cost, seconds)

    @operation(EDITOR, "DELETE /matrices/{name}", command="matrices delete")
    def delete_matrix(self, name: MatrixName) -> None:
        """Delete a saved matrix. What people said of its cells stays."""
        saved.delete_saved(self._graph, name)

    @operation(EDITOR, "POST /matrices/{name}/reviews", command="matrices review")
    def review_cell(
        self,
        name: MatrixName,
        document: Document,
        question: Annotated[str, Argument("The column's question or name.", most=LONGEST_QUESTION)],
        *,
        answer: Annotated[
            str | None, Argument("The right answer, or “Not found”.", most=LONGEST_QUESTION)
        ] = None,
        undo: Annotated[bool, Argument("Take back what was said of the cell.")] = False,
    ) -> Cell:
        """Confirm a cell or, with an answer, correct it. That holds wherever the question is asked."""
        id = find_one(self._graph, str(document)).id
        cell = self.saved_matrix(name, seconds=0).cell(id, question)
        if undo:
            reviews.take_back(self._graph, cell)
        else:
            reviews.decide(self._graph, cell, answer)
        saved.refresh_saved(self._graph, self.settings, seconds=0)
        return self.saved_matrix(name, seconds=0).cell(id, question)

    def export_matrix(self, matrix: Matrix, format: str = "xlsx") -> bytes:
        """Write a matrix as `xlsx`, `csv` or `html`."""
        return exported(matrix, format)

    def _plan(
        self, questions: Sequence[str], template: str | None, regulation: str | Path | None, filters: Filters
    ) -> Plan:
        """A member may name no file on the server."""
        usual = load_template("requirements") if regulation else Template()
        chosen = load_template(template, may_be_a_file=self._is_operator) if template else usual
        return Plan(
            with_questions(chosen, several(questions)), filters, str(regulation) if regulation else None
        )
