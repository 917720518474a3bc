"""The third phase: what the documents' findings do to each other."""

import re
from collections import defaultdict
from dataclasses import replace

from ...core.extraction import Tier
from ...core.text import capitalised
from ...graph.exploration.disputes import Dispute, Side, list_disputes
from ...graph.exploration.evidence import Evidence
from ...graph.exploration.findings import CrossReference, CrossReferenceType, Finding, read_links
from .brief import Scope
from .corpus import Corpus, Document
from .cues import SENTENCES
from .evidence import Found
from .report import Contradiction, Links, ReportedFinding, Statement

LINKS_READ = 1000
MOST_FINDINGS = 5  # times those of one document
LINKS_OF_A_TYPE = 6
MOST_CONTRADICTIONS = 30
MOST_CHAINS = 4
VERBS = {
    CrossReferenceType.AGREES: "agrees",
    CrossReferenceType.CONTRADICTS: "contradicts this",
    CrossReferenceType.EXTENDS: "extends this",
    CrossReferenceType.QUALIFIES: "qualifies this",
}


def reported(corpus: Corpus, findings: list[Found]) -> list[ReportedFinding]:
    """List the findings with the evidence for and against each, without those that repeat a weightier."""
    ids = [each.id for each in findings if each.id]
    opposite: dict[tuple[str | None, str], list[Evidence]] = defaultdict(list)
    for link in _links(corpus, ids):
        opposite[link.later.id, link.type].append(link.earlier.evidence)
        opposite[link.earlier.id, link.type].append(link.later.evidence)
    by_claim: dict[str, ReportedFinding] = {}
    shown: set[object] = set()
    for each in findings:
        place, cite = each.place, corpus.citations.cite
        if each.id and shown.intersection(opposite[each.id, "AGREES"]):
            continue
        shown.add(place)
        own = cite(place) if isinstance(place, Evidence) else [corpus.citations.cite_picture(place)]
        if first := by_claim.get(each.claim):
            by_claim[each.claim] = replace(first, citations=first.citations + own)
            continue
        supporting = [
            other for other in opposite[each.id, "AGREES"] if other.document_id != place.document_id
        ]
        sides = cite(*supporting), cite(*opposite[each.id, "CONTRADICTS"])
        by_claim[each.claim] = ReportedFinding(
            each.id, each.claim, each.tier, own, each.reasoning, each.data, *sides
        )
    return [
        *list(by_claim.values())[: MOST_FINDINGS * corpus.brief.scope.findings_a_document],
        *_gaps(corpus),
    ]


def cross_reference(corpus: Corpus) -> Links:
    links = sorted(_links(corpus, None), key=lambda link: -_weight(corpus, link))
    disputes = [each for dispute in list_disputes(corpus.graph) if (each := _among(corpus, dispute))]

    def described(type: CrossReferenceType) -> list[Statement]:
        distinct = _distinct([link for link in links if link.type is type])
        return [
            _described(corpus, link) for link in distinct[: LINKS_OF_A_TYPE // (2 if corpus.voice else 1)]
        ]

    return Links(
        agreements=described(CrossReferenceType.AGREES),
        contradictions=[_contradiction(corpus, each) for each in disputes[:MOST_CONTRADICTIONS]],
        extensions=described(CrossReferenceType.EXTENDS),
        qualifications=described(CrossReferenceType.QUALIFIES),
        chains=_chains(corpus, links) if corpus.brief.scope.includes(Scope.DEEP) else [],
    )


def _links(corpus: Corpus, findings: list[str] | None) -> list[CrossReference]:
    rows = corpus.graph.read("research/links", documents=corpus.ids, findings=findings, limit=LINKS_READ)
    return read_links(corpus.graph, [(row["later"], row["earlier"]) for row in rows])


def _weight(corpus: Corpus, link: CrossReference) -> float:
    is_across = link.later.evidence.document_id != link.earlier.evidence.document_id
    return link.later.salience + link.earlier.salience + 2 * corpus.bearing(link.later.claim) + is_across


def _distinct(links: list[CrossReference]) -> list[CrossReference]:
    """Keep one link for each matter."""
    first: dict[str, CrossReference] = {}
    for link in links:
        first.setdefault(_matter(link), link)
    return list(first.values())


def _matter(link: CrossReference) -> str:
    """Take the matter from a link's explanation: the words before its last colon, and before any period."""
    return re.split(r" (?:in|at) (?:the |Q)?\d", link.explanation.rpartition(": ")[0])[0].casefold()


def _described(corpus: Corpus, link: CrossReference) -> Statement:
    citations = corpus.citations.cite(link.earlier.evidence, link.later.evidence)
    documents = " and ".join(corpus.citations.documents(citations))
    return Statement(f"{capitalised(link.explanation).rstrip('.')} ({documents}).", citations)


def _gaps(corpus: Corpus) -> list[ReportedFinding]:
    if not corpus.absent_words:
        return []
    claim = f"No source uses these words of the instruction: {', '.join(corpus.absent_words)}."
    return [ReportedFinding(None, claim, Tier.UNKNOWN, [], "They may treat the matter in other words.")]


def _among(corpus: Corpus, dispute: Dispute) -> Dispute | None:
    sides = [
        replace(side, findings=own)
        for side in dispute.sides
        if (own := [each for each in side.findings if corpus.holds(each.evidence)])
    ]
    return replace(dispute, sides=sides) if len(sides) > 1 else None


def _contradiction(corpus: Corpus, dispute: Dispute) -> Contradiction:
    sides = [
        Statement(side.findings[0].claim, corpus.citations.cite(*(each.evidence for each in side.findings)))
        for side in dispute.sides
    ]
    is_close = corpus.brief.scope.includes(Scope.COMPREHENSIVE)
    closer = (
        [each for side in dispute.sides for each in _context(corpus, side.findings[0])] if is_close else []
    )
    return Contradiction(dispute.explanation, sides, _implication(corpus, dispute), dispute.is_change, closer)


def _implication(corpus: Corpus, dispute: Dispute) -> str:
    first, last = (_source(corpus, side) for side in _ends(dispute))
    if first is last:
        return f"{first.name} contradicts itself, so neither statement is safe to quote."
    if last.name in first.replaced_by or dispute.is_change:
        return f"{last.name} replaces {first.name}, so this is a change, and the later statement holds."
    first, last = sorted((first, last), key=corpus.documents.index)
    earlier, later = first.source.date, last.source.date
    if earlier and later and later > earlier:
        return (
            f"{last.name} is {(later - earlier).days:,} days later than {first.name}, but does not "
            "say that it replaces it. Either the earlier source is out of date, or one of them errs."
        )
    return f"Nothing shows whether {first.name} or {last.name} is the later word. Rely on neither alone."


def _ends(dispute: Dispute) -> tuple[Side, Side]:
    return dispute.sides[0], dispute.sides[-1]


def _source(corpus: Corpus, side: Side) -> Document:
    """Choose a side's document: one that has not been replaced, if there is any."""
    documents = [corpus.named(each.evidence.document_id) for each in side.findings]
    return min(documents, key=lambda document: bool(document.replaced_by))


def _context(corpus: Corpus, finding: Finding) -> list[Statement]:
    """The sentence after it, if that goes on about it: there a reason would stand."""
    own, document = finding.evidence, corpus.named(finding.evidence.document_id)
    after = [
        each for each in corpus.prose(document.id) if each.passage == own.passage and each.start >= own.end
    ]
    after = [each for each in after[:1] if SENTENCES["sequel"].search(each.quote)]
    by = f", by {', '.join(document.source.authors[:2])}" if document.source.authors else ""
    dated = f", of {document.source.date}" if document.source.date else ", undated"
    text = f"{document.name}{dated}{by}, " + (
        f"goes on: “{after[0].quote}”" if after else "gives no reason there."
    )
    return [Statement(text, corpus.citations.cite(after[0] if after else own))]


def _chains(corpus: Corpus, links: list[CrossReference]) -> list[list[Statement]]:
    """Paths forward in time, each step in a further document."""
    onward: dict[str, list[CrossReference]] = defaultdict(list)
    for link in links:
        if link.later.evidence.document_id != link.earlier.evidence.document_id:
            onward[link.earlier.id].append(link)
    paths = [_path(corpus, onward, start) for start in list(onward)]
    chains, used = [], set()
    for path in sorted(paths, key=lambda path: (-corpus.bearing(path[0].later.claim), -len(path))):
        matters = set(map(_matter, path))
        if len(path) > 1 and not matters & used and len(chains) < MOST_CHAINS:
            used |= matters
            steps = [(path[0].earlier, "states"), *((link.later, VERBS[link.type]) for link in path)]
            chains.append([_step(corpus, finding, verb) for finding, verb in steps])
    return chains


def _path(corpus: Corpus, onward: dict[str, list[CrossReference]], start: str) -> list[CrossReference]:
    path: list[CrossReference] = []
    while following := onward.get(path[-1].later.id if path else start):
        path.append(min(following, key=lambda link: corpus.ids.index(link.later.evidence.document_id)))
    return path


def _step(corpus: Corpus, finding: Finding, verb: str) -> Statement:
    text = f"{finding.evidence.document} {verb}: {finding.claim}"
    return Statement(text, corpus.citations.cite(finding.evidence))
