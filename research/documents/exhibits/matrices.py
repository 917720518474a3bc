"""Papers by method, data and result, and competitors by what they say of themselves."""

import re

from ....core.extraction import Kind
from ....graph.exploration.evidence import Evidence
from ..corpus import Corpus, Document
from ..cues import PAPER, POSITIONING, SENTENCES
from ..report import Exhibit, Statement

NOTE = "In the sources' own words."
NOT_STATED = Statement("Not found.")
_OTHERS_WORK = re.compile(r"related work|background|references|bibliography", re.IGNORECASE)
_NAME_OR_NUMBER = re.compile(r"(?<=\w )[A-Z]\w+|\d+(?:\.\d+)?%?")
FEWEST_SCORES = 2
_CELL_SCORE = re.compile(r": (\d{1,2}\.\d+)")
_SCORE = re.compile(r"\d\.\d|\d ?%")


def paper_matrix(corpus: Corpus) -> list[Exhibit]:
    papers = [document for document in corpus.documents if document.source.kind == Kind.PAPER]
    rows = [_paper(corpus, paper) for paper in papers]
    headlines = [
        Statement(f"{label.text}: “{method.text}”", method.citations)
        for label, method, *_ in rows
        if method.citations
    ]
    columns = ["Paper", "Method", "Data", "Result", "Highest-scoring row of its tables"]
    return [Exhibit("papers", "Methods, data sets and results", columns, rows, NOTE, headlines=headlines)]


def positioning(corpus: Corpus) -> list[Exhibit]:
    """A column for each organisation for which a document speaks, or else for each document."""
    sides: dict[str, list[Evidence]] = {}
    for document in reversed(corpus.documents):
        sides.setdefault(document.owner or document.source.title, []).extend(corpus.prose(document.id))
    if len(sides) < 2:
        return []
    rows, quoted = [], set()
    for aspect, cue in POSITIONING.items():
        best = [_best_on(corpus, cue, [each for each in own if each not in quoted]) for own in sides.values()]
        quoted.update(best)
        if any(best):
            rows.append([Statement(aspect), *(_cell(corpus, each) for each in best)])
    headlines = [
        Statement(f"{name}: “{cell.text}”", cell.citations)
        for name, cell in zip(sides, rows[0][1:] if rows else (), strict=False)
        if cell.citations
    ]
    return [Exhibit("positioning", "Positioning", ["", *sides], rows, NOTE, headlines=headlines)]


def _paper(corpus: Corpus, paper: Document) -> list[Statement]:
    own = [each for each in corpus.prose(paper.id) if not _OTHERS_WORK.search(each.section or "")]
    method = next((each for each in own if PAPER["method"].search(each.quote)), None)
    data = [each for each in own if PAPER["data"].search(each.quote) and PAPER["uses"].search(each.quote)]
    results = [
        each for each in own if PAPER["result"].search(each.quote) and PAPER["uses"].search(each.quote)
    ]
    result = max((each for each in results if each != method), key=_has_score, default=None)
    used = max((each for each in data if each not in (method, result)), key=_specifics, default=None)
    cells = [_cell(corpus, each) for each in (method, used, result, _best_row(corpus, paper))]
    return [Statement(paper.author_year or paper.source.title), *cells]


def _best_row(corpus: Corpus, paper: Document) -> Evidence | None:
    """A paper's own method usually has the highest scores in its tables."""
    rows = [each for each in corpus.sentences(paper.id) if not each.quote.endswith(".")]
    scores = {row: [float(each) for each in _CELL_SCORE.findall(row.quote)] for row in rows}
    scored = [row for row in rows if len(scores[row]) >= FEWEST_SCORES]
    return max(scored, key=lambda row: (len(scores[row]), sum(scores[row])), default=None)


def _has_score(sentence: Evidence) -> bool:
    return bool(_SCORE.search(sentence.quote))


def _specifics(sentence: Evidence) -> int:
    """Names and numbers, as far as they tell: a long list of them is usually of cited works."""
    is_under_its_heading = bool(PAPER["data"].search(sentence.section or ""))
    return min(3, len(_NAME_OR_NUMBER.findall(sentence.quote))) + 2 * is_under_its_heading


def _best_on(corpus: Corpus, cue: re.Pattern[str], sentences: list[Evidence]) -> Evidence | None:
    def merit(sentence: Evidence) -> float:
        cues = min(2, len(cue.findall(sentence.quote))) + bool(cue.search(sentence.section or ""))
        is_hedged = bool(SENTENCES["hypothetical"].search(sentence.quote))
        return cues + corpus.bearing(sentence.quote) + _specifics(sentence) / 3 - 2 * is_hedged

    return max((each for each in sentences if cue.search(each.quote)), key=merit, default=None)


def _cell(corpus: Corpus, sentence: Evidence | None) -> Statement:
    return corpus.citations.quoting(sentence) if sentence else NOT_STATED
