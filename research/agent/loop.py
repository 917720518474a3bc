"""The model calls tools until it can answer. Code then keeps what its cited quotes bear out."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter

from ...core.errors import EvigraphError, ProviderError
from ...core.text import stems
from ...providers.llm.access import may_write
from ...providers.llm.client import Client
from ...providers.llm.failures import CallError
from ...providers.llm.messages import Call, Reply, Request, Turn
from ..answers.ask import ask_locally
from ..answers.prose import in_prose, instead_of_model, method_of
from ..answers.results import NO_ANSWER, Answer
from ..answers.verifying import WrittenAnswer, WrittenSentence, verified_prose
from ..answers.writing import SECONDS_OF_PATIENCE, cached
from ..retrieval.search import checked
from .notebook import Notebook
from .tools import declaration, offered, use_tool
from .tools.context import ToolContext

MOST_STEPS = 10
NEEDS_A_MODEL = (
    "The agent needs Gemini, with your agreement in `evigraph ingest`, or EVIGRAPH_LLM_BASE_URL. "
    "Its tools work without: see `evigraph tools`."
)
NO_STEPS_LEFT = "No steps are left. Answer from what you have."
_REPLY = TypeAdapter(Reply)
# A line may hold several sentences, each ending in its markers.
_SENTENCE_END = re.compile(r"\n+|(?<=\]\.) +|(?<=\]) +(?=[A-Z])")


@dataclass(frozen=True)
class ToolUse:
    tool: str
    arguments: dict[str, Any]
    result: dict[str, Any] | None  # as the model saw it
    error: str | None


@dataclass(frozen=True)
class AgentAnswer(Answer):
    trace: list[ToolUse] = field(default_factory=list)


def ask_agent(context: ToolContext, question: str, on_step: Callable[[ToolUse], None]) -> AgentAnswer:
    run = _Run(context, checked(question), on_step)
    try:
        if not may_write(context.settings):
            raise ProviderError(NEEDS_A_MODEL)
        answer = run.answer()
    except ProviderError as error:
        answer = instead_of_model(ask_locally(context.index, question), error)
    return AgentAnswer(**vars(replace(answer, question=question)), trace=run.trace)


class _Run:
    def __init__(self, context: ToolContext, question: str, on_step: Callable[[ToolUse], None]) -> None:
        self._context, self._question, self._on_step = context, question, on_step
        self._notebook = Notebook(question)
        self.trace: list[ToolUse] = []

    def answer(self) -> Answer:
        reply, index = self._converse(), self._context.index
        if reply.text.strip(" .\n").upper() == "UNKNOWN":
            return Answer(self._question, None, NO_ANSWER, method=method_of(index.settings), confidence=0)
        prose = verified_prose(self._written(reply.text), self._notebook, index.settings)
        return in_prose(index, self._question, prose, list(dict.fromkeys(self._notebook.steps)))

    def _converse(self) -> Reply:
        settings = self._context.settings
        functions = tuple(map(declaration, offered(self._context)))
        request = replace(Request.of("agent", None, {"question": self._question}), functions=functions)
        with Client(settings, model=settings.gemini_answer_model, patience=SECONDS_OF_PATIENCE) as client:
            while (reply := self._reply(client, request)).calls and request.may_call:
                turn = Turn(reply, tuple(map(self._result, reply.calls)))
                request = replace(
                    request, turns=(*request.turns, turn), may_call=len(self.trace) < MOST_STEPS
                )
        return reply

    def _reply(self, client: Client, request: Request) -> Reply:
        def generate() -> bytes:
            reply = client.generate(request)
            if reply.problem:
                raise CallError(reply.problem)
            return _REPLY.dump_json(reply)

        return _REPLY.validate_json(cached(self._context.index, request, list(self._notebook.ids), generate))

    def _result(self, call: Call) -> dict[str, Any]:
        if len(self.trace) >= MOST_STEPS:
            return {"error": NO_STEPS_LEFT}
        try:
            result = self._notebook.show(use_tool(self._context, call.name, call.arguments))
            use = ToolUse(call.name, call.arguments, result, None)
        except EvigraphError as error:
            use = ToolUse(call.name, call.arguments, None, str(error))
        self.trace.append(use)
        self._on_step(use)
        shown = use.result or {"error": use.error}
        return shown | {"note": NO_STEPS_LEFT} if len(self.trace) == MOST_STEPS else shown

    def _written(self, text: str) -> WrittenAnswer:
        lines = [line for part in _SENTENCE_END.split(text.replace("**", "")) if (line := part.strip())]
        short = lines.pop(0) if len(lines) > 1 and "[" not in lines[0] else None
        sentences = [WrittenSentence(text=line, cites=self._unmarked_sources(line)) for line in lines]
        return WrittenAnswer(sentences=sentences, short_answer=short)

    def _unmarked_sources(self, sentence: str) -> list[int]:
        """Small models forget their markers. The nearest quote stands in, and is checked as any is."""
        if "[" in sentence or not self._notebook.ids:
            return []
        nearest = max(self._notebook.ids, key=lambda quote: len(stems(quote.quote) & stems(sentence)))
        return [self._notebook.ids[nearest]]
