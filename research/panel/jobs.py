"""A panel's jobs: one call for each model, and then the synthesis.

Any process of the home may run one, and may do so twice. A job that is done, or that a living process is
doing, is left alone.
"""

import datetime
import logging
from contextlib import suppress
from dataclasses import replace

from ...core.errors import DatabaseError, EvigraphError, NotFoundError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.workspaces import researches
from ...providers.llm.failures import CallError
from ...providers.llm.messages import Reply
from ..saved.files import claimed, lock_of
from . import store
from .asking import contexts_of, prompt_for, vendors_for
from .record import ModelResult, Panel
from .synthesis import synthesise

logger = logging.getLogger(__name__)
SYNTHESIS = "synthesis"
CALLING = ("pending", "processing", "retrying")
# A job that itself brings its process down must not do so, and be paid for, for ever.
MOST_ATTEMPTS = 3
CUT_OFF = f"It was cut off {MOST_ATTEMPTS} times."


def due_jobs(graph: Graph, settings: Settings, id: str) -> list[str]:
    """The providers that have yet to reply, or SYNTHESIS. None once it has ended, or waits for its owner."""
    with suppress(NotFoundError), lock_of(settings, id):
        state = researches.read(graph, id).state
        panel = store.read(settings, id)
        if state in CALLING:
            return [each.provider for each in panel.results if each.is_open] or _after_calls(graph, id, panel)
        return [SYNTHESIS] if state == "synthesizing" else []
    return []


def run_job(graph: Graph, settings: Settings, id: str, job: str) -> list[str]:
    """Run one of `due_jobs`, and give those that are due now: the synthesis, after the last call."""
    if job == SYNTHESIS:
        run_synthesis(graph, settings, id)
        return []
    run_call(graph, settings, id, job)
    return [each for each in due_jobs(graph, settings, id) if each == SYNTHESIS]


def run_call(graph: Graph, settings: Settings, id: str, provider: str) -> None:
    """Ask one provider, and store its result. If Neo4j is down this raises, and the call stays due."""
    with suppress(NotFoundError), claimed(settings, id, provider) as is_ours:
        if not (is_ours and (panel := _begun(graph, settings, id, provider))):
            return
        try:
            outcome = _asked(graph, settings, id, panel, provider)
        except (DatabaseError, NotFoundError):
            raise
        except Exception as error:
            outcome = error
        with store.editing(settings, id) as panel:
            _finish(_result(panel, provider), outcome, id)


def run_synthesis(graph: Graph, settings: Settings, id: str) -> None:
    with suppress(NotFoundError), claimed(settings, id, SYNTHESIS) as is_ours:
        if not is_ours or researches.read(graph, id).state != "synthesizing":
            return
        with store.editing(settings, id) as panel:
            panel.synthesis_attempts += 1
        try:
            if panel.synthesis_attempts > MOST_ATTEMPTS:
                raise EvigraphError(CUT_OFF)
            synthesise(graph, settings, id)
        except (DatabaseError, NotFoundError):
            raise
        except Exception as error:
            with store.editing(settings, id) as panel:
                panel.failed_steps[SYNTHESIS] = f"{panel.synthesis_model}: {_explained(id, error)}"
            researches.fail(graph, id, "The synthesis failed. The models' results are kept: retry it.")
        else:
            researches.move(graph, id, "completed")


def _after_calls(graph: Graph, id: str, panel: Panel) -> list[str]:
    if len(panel.completed) == len(panel.results):
        researches.move(graph, id, "synthesizing")
        return [SYNTHESIS]
    if panel.completed:
        researches.move(graph, id, "awaiting_confirmation")
    else:
        researches.fail(graph, id, "Every model failed.")
    return []


def _begun(graph: Graph, settings: Settings, id: str, provider: str) -> Panel | None:
    with store.editing(settings, id) as panel:
        state, result = researches.read(graph, id).state, panel.result_of(provider)
        if not (state in CALLING and result and result.is_open):
            return None
        result.status, result.attempts = "processing", result.attempts + 1
        result.started = (result.ticket and result.started) or _now()
        if state == "pending":
            researches.move(graph, id, "processing")
        return panel


def _asked(graph: Graph, settings: Settings, id: str, panel: Panel, provider: str) -> Reply:
    def keep(ticket: str) -> None:
        with store.editing(settings, id) as current:
            _result(current, provider).ticket = ticket

    result = _result(panel, provider)
    if result.attempts > MOST_ATTEMPTS and not result.ticket:
        raise EvigraphError(CUT_OFF)
    contexts = [vars(each) for each in contexts_of(graph, panel)]
    prompt = prompt_for("research", {"question": panel.prompt, "contexts": contexts})
    vendors = vendors_for(graph, settings, researches.read(graph, id).member, id)
    return vendors.call(result.asked, replace(prompt, searches=True, ticket=result.ticket, on_ticket=keep))


def _finish(result: ModelResult, outcome: Reply | Exception, id: str) -> None:
    result.finished = _now()
    if isinstance(outcome, Exception):
        result.status, result.error = "failed", _explained(id, outcome)
        if isinstance(outcome, CallError) and outcome.is_free:
            # After an outage, or with a new key, a retry can fetch what the vendor went on to write.
            result.cost = None if result.ticket else 0.0
            result.ticket = result.ticket if outcome.may_pass or outcome.is_of_the_key else None
        return
    usage = outcome.usage
    result.input_tokens, result.output_tokens = usage.input_tokens, usage.output_tokens
    result.searches, result.cost, result.ticket = usage.searches, outcome.cost, None
    if outcome.text and outcome.finish in ("STOP", "MAX_TOKENS"):
        result.status, result.text, result.sources = "completed", outcome.text, outcome.sources
        result.is_cut_off, result.search_suggestions = outcome.is_cut_off, outcome.search_suggestions
    else:
        result.status, result.error = (
            "failed",
            f"It gave no answer, and ended with {outcome.finish}. {outcome.cause}".strip(),
        )


def _result(panel: Panel, provider: str) -> ModelResult:
    return next(each for each in panel.results if each.provider == provider)


def _explained(id: str, error: Exception) -> str:
    """Word an error for members. An unforeseen one is only logged, as it may hold paths or sent text."""
    if isinstance(error, EvigraphError):
        return str(error)
    logger.error("A job of the research %s failed: %s", id, type(error).__name__, exc_info=error)
    return "evigraph could not finish it. Its log has the cause."


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)
