"""Answers, passages and the check of a claim, under one search box."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel, Field

from ....core.extraction import Kind
from ....core.text import shortened
from ....graph.documents.choices import choices
from ....graph.documents.listing import require_stored
from ....graph.exploration.named import named_in_passages
from ....research.answers.conversation import Turn
from ....research.retrieval.results import Mode
from ....research.retrieval.search import LONGEST_QUERY
from ...rest.guard import READER, CallersWorkspace
from ...rest.parameters import Words
from ..charts import bar_charts
from ..examples import example_questions
from ..guard import is_from_elsewhere, page_router
from ..marking import mark_terms
from ..parameters import MaybeDate, MaybeId, MaybeKind, MaybeWords
from ..paths import chains_of
from ..rendering import render
from ..wording import heading_and_lines

router = page_router()
HITS = 10
MOST_HITS = 50
ENTITIES_A_HIT = 10
TURNS_KEPT = 3
LONGEST_KEPT = 200


class Asked(BaseModel):
    q: str = Field(default="", max_length=LONGEST_QUERY)
    document: MaybeId = None
    tag: MaybeWords = None
    kind: MaybeKind = None
    since: MaybeDate = None
    as_of: MaybeDate = None
    # The conversation so far travels in the address, so that Back and a bookmark work, and nothing is stored.
    asked_before: list[Words] = Field(default=[], max_length=TURNS_KEPT)
    answered: list[str] = Field(default=[], max_length=TURNS_KEPT)
    mode: Mode = Mode.GRAPH
    k: int = Field(default=HITS, ge=1, le=MOST_HITS)


class Asking:
    def __init__(
        self, request: Request, workspace: CallersWorkspace, asked: Annotated[Asked, Query()]
    ) -> None:
        self._request, self.workspace, self.asked = request, workspace, asked
        # An answer may cost money, so another site's link only fills in the box.
        self.text = "" if is_from_elsewhere(request) else asked.q.strip()

    def filters(self) -> dict[str, Any]:
        asked = self.asked
        documents = [require_stored(self.workspace.graph, asked.document)] if asked.document else []
        return {
            "documents": documents,
            "tag": asked.tag,
            "kind": asked.kind,
            "since": asked.since,
            "as_of": asked.as_of,
        }

    def page(self, template: str, **found: Any) -> Response:
        return render(
            self._request,
            template,
            asked=self.asked,
            narrowing=self.asked.model_dump(
                include={"document", "tag", "kind", "since", "as_of"}, exclude_none=True
            ),
            choices=choices(self.workspace.graph, [self.asked.document]),
            kinds=list(Kind),
            longest=LONGEST_QUERY,
            **found,
        )


Question = Annotated[Asking, Depends()]


@router.get("/ask", openapi_extra=READER)
def ask(question: Question) -> Response:
    workspace = question.workspace
    if not question.text:
        return question.page("ask/answer.html", answer=None, suggestions=example_questions(workspace))
    history = [
        Turn(*turn) for turn in zip(question.asked.asked_before, question.asked.answered, strict=False)
    ]
    answer = workspace.ask(question.text, history=history, **question.filters())
    latest = Turn(shortened(question.text, LONGEST_KEPT), shortened(answer.answer or "", LONGEST_KEPT))
    heading, lines = heading_and_lines(answer.answer or "", answer.text)
    return question.page(
        "ask/answer.html",
        answer=answer,
        history=history,
        turns=[*history, latest][-TURNS_KEPT:],
        heading=heading,
        lines=lines,
        charts=bar_charts(answer.path),
        chains=chains_of([step for step in answer.path if step.value is None]),
    )


@router.get("/ask/passages", openapi_extra=READER)
def search(question: Question) -> Response:
    workspace, asked, text = question.workspace, question.asked, question.text
    hits = workspace.search(text, asked.k, mode=asked.mode, **question.filters()) if text else None
    return question.page(
        "ask/passages.html",
        hits=hits,
        entities=named_in_passages(workspace.graph, [hit.passage for hit in hits or []], ENTITIES_A_HIT),
        marked=lambda passage: mark_terms(passage, text),
        modes=list(Mode),
        more=MOST_HITS if len(hits or []) == asked.k < MOST_HITS else None,
    )


@router.get("/ask/check", openapi_extra=READER)
def check(question: Question) -> Response:
    checked = question.workspace.check(question.text, **question.filters()) if question.text else None
    return question.page("ask/check.html", checked=checked)
