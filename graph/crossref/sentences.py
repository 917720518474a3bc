"""Links two sentences, of which neither need be a finding yet.

One that is none becomes one for as long as it is linked.
"""

from collections import defaultdict
from dataclasses import dataclass

from ...core.extraction import Fact, Tier
from ...core.ids import make_id
from ...core.text import shortened
from ...extraction.claims.judge import Judgement, Verdict
from ..database import Graph, Row, Transaction
from ..versions.members import Member
from ..versions.statements import Statement, read_passages, statements_of
from . import explanations
from .findings import Link, Pair, StatedFinding
from .saving import link_row, save_links
from .verdicts import ModelJudge, ends_of

SALIENCE = 0.45


class Text:
    """A document's statements, and the findings that it has at them."""

    def __init__(self, graph: Graph, document: Member) -> None:
        self.document = document
        self.statements = [
            each for each in statements_of(read_passages(graph, document.id)) if not each.is_heading
        ]
        self._findings: dict[tuple[int, int], list[StatedFinding]] = defaultdict(list)
        for row in graph.read("crossref/findings_of", id=document.id):
            self._findings[row["passage"], row["start"]].append(StatedFinding.of(row, document))

    def findings_at(self, statement: Statement) -> list[StatedFinding]:
        return self._findings.get((statement.passage.position, statement.start), [])

    def finding_at(self, statement: Statement, differing: str = "") -> StatedFinding:
        """Find or make a statement's finding. Of a row's several, it is the one whose value differs."""
        if stated := self.findings_at(statement):
            return max(stated, key=lambda each: bool(differing) and differing in (each.fact.written or ""))
        passage = statement.passage
        id = make_id(self.document.id, "derived finding", passage.position, statement.start)
        claim = f"{statement.lead_in}: {statement.text}" if statement.lead_in else statement.text
        said = id, claim, statement.quote, Tier.STRONG_INDICATOR, Fact(""), None
        return StatedFinding(*said, self.document, passage.position, passage.section)


@dataclass(frozen=True)
class Proposal:
    texts: tuple[Text, Text]  # the later, and the earlier
    statements: tuple[Statement, Statement]
    judgement: Judgement | None  # None where only a language model could tell

    @property
    def pair(self) -> Pair:
        difference = next(iter(self.judgement.differences), None) if self.judgement else None
        words = (difference.after, difference.before) if difference else ("", "")
        later, earlier = (
            Text.finding_at(*each) for each in zip(self.texts, self.statements, words, strict=True)
        )
        return later, earlier


@dataclass(frozen=True)
class Conflicts:
    links: list[Row]
    findings: list[Row]  # those that have to be made for them
    is_final: bool  # False if the model was to judge a pair, and has not

    def save(self, transaction: Transaction) -> None:
        transaction.run("crossref/derive_findings", rows=self.findings)
        save_links(transaction, self.links)


def conflicts_among(proposals: list[Proposal], pairing: str, model_judge: ModelJudge) -> Conflicts:
    """The model's verdict overrules the local judge's."""
    asked = [each.pair for each in proposals if model_judge.may_send(each.pair)]
    verdicts = model_judge.verdicts_on(asked, are_versions=pairing == "aligned")
    links, findings = {}, {}
    for proposal in proposals:
        pair = proposal.pair
        link = verdicts.get(ends_of(pair), _local_link(proposal, pairing))
        if link and link.type == "CONTRADICTS":
            links[ends_of(pair)] = link_row(model_judge.settings.workspace, link, pair, pairing)
            ends = zip(proposal.texts, proposal.statements, pair, strict=True)
            findings |= {each.id: _derived(each, at) for text, at, each in ends if not text.findings_at(at)}
    return Conflicts(
        list(links.values()), list(findings.values()), all(ends_of(pair) in verdicts for pair in asked)
    )


def _local_link(proposal: Proposal, pairing: str) -> Link | None:
    judgement, (later, earlier) = proposal.judgement, proposal.pair
    if judgement is None or judgement.verdict is not Verdict.CONTRADICTS:
        return None
    method = "similar" if pairing == "similar" else "code+nli" if judgement.used_model else "code"
    explanation = explanations.difference(later, earlier, judgement.differences)
    return Link(later.id, "CONTRADICTS", earlier.id, judgement.confidence, explanation, method)


def _derived(finding: StatedFinding, statement: Statement) -> Row:
    passage, document = statement.passage, finding.document.id
    id = make_id(document, "citation", passage.position, statement.start, statement.end)
    said = {
        "id": finding.id,
        "name": shortened(finding.text),
        "claim": finding.text,
        "tier": finding.tier.value,
    }
    cited = passage.cited(id, statement.start, statement.end)
    return {"document": document, **cited, "finding": said | {"salience": SALIENCE}}
