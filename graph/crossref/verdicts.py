"""Gemini's verdicts on pairs of findings. Each is cached by the pair's content, whatever shared its call."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from pydantic import Field

from ...core.settings import Settings
from ...core.text import shortened
from ...extraction.grounding import Sources
from ...providers.cache import ModelCache, Owner
from ...providers.gemini.client import Gemini
from ...providers.gemini.structured import Batch, Item
from .claims import Claim, Link
from .judgement import Pair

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


@dataclass
class Verdicts:
    links: dict[Ends, Link | None] = field(default_factory=dict)  # a pair without a verdict is absent
    failures: list[str] = field(default_factory=list)


def ends_of(pair: Pair) -> Ends:
    return pair[0].id, pair[1].id


def verdicts_on(pairs: list[Pair], settings: Settings, gemini: Gemini | None) -> Verdicts:
    """Without `gemini`, only those that are cached."""
    alike: dict[str, list[Pair]] = {}
    for pair in pairs:
        alike.setdefault(_batch([pair]).request([1]).cache_key(settings.gemini_model), []).append(pair)
    cached = ModelCache(settings.home).get(alike)
    found: dict[str, Verdict | str] = {key: Verdict.model_validate_json(each) for key, each in cached.items()}
    _keep(settings, alike, found)
    if gemini:
        missing = [key for key in alike if key not in found]
        calls = [missing[start : start + PAIRS_A_CALL] for start in range(0, len(missing), PAIRS_A_CALL)]
        for more in gemini.side_by_side(partial(_ask, gemini, alike), calls):
            found |= more
    verdicts = Verdicts()
    for key, verdict in found.items():
        if isinstance(verdict, str):
            verdicts.failures.append(verdict)
        else:
            verdicts.links |= {ends_of(pair): _link(pair, verdict) for pair in alike[key]}
    return verdicts


def _ask(gemini: Gemini, alike: dict[str, list[Pair]], keys: list[str]) -> dict[str, Verdict | str]:
    batch = _batch([alike[key][0] for key in keys])
    found: dict[str, Verdict | str] = {}
    for number, result in batch.results(gemini, list(batch.items)):
        key = keys[number - 1]
        found[key] = result if isinstance(result, str) else _checked(result, alike[key][0])
    _keep(gemini.settings, alike, found)
    return found


def _checked(verdict: Verdict, pair: Pair) -> Verdict:
    """A reason with a name or figure from elsewhere, such as another pair, gives way to the claims."""
    reason = verdict.reason
    sources = Sources(str(value) for claim in pair for value in _shown(claim).values())
    if not (reason.strip() and sources.support(reason)):
        reason = " / ".join(f"“{shortened(claim.text, LONGEST_EXPLANATION // 2 - 4)}”" for claim in pair)
    return verdict.model_copy(
        update={"number": 1, "reason": shortened(reason, LONGEST_EXPLANATION).rstrip(".")}
    )


def _keep(settings: Settings, alike: dict[str, list[Pair]], found: dict[str, Verdict | str]) -> None:
    ModelCache(settings.home).put_jointly(
        (key, verdict.model_dump_json().encode(), [_owner(settings, claim) for claim in pair])
        for key, verdict in found.items()
        if not isinstance(verdict, str)
        for pair in alike[key]
    )


def _owner(settings: Settings, claim: Claim) -> Owner:
    return Owner(settings.workspace, claim.document, claim.sha256)


def _batch(pairs: list[Pair]) -> Batch[Verdict]:
    items = [{"later": _shown(later), "earlier": _shown(earlier)} for later, earlier in pairs]
    return Batch("judge", Verdict, {}, dict(enumerate(items, start=1)))


def _shown(claim: Claim) -> dict[str, Any]:
    fields = {
        "claim": claim.text,
        "quote": claim.quote if claim.quote != claim.text else None,
        "subject": claim.subject,
        "tier": claim.tier,
        "source": shortened(claim.title, 120),
        "section": claim.section and shortened(claim.section, 120),
        "kind": claim.kind,
        "date": claim.date and f"{claim.date.day} {claim.date:%B %Y}",
    }
    return {name: value for name, value in fields.items() if value}


def _link(pair: Pair, verdict: Verdict) -> Link | None:
    least = LEAST_CONFIDENCE.get(verdict.verdict, LEAST_CONFIDENCE_OTHERWISE)
    if verdict.verdict == "UNRELATED" or verdict.confidence < least:
        return None
    later, earlier = ends_of(pair)
    return Link(later, verdict.verdict, earlier, round(verdict.confidence, 2), verdict.reason, "gemini")
