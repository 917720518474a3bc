"""Has Gemini settle review cases. Its decisions rank below people's, and can be undone as theirs can."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from pydantic import Field

from ...core.batches import batched
from ...core.errors import ConsentError, UsageError
from ...core.settings import Settings
from ...core.text import shortened
from ...providers.cache import ModelCache, Owner
from ...providers.llm.access import is_allowed
from ...providers.llm.client import Client
from ...providers.llm.structured import Batch, Item
from ..database import Graph, Transaction
from .decisions import record
from .review import ReviewCase, ReviewedEntity
from .subjects import subject_of

CASES_A_CALL = 20
LEAST_CONFIDENCE = 0.8
LONGEST_REASON = 300
MOST_ALIASES_SHOWN = 10

Outcome = Literal["merge", "split", "open"]


class Opinion(Item):
    # The model writes in this order, and so reasons before it decides.
    reason: str
    verdict: Literal["SAME", "DIFFERENT", "UNSURE"]
    confidence: float = Field(ge=0, le=1)


@dataclass(frozen=True)
class Settlement:
    """What became of a case. The reason is Gemini's own, and is not checked."""

    name: str
    other_name: str
    outcome: Outcome
    reason: str
    decision_id: str | None = None


def _require_gemini(settings: Settings) -> None:
    if not settings.uses_gemini:
        raise UsageError("Settling needs Gemini. Set GEMINI_API_KEY, and choose no other extractor.")
    if not is_allowed(settings):
        notice = "Names and sentences would go to Google, and nobody has agreed to that for this workspace."
        raise ConsentError(notice, "`evigraph ingest --yes` agrees.")


def settle(
    graph: Graph, settings: Settings, cases: list[ReviewCase], max_cost: float | None
) -> list[Settlement]:
    _require_gemini(settings)
    with Client(settings, max_cost) as client:
        opinions = _opinions(client, cases)
    outcomes: list[Outcome] = [_outcome(opinion) for opinion in opinions]
    merging = [case for case, outcome in zip(cases, outcomes, strict=True) if outcome == "merge"]
    claims = Counter(side.id for case in merging for side in (case.entity, case.other))
    for position, case in enumerate(cases):
        # "J. Smith" must not become a bridge between John and Jane.
        if outcomes[position] == "merge" and max(claims[case.entity.id], claims[case.other.id]) > 1:
            outcomes[position] = "open"
    ids = graph.writing(partial(_record, cases=cases, outcomes=outcomes))
    reasons = [each if isinstance(each, str) else shortened(each.reason, LONGEST_REASON) for each in opinions]
    return [
        Settlement(case.entity.name, case.other.name, outcome, reason, id)
        for case, outcome, reason, id in zip(cases, outcomes, reasons, ids, strict=True)
    ]


def _outcome(opinion: Opinion | str) -> Outcome:
    if isinstance(opinion, str) or opinion.verdict == "UNSURE" or opinion.confidence < LEAST_CONFIDENCE:
        return "open"
    return "merge" if opinion.verdict == "SAME" else "split"


def _record(transaction: Transaction, cases: list[ReviewCase], outcomes: list[Outcome]) -> list[str | None]:
    # The first decision may change the entities of the others.
    ends = [[subject_of(transaction, side.id) for side in (case.entity, case.other)] for case in cases]
    return [
        None if outcome == "open" else record(transaction, outcome, subject, other, "model")
        for (subject, other), outcome in zip(ends, outcomes, strict=True)
    ]


def _opinions(client: Client, cases: list[ReviewCase]) -> list[Opinion | str]:
    """Get Gemini's opinion on each case, or why there is none. Each is cached by its case alone."""
    settings = client.settings
    keys = [_batch([case]).request([1]).cache_key(settings.gemini_model) for case in cases]
    cached = ModelCache(settings.home).get(keys)
    found: dict[str, Opinion | str] = {key: Opinion.model_validate_json(each) for key, each in cached.items()}
    missing = [(key, case) for key, case in zip(keys, cases, strict=True) if key not in found]
    calls = batched(missing, CASES_A_CALL)
    for more in client.side_by_side(partial(_ask, client), calls):
        found |= more
    return [found[key] for key in keys]


def _ask(client: Client, keyed: list[tuple[str, ReviewCase]]) -> dict[str, Opinion | str]:
    batch = _batch([case for _, case in keyed])
    found = {keyed[number - 1][0]: result for number, result in batch.results(client, list(batch.items))}
    # Aliases and employers come from any document.
    owners = [Owner.every(client.settings.workspace)]
    ModelCache(client.settings.home).put_jointly(
        (key, each.model_dump_json().encode(), owners)
        for key, each in found.items()
        if isinstance(each, Opinion)
    )
    return found


def _batch(cases: list[ReviewCase]) -> Batch[Opinion]:
    items = [{"first": _shown(case.entity), "second": _shown(case.other)} for case in cases]
    return Batch("resolve", Opinion, {}, dict(enumerate(items, start=1)))


def _shown(entity: ReviewedEntity) -> dict[str, Any]:
    return {
        "name": entity.name,
        "type": entity.type,
        "spellings": entity.aliases[:MOST_ALIASES_SHOWN],
        "employers": entity.employers[:MOST_ALIASES_SHOWN],
        "quotes": [each.quote for each in entity.evidence],
    }
