"""Finds what each document has to say on a claim."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from ...core.text import STOP_WORDS, shortened, written_words
from ..retrieval.index import Index, StoredPassage
from ..retrieval.seeds import fused
from .excerpts import choose, content_of, excerpt_of, likeness
from .guards import is_beside_the_point
from .signs import Comparison
from .values import with_units_in_place

PASSAGES = 16
MOST_SOURCES = 8
# A distant part of a document speaks for itself, if it is nearly as much to the point as the best.
PASSAGES_APART = 3
NEARLY = 0.85
PARTS_OF_A_DOCUMENT = 2
MOST_TRIES = 4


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


@dataclass(frozen=True)
class Source:
    lines: list[Line]  # the best first
    comparison: Comparison

    @cached_property
    def share(self) -> float:
        """Of the claim's words, in the best line."""
        return self.comparison.coverage(self.comparison.excerpt.best)


def sources_on(index: Index, claim: str) -> list[Source]:
    """Those that have most of the claim come first."""
    passages = index.passages(list(fused(index, claim))[:PASSAGES])
    claims: dict[tuple[str, int], list[str]] = defaultdict(list)
    for row in index.graph.read("checking/claims", passages=[passage.id for passage in passages]):
        claims[row["passage"], row["start"]].append(row["claim"])
    by_document: dict[str, list[Line]] = defaultdict(list)
    for passage in sorted(passages, key=lambda each: (each.key, each.position)):
        by_document[passage.document_id] += [
            Line(passage, start, end, _wording(claim, text, passage.text[start:end]))
            for start, end in passage.sentences
            for text in dict.fromkeys(claims[passage.id, start] or [passage.text[start:end]])
        ]
    sources = [source for lines in by_document.values() for source in _of_a_document(claim, lines)]
    sources.sort(key=lambda source: -source.share)
    return sources[:MOST_SOURCES]


def _wording(claim: str, found: str, quote: str) -> str:
    """A finding has a party's name for "the Buyer". A claim that says "the Buyer" needs the quote."""
    roles = {word for word in written_words(quote)[1:] if word.istitle()} - set(written_words(found))
    is_by_role = ";" not in quote and content_of(" ".join(roles)) & content_of(claim)
    return with_units_in_place(quote if is_by_role else found)


def _is_a_heading(line: Line) -> bool:
    """Plain text marks none, but a line of capitalised words alone states nothing."""
    if line.quote in (line.passage.section, line.passage.title):
        return True
    unnumbered = line.quote.lstrip("0123456789.) ")
    is_bare = all(char.isalpha() or char in " &-" for char in unnumbered)
    return is_bare and all(word[0].isupper() or word in STOP_WORDS for word in written_words(unnumbered))


def _of_a_document(claim: str, lines: list[Line]) -> list[Source]:
    lines = [line for line in lines if not _is_a_heading(line)]
    scores = dict(zip(lines, likeness(claim, [line.text for line in lines]), strict=True))
    sources: list[Source] = []
    while lines and len(sources) < PARTS_OF_A_DOCUMENT:
        best = max(lines, key=lambda line: scores[line])
        if sources and scores[best] < NEARLY * max(scores.values()):
            break
        near = [line for line in lines if abs(line.passage.position - best.passage.position) < PASSAGES_APART]
        sources.append(_source_on_the_point(claim, near))
        lines = [line for line in lines if line not in near]
    return sources


def _source_on_the_point(claim: str, lines: list[Line]) -> Source:
    """The likest line may have the claim's figure for another site or measure, and the next its own."""
    first = source = _source(claim, lines)
    for _ in range(MOST_TRIES):
        if not is_beside_the_point(source.comparison):
            return source if source.share >= first.share else first
        lines = [line for line in lines if line != source.lines[0]]
        if not lines:
            break
        source = _source(claim, lines)
    return first


def _source(claim: str, lines: list[Line]) -> Source:
    texts = [line.text for line in lines]
    chosen = choose(claim, texts)
    passage = lines[chosen[0]].passage
    title = "" if passage.title == passage.document else passage.title
    heading = ", ".join(dict.fromkeys(shortened(each, 120) for each in (title, passage.section) if each))
    return Source([lines[each] for each in chosen], Comparison(claim, excerpt_of(texts, chosen, heading)))
