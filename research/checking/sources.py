"""Finds what each document has to say on a claim."""

from collections import defaultdict
from dataclasses import dataclass

from ...core.text import written_words
from ...extraction.claims.excerpts import Excerpt, Sentence, excerpt_for
from ...extraction.claims.parsing import Claim, content_of, is_in
from ..retrieval.index import Index, StoredPassage
from ..retrieval.seeds import fused, reranked
from ..retrieval.units import heading_of, lines_of

PASSAGES = 16
# How many documents are heard: the current ones, and the replaced ones apart from them.
MOST_CURRENT, MOST_REPLACED = 5, 2
PASSAGES_OF_A_DOCUMENT = 4
# A source whose logit from the reranker lies this far below the best one's is speaking of something else.
FAR_BEHIND = 5.0


@dataclass(frozen=True)
class Line:
    """A sentence, or one figure of a table's row. `text` is its finding's claim, where it has one."""

    passage: StoredPassage
    start: int
    end: int
    text: str

    @property
    def quote(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def sentence(self) -> Sentence:
        lead_in = self.passage.lead_ins[self.start, self.end]
        return Sentence(self.text, " > ".join(filter(None, [heading_of(self.passage), lead_in])))


@dataclass(frozen=True)
class Source:
    lines: list[Line]  # the chosen ones, the best first
    excerpt: Excerpt

    @property
    def passage(self) -> StoredPassage:
        return self.lines[0].passage


def sources_on(index: Index, claim: Claim) -> list[Source]:
    """Find the sources that bear on a claim, the most relevant first."""
    logits = reranked(index, claim.text, index.passages(list(fused(index, claim.text))[:PASSAGES]))
    by_document: dict[str, list[StoredPassage]] = defaultdict(list)
    for passage in sorted(logits, key=lambda each: -logits[each]):
        by_document[passage.document_id].append(passage)
    current = [passages for passages in by_document.values() if not passages[0].superseded_by]
    replaced = [passages for passages in by_document.values() if passages[0].superseded_by]
    heard = [*current[:MOST_CURRENT], *replaced[:MOST_REPLACED]]
    sources = [_source(index, claim, passages[:PASSAGES_OF_A_DOCUMENT]) for passages in heard]
    sources.sort(key=lambda source: -source.excerpt.relevance)
    return [
        source
        for source in sources
        if source.excerpt.relevance >= sources[0].excerpt.relevance - FAR_BEHIND
        or source.passage.document in sources[0].passage.superseded_by
    ]


def _source(index: Index, claim: Claim, passages: list[StoredPassage]) -> Source:
    found: dict[tuple[str, int], list[str]] = defaultdict(list)
    for row in index.graph.read("checking/claims", passages=[passage.id for passage in passages]):
        found[row["passage"], row["start"]].append(row["claim"])
    lines = [
        Line(passage, start, end, text)
        for passage in sorted(passages, key=lambda each: each.position)
        for line in lines_of(passage)
        for start, end in line
        for text in _wordings(claim, passage.text[start:end], found[passage.id, start])
    ]
    excerpt = excerpt_for(claim, [line.sentence for line in lines], index.settings)
    return Source([lines[each] for each in excerpt.chosen], excerpt)


def _wordings(claim: Claim, quote: str, findings: list[str]) -> list[str]:
    """Choose the texts to judge a claim against: the quote, or its findings.

    A finding has a party's name for "the Buyer", and a row's figure with its header and its scale. The quote
    itself serves, unless they have more of the claim.
    """
    words = written_words(claim.text)
    has_more = any(
        is_in(word, content_of(each)) and not is_in(word, content_of(quote))
        for each in findings
        for word in claim.names or words[:1]
    )
    is_a_row = "; " in quote and not quote.endswith(".") and bool(claim.values)
    return list(dict.fromkeys(findings)) if findings and (has_more or is_a_row) else [quote]
