"""A language model's verdicts on pairs of findings.

Each is cached by the pair's content, whatever shared its call.
"""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal

from pydantic import Field

from ...core.batches import batched
from ...core.documents import was_sent_to_gemini
from ...core.settings import Settings
from ...core.text import shortened
from ...extraction.claims.vetting import Grounds
from ...providers.cache import ModelCache, Owner
from ...providers.llm.access import may_write
from ...providers.llm.client import Client
from ...providers.llm.structured import Batch, Item
from .findings import Link, Pair, StatedFinding

PAIRS_A_CALL = 20
# A false conflict costs more trust than a missed one.
LEAST_CONFIDENCE = {"CONTRADICTS": 0.7}
LEAST_CONFIDENCE_OTHERWISE = 0.5
LONGEST_EXPLANATION = 400

Ends = tuple[str, str]


class Verdict(Item):
    # The model writes in this order, and so reasons before it decides.
    reason: str
    verdict: Literal["AGREES", "CONTRADICTS", "EXTENDS", "QUALIFIES", "UNRELATED"]
    confidence: float = Field(ge=0, le=1)


def ends_of(pair: Pair) -> Ends:
    return pair[0].id, pair[1].id


@dataclass
class ModelJudge:
    """The model's part in one run. Without `client`, only the verdicts that are cached can be had."""

    settings: Settings
    client: Client | None
    asked: int = 0
    unjudged: list[str] = field(default_factory=list)  # why, for each pair

    @cached_property
    def is_wanted(self) -> bool:
        return may_write(self.settings)

    @property
    def can_ask(self) -> bool:
        return self.client is not None and not self.client.stopped_by

    def may_send(self, pair: Pair) -> bool:
        """What was read on this machine alone does not go to Google.

        The operator's own endpoint may see anything.
        """
        return bool(self.settings.llm_base_url) or all(
            was_sent_to_gemini(each.document.extractor) for each in pair
        )

    def verdicts_on(self, pairs: list[Pair], are_versions: bool = False) -> dict[Ends, Link | None]:
        """Get the model's link for each pair: None if it is unrelated, and absent if there is no verdict."""
        alike: dict[str, list[Pair]] = {}
        for pair in pairs:
            alike.setdefault(
                _batch([pair], are_versions).request([1]).cache_key(self.settings.gemini_model), []
            ).append(pair)
        cached = ModelCache(self.settings.home).get(alike) if alike else {}
        found: dict[str, Verdict | str] = {
            key: Verdict.model_validate_json(each) for key, each in cached.items()
        }
        _keep(self.settings, alike, found)
        found |= self._ask([key for key in alike if key not in found], alike, are_versions)
        self.unjudged += [each for each in found.values() if isinstance(each, str)]
        verdicts = {key: each for key, each in found.items() if not isinstance(each, str)}
        method = "endpoint" if self.settings.llm_base_url else "gemini"
        return {
            ends_of(pair): _link(pair, verdict, method)
            for key, verdict in verdicts.items()
            for pair in alike[key]
        }

    def _ask(
        self, keys: list[str], alike: dict[str, list[Pair]], are_versions: bool
    ) -> dict[str, Verdict | str]:
        if not (self.client and keys):
            return {}
        allowed = keys[: max(0, self.settings.judged_pairs - self.asked)]
        self.asked += len(allowed)
        found: dict[str, Verdict | str] = dict.fromkeys(
            keys, "One run asks about EVIGRAPH_JUDGED_PAIRS pairs at most."
        )
        calls = batched(allowed, PAIRS_A_CALL)
        for more in self.client.side_by_side(partial(_ask, self.client, alike, are_versions), calls):
            found |= more
        return found


def _ask(
    client: Client, alike: dict[str, list[Pair]], are_versions: bool, keys: list[str]
) -> dict[str, Verdict | str]:
    batch = _batch([alike[key][0] for key in keys], are_versions)
    found: dict[str, Verdict | str] = {}
    for number, result in batch.results(client, list(batch.items)):
        key = keys[number - 1]
        found[key] = result if isinstance(result, str) else _checked(result, alike[key][0])
    _keep(client.settings, alike, found)
    return found


def _checked(verdict: Verdict, pair: Pair) -> Verdict:
    """Replace a verdict's reason by the two claims, if it has a name or figure that they lack."""
    reason = verdict.reason
    sources = Grounds(str(value) for finding in pair for value in _shown(finding).values())
    if not reason.strip() or not sources.has_only_its_names(reason):
        reason = " / ".join(f"“{shortened(finding.text, LONGEST_EXPLANATION // 2 - 4)}”" for finding in pair)
    return verdict.model_copy(
        update={"number": 1, "reason": shortened(reason, LONGEST_EXPLANATION).rstrip(".")}
    )


def _keep(settings: Settings, alike: dict[str, list[Pair]], found: dict[str, Verdict | str]) -> None:
    if not found:
        return
    ModelCache(settings.home).put_jointly(
        (key, verdict.model_dump_json().encode(), [_owner(settings, finding) for finding in pair])
        for key, verdict in found.items()
        if not isinstance(verdict, str)
        for pair in alike[key]
    )


def _owner(settings: Settings, finding: StatedFinding) -> Owner:
    return Owner(settings.workspace, finding.document.id, finding.document.sha256)


def _batch(pairs: list[Pair], are_versions: bool) -> Batch[Verdict]:
    items = [{"later": _shown(later), "earlier": _shown(earlier)} for later, earlier in pairs]
    return Batch(
        "judge", Verdict, {"are_versions": True} if are_versions else {}, dict(enumerate(items, start=1))
    )


def _shown(finding: StatedFinding) -> dict[str, Any]:
    fields = {
        "claim": finding.text,
        "quote": finding.quote if finding.quote != finding.text else None,
        "subject": finding.subject,
        "tier": finding.tier,
        "source": shortened(finding.document.title, 120),
        "section": finding.section and shortened(finding.section, 120),
        "kind": finding.kind,
        "date": finding.date and f"{finding.date.day} {finding.date:%B %Y}",
    }
    return {name: value for name, value in fields.items() if value}


def _link(pair: Pair, verdict: Verdict, method: str) -> Link | None:
    least = LEAST_CONFIDENCE.get(verdict.verdict, LEAST_CONFIDENCE_OTHERWISE)
    if verdict.verdict == "UNRELATED" or verdict.confidence < least:
        return None
    later, earlier = ends_of(pair)
    return Link(later, verdict.verdict, earlier, round(verdict.confidence, 2), verdict.reason, method)
