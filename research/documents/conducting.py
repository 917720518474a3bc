"""From a brief and its sources to a saved report."""

import json
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from importlib import metadata

from ...core.errors import UsageError
from ...core.ids import make_id
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.tasks import run_on_graph
from ...graph.workspaces import researches
from ...ingest.runs import running
from ...providers.llm.access import may_write
from ...providers.llm.client import Client
from ...providers.llm.ledger import Ledger
from ..answers.ask import NOT_AGREED
from ..saved import archive
from ..saved.archive import REPORT, Research
from .brief import Brief
from .citing import renumbered
from .corpus import Corpus
from .outline import citations_in_order
from .phases import Models, Phases
from .report import ResearchReport
from .sources import Sources, settled

LONGEST_INSTRUCTION = 5000


def checked(brief: Brief) -> Brief:
    instruction = " ".join(brief.instruction.encode(errors="replace").decode().split())
    if not 0 < len(instruction) <= LONGEST_INSTRUCTION:
        raise UsageError(f"An instruction has 1 to {LONGEST_INSTRUCTION:,} characters.")
    return replace(brief, instruction=instruction)


def conduct(
    graph: Graph,
    settings: Settings,
    brief: Brief,
    sources: Sources,
    queued: str | None = None,
    member: str | None = None,
) -> Research:
    """Run a research, or give the saved one. `queued` is the id of a record that waits for it."""
    brief, id = checked(brief), queued or secrets.token_hex(16)
    with running(graph, settings) as graph, settled(graph, settings, sources, brief.instruction) as found:
        documents, notes = found
        digest = _digest(graph, settings, brief, documents, notes)
        earlier, report = archive.whole_report(graph, settings, digest)
        is_whole = True
        if report is None:
            work = partial(_new_report, brief, documents, notes, sources.options.max_cost, id, member)
            report, is_whole = run_on_graph(graph, settings, work, documents if may_write(settings) else ())
        if earlier and not queued:
            id = earlier
        elif not queued:
            researches.create(graph, id, brief.instruction, scope=brief.scope.value, member=member)
        archive.keep(graph, settings, id, report, digest if is_whole else None)
    return replace(archive.read_research(graph, settings, id), is_cached=bool(earlier))


def _new_report(
    brief: Brief,
    documents: list[str],
    notes: list[str],
    max_cost: float | None,
    id: str,
    member: str | None,
    graph: Graph,
    settings: Settings,
) -> tuple[ResearchReport, bool]:
    """Write the report, and say whether the models did all their part."""
    corpus = Corpus(graph, settings, brief, documents)
    if corpus.settings.uses_gemini and not may_write(corpus.settings):
        notes = [*notes, NOT_AGREED.replace("local answer", "local report")]
    if corpus.copies:
        notes = [*notes, f"Left out as copies of other sources: {', '.join(corpus.copies)}."]
    ledger = Ledger(settings.home, settings.workspace, id, member)
    with _models(corpus.settings, max_cost, ledger) as models:
        phases = Phases(corpus, models, notes)
        draft = phases.run()
    ordered = renumbered(REPORT.dump_python(draft), citations_in_order(draft))
    return REPORT.validate_python(ordered), phases.is_whole


@contextmanager
def _models(settings: Settings, max_cost: float | None, ledger: Ledger) -> Iterator[Models | None]:
    if not may_write(settings):
        yield None
        return
    with ExitStack() as running:
        fast = running.enter_context(Client(settings, max_cost, ledger=ledger))
        yield Models(fast, running.enter_context(fast.with_model(settings.gemini_research_model)))


def _digest(graph: Graph, settings: Settings, brief: Brief, documents: list[str], notes: list[str]) -> str:
    models = [settings.gemini_model, settings.gemini_research_model] if may_write(settings) else []
    state = graph.read("research/state", ids=documents)
    return make_id(json.dumps([vars(brief), models, state, notes, metadata.version("evigraph")]))
