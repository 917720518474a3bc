"""The route that sends an answer while it is being written."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from fastapi.responses import StreamingResponse

from ...core.errors import EvigraphError
from ..methods.questions import Questions
from ..workspace import with_ids
from .errors import ERRORS
from .guard import READER, CallersWorkspace, guarded_router
from .replies import Answer
from .routes import arguments_of, body_of

router = guarded_router("questions")


class Question(body_of(Questions.ask)):
    """As for `/ask`."""


class JsonLines(StreamingResponse):
    media_type = "application/jsonl"


@router.post("/ask/stream", openapi_extra=READER, response_class=JsonLines)
def ask_streamed(workspace: CallersWorkspace, question: Question) -> JsonLines:
    """Stream an answer: a line `{"sentence"}` for each that has been verified, then `{"answer"}`."""
    ready: SimpleQueue[str | None] = SimpleQueue()
    thread = ThreadPoolExecutor(1)
    asked = thread.submit(
        workspace.ask, on_sentence=ready.put, **arguments_of(Questions.ask, workspace, dict(question))
    )
    asked.add_done_callback(lambda _: ready.put(None))
    thread.shutdown(wait=False)
    first = ready.get()
    if first is None:
        asked.result()  # nothing has been sent, so an error can still have its status

    def lines(sentence: str | None) -> Iterator[str]:
        while sentence is not None:
            yield json.dumps({"sentence": sentence}) + "\n"
            sentence = ready.get()
        try:
            last = {"answer": Answer(**with_ids(asked.result(), workspace)).model_dump(mode="json")}
        except EvigraphError:
            last = {"error": dict(zip(("code", "message"), ERRORS[503], strict=True))}
        yield json.dumps(last) + "\n"

    return JsonLines(lines(first))
