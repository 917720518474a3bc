"""Parses a reading into sentences, and packs those into passages."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise, zip_longest

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..core.extraction import Citation, Passage
from ..core.languages import ENGLISH, languages_of
from .language.marks import NOTE_MARK
from .language.segmenting import segmented
from .readers.blocks import Block, Role

# The embedder sees 256 tokens, which is about 190 words.
PASSAGE_WORDS = 150
LONGEST_PASSAGE_WORDS = 220
# The parser's memory grows with the length of a block.
LONGEST_PARAGRAPH = 10_000
LONGEST_OTHER_BLOCK = 2_000
_NUMBERING = re.compile(
    r"(?i)(?:(?:article|section|clause) )?\(?(?:\d{1,3}|[a-z]|[ivx]+)(?:\.\d+)*[.)]?|\[ticked]"
)
_NOTE_MARK = re.compile(NOTE_MARK)
_MARKED_END = re.compile(rf"[.!?][”\"’)]?{NOTE_MARK}$")


@dataclass(frozen=True, eq=False)
class Sentence:
    """A sentence of a paragraph, or a whole block of any other role. CODE is tokenised, but not parsed."""

    span: Span  # its `doc` is the block
    block: Block
    section: str | None
    language: str = ENGLISH
    passage: int = 0
    start: int = 0  # within the passage

    @cached_property
    def text(self) -> str:
        return self.block.text[self.span.start_char : self.span.end_char]

    def cite(self) -> Citation:
        return Citation(self.passage, self.start, self.start + len(self.text), self.text, self.block.element)


def split(blocks: list[Block], parser: Language) -> tuple[list[Passage], list[Sentence]]:
    passages: list[Passage] = []
    placed: list[Sentence] = []
    sentences = list(_parse(blocks, parser))
    bare, outline = _bare_headings(sentences), _outline(sentences)
    for group in _passage_groups(sentences):
        text = ""
        for previous, sentence in zip([None, *group], group, strict=False):
            if previous:
                text += _gap(previous, sentence)
            placed.append(replace(sentence, passage=len(passages), start=len(text)))
            text += sentence.text
        starts = tuple(sentence.start for sentence in placed[-len(group) :])
        empty = tuple(start for start, sentence in zip(starts, group, strict=True) if sentence in bare)
        page, last = group[0].block.page, group[-1]
        passage = Passage(text, page, last.section, starts, empty_sections=empty, headings=outline[last])
        passages.append(replace(passage, language=_main_language(group)))
    return passages, placed


def _main_language(sentences: list[Sentence]) -> str:
    lengths: Counter[str] = Counter()
    for sentence in sentences:
        lengths[sentence.language] += len(sentence.text.encode())
    return lengths.most_common(1)[0][0]


def _outline(sentences: list[Sentence]) -> dict[Sentence, tuple[str, ...]]:
    """The headings above each sentence, the outermost first."""
    above: list[Block] = []
    outline = {}
    for sentence in sentences:
        if sentence.block.role is Role.HEADING:
            above = [*(each for each in above if each.level < sentence.block.level), sentence.block]
        outline[sentence] = tuple(heading.text for heading in above)
    return outline


def _bare_headings(sentences: list[Sentence]) -> set[Sentence]:
    """Find headings with neither text nor a subheading. On pages, the levels are too unsure to tell."""
    return {
        heading
        for heading, following in zip_longest(sentences, sentences[1:])
        if heading.block.role is Role.HEADING and heading.block.page is None
        if not following
        or (following.block.role is Role.HEADING and following.block.level <= heading.block.level)
    }


def _parse(blocks: list[Block], parser: Language) -> Iterator[Sentence]:
    pieces = [piece for block in blocks for piece in _within_length(block) if piece.text.strip()]
    # Code says nothing of the language that its document is written in.
    languages = languages_of(["" if piece.role is Role.CODE else piece.text for piece in pieces])
    texts = (
        piece.text if language == ENGLISH else segmented(parser, piece.text, language)
        for piece, language in zip(pieces, languages, strict=True)
        if piece.role is not Role.CODE
    )
    parsed = parser.pipe(texts, batch_size=32)
    section = None
    for block, language in zip(pieces, languages, strict=True):
        doc = parser.make_doc(block.text) if block.role is Role.CODE else next(parsed)
        if block.role is Role.HEADING:
            section = block.text
        for span in _sentences_of(doc) if block.role is Role.PARAGRAPH else [doc[:]]:
            if trimmed := _without_outer_space(span):
                yield Sentence(trimmed, block, section, language)


def _sentences_of(doc: Doc) -> Iterator[Span]:
    """Split as the parser does, but keep clause numbers and note marks with their sentences."""
    starts = {span.start for span in doc.sents}
    starts |= {token.i + 1 for token in doc[:-1] if _ends_at_a_note(token)}
    kept = [0]
    for start in sorted(starts - {0}):
        start += bool(_NOTE_MARK.fullmatch(doc[start].text))
        if kept[-1] < start < len(doc) and not _NUMBERING.fullmatch(doc[kept[-1] : start].text):
            kept.append(start)
    return (doc[start:end] for start, end in pairwise([*kept, len(doc)]))


def _ends_at_a_note(token: Token) -> bool:
    """The parser takes "paid.¹" for one word."""
    return not token.is_ascii and bool(_MARKED_END.search(token.text)) and token.nbor().text[0].isupper()


def _within_length(block: Block) -> Iterator[Block]:
    """Cut an overlong block after a sentence or a line, or failing that, a word."""
    limit = LONGEST_PARAGRAPH if block.role is Role.PARAGRAPH else LONGEST_OTHER_BLOCK
    if len(block.text) <= limit:
        yield block
        return
    half = limit // 2
    pieces = (
        rf".{{1,{limit}}}\Z|.{{{half},{limit}}}(?:[.!?] |>, |[。！？\n])|.{{{half},{limit}}}\s|.{{{limit}}}"
    )
    for piece in re.finditer(pieces, block.text, re.DOTALL):
        yield replace(block, text=piece[0], cells=())


def _without_outer_space(span: Span) -> Span | None:
    visible = [token.i for token in span if not token.is_space]
    return span.doc[visible[0] : visible[-1] + 1] if visible else None


def _gap(previous: Sentence, sentence: Sentence) -> str:
    if previous.span.doc is not sentence.span.doc:
        return "\n"
    return sentence.block.text[previous.span.end_char : sentence.span.start_char]


def _passage_groups(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    group: list[Sentence] = []
    for run in _runs(sentences):
        if group and _starts_a_passage(run, group):
            yield group
            group = []
        group = [*group, *run]
    if group:
        yield group


def _starts_a_passage(run: list[Sentence], group: list[Sentence]) -> bool:
    block = run[0].block
    if block.page != group[0].block.page:
        return True
    is_full = _word_count(group) + _word_count(run) > PASSAGE_WORDS
    if all(sentence.block.role is Role.HEADING for sentence in group):
        return is_full and block.role is Role.HEADING  # a heading stays with the text beneath it
    return is_full or block.role is Role.HEADING


def _runs(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """The sentences of each block, or of even shares of a block that is too long for one passage."""
    for _, grouped in groupby(sentences, key=lambda sentence: sentence.span.doc):
        block = list(grouped)
        words = _word_count(block)
        shares = 1 if words <= LONGEST_PASSAGE_WORDS else math.ceil(words / PASSAGE_WORDS)
        run: list[Sentence] = []
        for sentence in block:
            run.append(sentence)
            if shares > 1 and _word_count(run) >= words / shares:
                yield run
                run = []
        if run:
            yield run


def _word_count(sentences: list[Sentence]) -> int:
    """Estimate the words by length, so that a script without spaces counts too."""
    return sum(len(sentence.text) for sentence in sentences) // 6
