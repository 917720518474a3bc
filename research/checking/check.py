"""From a claim to a verdict with quotes."""

from ...core.errors import ProviderError, UsageError
from ...core.settings import Settings
from ...core.text import words
from ...graph.crossref.judgement import LONGEST_COINCIDENCE
from ...graph.database import Graph
from ...graph.documents.catalogue import Filters
from ...providers.gemini.client import is_allowed
from ..retrieval.search import open_index
from .guards import differs_by_a_name
from .quoting import evidence_at
from .referral import opinions_of_gemini
from .results import CheckedClaim, Stance, Verdict, Witness
from .sources import Line, Source, sources_on
from .weighing import Opinion, weigh

LONGEST_CLAIM = 2000
# A source with this much less of the claim's words than the best one is speaking of something else.
FAR_BEHIND = 0.2
LEAST_SHARE_OF_A_FURTHER_LINE = 0.5

Heard = list[tuple[Source, Opinion]]


def check(graph: Graph, settings: Settings, claim: str, filters: Filters) -> CheckedClaim:
    if not words(claim):
        raise UsageError("The claim is empty.")
    if len(claim) > LONGEST_CLAIM:
        raise UsageError(f"The claim has {len(claim):,} characters, and the limit is {LONGEST_CLAIM:,}.")
    text = " ".join(claim.encode(errors="replace").decode().split())
    index = open_index(graph, settings, filters)
    sources = sources_on(index, text)
    warnings: tuple[str, ...] = ()
    if sources and is_allowed(settings):
        try:
            heard = list(zip(sources, opinions_of_gemini(index, text, sources), strict=True))
            return CheckedClaim(claim, *_verdict(heard), "gemini")
        except ProviderError as error:
            warnings = (f"This is the local verdict. {error}",)
    heard = [(source, weigh(source.comparison, settings)) for source in _to_the_point(sources)]
    method = "code+nli" if any(opinion.used_model for _, opinion in heard) else "code"
    return CheckedClaim(claim, *_verdict(heard), method, warnings)


def _to_the_point(sources: list[Source]) -> list[Source]:
    """One that has another name in the claim's place is not behind: that is what it differs on."""
    least = max((source.share for source in sources), default=0) - FAR_BEHIND
    return [source for source in sources if source.share > least or differs_by_a_name(source.comparison)]


def _verdict(heard: Heard) -> tuple[Verdict, list[Witness]]:
    speaking = sorted((each for each in heard if each[1].stance), key=lambda each: -each[1].confidence)
    documents = {source.lines[0].passage.document for source, _ in speaking}
    witnesses: list[Witness] = []
    seen: set[object] = set()
    for source, opinion in speaking:
        best = source.lines[0]
        is_replaced = bool(documents & set(best.passage.superseded_by))
        fingerprint = (_fingerprint(best), opinion.stance)
        counts = not is_replaced and fingerprint not in seen
        seen |= {fingerprint} if counts else set()
        witnesses += [_witness(line, opinion, counts) for line in _needed(source)]
    witnesses.sort(key=lambda witness: (not witness.counts, witness.stance))
    # Two documents may each say that they replace the other.
    stances = {each.stance for each in witnesses if each.counts} or {each.stance for each in witnesses}
    return verdict_of(stances), witnesses


def verdict_of(stances: set[Stance]) -> Verdict:
    if len(stances) != 1:
        return "mixed" if stances else "unknown"
    return "agrees" if Stance.AGREES in stances else "contradicts"


def _fingerprint(line: Line) -> tuple[str, ...]:
    """Equal for copies. Two writers may put a fact in the same few words, but not a whole passage."""
    written = words(line.quote)
    return tuple(written if len(written) > LONGEST_COINCIDENCE else words(line.passage.text))


def _needed(source: Source) -> list[Line]:
    """The best line, and any other that gives a value of the claim, or much of its words."""
    best, *others = source.lines
    pair = source.comparison
    values = {pair.sentence_with(match.stated) for match in pair.matches if match.stated}
    more = [line for line in others if line.text in values or _adds_words(line, source)]
    return list({(line.passage.id, line.start): line for line in (best, *more)}.values())


def _adds_words(line: Line, source: Source) -> bool:
    pair = source.comparison
    if differs_by_a_name(pair):
        return False  # what else is said of that name is no evidence
    is_on_the_matter = pair.coverage(line.text) >= LEAST_SHARE_OF_A_FURTHER_LINE
    return is_on_the_matter and pair.coverage(f"{pair.excerpt.best} {line.text}") > source.share


def _witness(line: Line, opinion: Opinion, counts: bool) -> Witness:
    passage = line.passage
    return Witness(
        **vars(evidence_at(passage, line.start, line.end)),
        stance=Stance(opinion.stance),
        confidence=opinion.confidence,
        explanation=opinion.explanation,
        superseded_by=passage.superseded_by,
        counts=counts,
    )
