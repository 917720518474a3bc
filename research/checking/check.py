"""From a claim to a verdict with quotes."""

from ...core.errors import ProviderError, UsageError
from ...core.settings import Settings
from ...core.text import words
from ...extraction.claims import judge as judging
from ...extraction.claims.parsing import Claim, content_of, is_in, parse
from ...graph.crossref.judgement import LONGEST_COINCIDENCE
from ...graph.database import Graph
from ...graph.documents.catalogue import Filters
from ...providers.llm.access import may_write
from ..answers.prose import method_of
from ..answers.quotes import conflicts_with, evidence_at, quote_at
from ..retrieval.index import Index
from ..retrieval.search import open_index
from .referral import opinions_of_model
from .results import CheckedClaim, ClaimCitation, Opinion, Stance, Verdict
from .sources import Line, Source, sources_on

LONGEST_CLAIM = 2000
# Where one source bears the claim out, another must be this sure to make the verdict `mixed`.
SURE = 0.75

Heard = list[tuple[Source, Opinion]]


def check(graph: Graph, settings: Settings, claim: str, filters: Filters) -> CheckedClaim:
    if not words(claim):
        raise UsageError("The claim is empty.")
    if len(claim) > LONGEST_CLAIM:
        raise UsageError(f"The claim has {len(claim):,} characters, and the limit is {LONGEST_CLAIM:,}.")
    return check_in(open_index(graph, settings, filters, question=claim), claim)


def check_in(index: Index, text: str) -> CheckedClaim:
    claim, settings = parse(text.encode(errors="replace").decode()), index.settings
    sources = sources_on(index, claim)
    warnings: tuple[str, ...] = ()
    if sources and may_write(settings):
        try:
            heard = list(zip(sources, opinions_of_model(index, claim.text, sources), strict=True))
            return CheckedClaim(
                text, *_verdict(index, claim, heard), method_of(settings), is_out_of_date=_has_lapsed(heard)
            )
        except ProviderError as error:
            warnings = (f"This is the local verdict. {error}",)
    judgements = [judging.judge(source.excerpt, claim, settings) for source in sources]
    heard = _without_doubtful(list(zip(sources, map(Opinion.of, judgements), strict=True)))
    method = "code+nli" if any(each.used_model for each in judgements) else "code"
    return CheckedClaim(text, *_verdict(index, claim, heard), method, warnings, _has_lapsed(heard))


def verdict_of(stances: set[Stance]) -> Verdict:
    if len(stances) != 1:
        return "mixed" if stances else "unknown"
    return "agrees" if Stance.AGREES in stances else "contradicts"


def _without_doubtful(heard: Heard) -> Heard:
    """Drop a doubtful opinion of a current source that differs from a surer one."""
    current = [opinion for source, opinion in heard if opinion.stance and not source.passage.superseded_by]
    surest = max(current, key=lambda opinion: opinion.confidence, default=None)
    return [
        (source, opinion)
        for source, opinion in heard
        if source.passage.superseded_by
        or not surest
        or opinion.stance is surest.stance
        or opinion.confidence >= SURE
    ]


def _has_lapsed(heard: Heard) -> bool:
    """Whether only replaced documents bear the claim out."""
    agreeing = [source for source, opinion in heard if opinion.stance is Stance.AGREES]
    return bool(agreeing) and all(source.passage.superseded_by for source in agreeing)


def _verdict(index: Index, claim: Claim, heard: Heard) -> tuple[Verdict, list[ClaimCitation]]:
    speaking = sorted((each for each in heard if each[1].stance), key=lambda each: -each[1].confidence)
    citations: list[ClaimCitation] = []
    seen: set[object] = set()
    for source, opinion in speaking:
        fingerprint = (_fingerprint(source.lines[0]), opinion.stance)
        counts = not _is_replaced(index, source) and fingerprint not in seen
        seen |= {fingerprint} if counts else set()
        citations += [_citation(line, opinion, counts) for line in _needed(claim, source)]
    if _has_lapsed(heard) and not any(each.counts for each in citations):
        citations += _changes(
            index, claim, [source for source, opinion in speaking if opinion.stance is Stance.AGREES]
        )
    citations.sort(key=lambda citation: (not citation.counts, citation.stance))
    return verdict_of({each.stance for each in citations if each.counts}), citations


def _is_replaced(index: Index, source: Source) -> bool:
    """Whoever narrows the check to an old version wants its word."""
    if index.documents is None or not source.passage.superseded_by:
        return bool(source.passage.superseded_by)
    return bool(
        index.graph.read("checking/successors", id=source.passage.document_id, documents=index.documents)
    )


def _changes(index: Index, claim: Claim, old: list[Source]) -> list[ClaimCitation]:
    """What the current version has in the place of the sentences that bore the claim out."""
    quotes = [quote_at(line.passage, line.start, line.end) for source in old for line in source.lines[:1]]
    changes = [each for each in conflicts_with(index, quotes, claim.text) if not each.other.superseded_by]
    return [
        _citation(
            Line(passage, each.other.start, each.other.end, ""),
            Opinion(Stance.CONTRADICTS, SURE, each.explanation),
            True,
        )
        for each in changes[:1]
        for passage in index.passages([each.other.passage])
    ]


def _fingerprint(line: Line) -> tuple[str, ...]:
    """Equal for copies. Two writers may put a fact in the same few words, but not a whole passage."""
    written = words(line.quote)
    return tuple(written if len(written) > LONGEST_COINCIDENCE else words(line.passage.text))


def _needed(claim: Claim, source: Source) -> list[Line]:
    """The best line, and any other that has two more words of the claim."""
    needed, known = source.lines[:1], content_of(str(source.excerpt.best))
    for line in source.lines[1:]:
        if sum(is_in(word, content_of(line.text)) and not is_in(word, known) for word in claim.words) > 1:
            needed.append(line)
            known |= content_of(line.text)
    return list({(line.passage.id, line.start): line for line in needed}.values())


def _citation(line: Line, opinion: Opinion, counts: bool) -> ClaimCitation:
    passage = line.passage
    return ClaimCitation(
        **vars(evidence_at(passage, line.start, line.end)),
        stance=Stance(opinion.stance),
        confidence=opinion.confidence,
        explanation=opinion.explanation,
        superseded_by=passage.superseded_by,
        counts=counts,
    )
