"""The sentences that cite other works, and those that only report what such works found."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from ...core.extraction import Citation, Passage
from ..readers.blocks import Role
from ..sentences import Sentence
from .cues import CUES
from .markers import Marker, Markers

_NAMED_SUBJECT = re.compile(
    r"(?:\w+, |As )?([^\W\d_][\w'’-]+)(?: et al| and (?:colleagues|[A-Z]\w+ [a-z])| [a-z]+\b|['’]s)"
)


@dataclass
class Citing:
    quotes: dict[int, list[Citation]] = field(default_factory=dict)  # by entry
    spellings: dict[int, list[str]] = field(default_factory=dict)
    marked: dict[Sentence, list[Marker]] = field(default_factory=dict)  # offsets are in the passage
    places: list[tuple[Marker, Citation]] = field(default_factory=list)  # each with its whole sentence
    reporting: set[Sentence] = field(default_factory=set)


def find_citing(passages: list[Passage], sentences: list[Sentence], markers: Markers) -> Citing:
    """Find the citing sentences, by passage, since the parser often ends a sentence at et al."""
    citing = Citing()
    body = [sentence for sentence in sentences if sentence.block.role not in (Role.CODE, Role.FURNITURE)]
    groups = {number: list(group) for number, group in groupby(body, key=lambda sentence: sentence.passage)}
    found = markers.within([passages[number].text for number in groups])
    for (number, group), in_passage in zip(groups.items(), found, strict=True):
        for marker in in_passage:
            spanned = [each for each in group if each.start < marker.end and marker.start < _end(each)]
            if spanned:
                _note(citing, marker, _whole(spanned, group), passages[number])
    for previous, sentence in zip([None, *body], body, strict=False):
        if _is_reporting(sentence, citing.marked.get(sentence, []), markers, previous in citing.reporting):
            citing.reporting.add(sentence)
    return citing


def quote_of(sentences: list[Sentence], passage: Passage) -> Citation:
    """Join the sentences that are in the first one's passage into one quote."""
    first = sentences[0]
    end = max(_end(each) for each in sentences if each.passage == first.passage)
    return Citation(first.passage, first.start, end, passage.text[first.start : end], first.block.element)


def _end(sentence: Sentence) -> int:
    return sentence.start + len(sentence.text)


def _whole(spanned: list[Sentence], passage: list[Sentence]) -> list[Sentence]:
    """Add the pieces before and after that the parser has cut off the same sentence."""
    first, last = passage.index(spanned[0]), passage.index(spanned[-1])
    while first > 0 and _runs_on(passage[first - 1], passage[first]):
        first -= 1
    while last + 1 < len(passage) and _runs_on(passage[last], passage[last + 1]):
        last += 1
    return passage[first : last + 1]


def _runs_on(before: Sentence, after: Sentence) -> bool:
    is_closed = re.search(r"(?<!\bal)(?<!\be\.g)[.!?][)”\"]?$", before.text)
    return before.span.doc is after.span.doc and not is_closed


def _note(citing: Citing, marker: Marker, spanned: list[Sentence], passage: Passage) -> None:
    for sentence in spanned:
        citing.marked.setdefault(sentence, []).append(marker)
    quote = quote_of(spanned, passage)
    citing.places.append((marker, quote))
    for entry in marker.entries:
        citing.quotes.setdefault(entry, []).append(quote)
        if marker.spelling and "\n" not in marker.spelling:
            citing.spellings.setdefault(entry, []).append(marker.spelling)


def _is_reporting(sentence: Sentence, marked: list[Marker], markers: Markers, follows_one: bool) -> bool:
    text = sentence.text
    own = CUES["own_voice"].search(text)
    subjects = [token for token in sentence.span if token.dep_ in ("nsubj", "nsubjpass")]
    if own and (not subjects or own.start() <= subjects[0].idx - sentence.span.start_char):
        return False
    if marked:
        # "The model beats that of Ruiz (2020) by 3%" is the paper's own result.
        before = text[: max(0, marked[0].start - sentence.start)]
        is_compared = CUES["comparison"].search(before) and not re.search(r"[(\[]$", before)
        opens = marked[0].is_narrative and len(before.split()) <= 3
        return opens or not (own or is_compared or sentence.block.role is Role.ROW)
    named = _NAMED_SUBJECT.match(text)
    is_named = (
        named and markers.is_cited_author(named[1]) and CUES["reports"].search(text[: named.end() + 30])
    )
    return bool(
        is_named or CUES["others_work"].match(text) or (follows_one and CUES["refers_back"].match(text))
    )
