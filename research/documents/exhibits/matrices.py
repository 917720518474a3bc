"""Papers by method, data and result, and competitors by what they say of themselves."""

import re

from ....core.extraction import Kind
from ....graph.exploration.evidence import Evidence
from ..corpus import Corpus, Document
from ..cues import PAPER, POSITIONING, SENTENCES
from ..report import Exhibit, Statement

NOT_STATED = Statement("Not found.")
_OTHERS_WORK = re.compile(r"related work|background|references|bibliography", re.IGNORECASE)
_NAME_OR_NUMBER = re.compile(r"(?<=\w )[A-Z]\w+|\d+(?:\.\d+)?%?")
_SCORE = re.compile(r"\d\.\d|\d ?%")


def paper_matrix(corpus: Corpus) -> list[Exhibit]:
    papers = [document for document in corpus.documents if document.source.kind == Kind.PAPER]
    rows = [_paper(corpus, paper) for paper in papers]
    headlines = [
        Statement(f"{label.text}: “{method.text}”", method.citations)
        for label, method, *_ in rows
        if method.citations
    ]
    columns = ["Paper", "Method", "Data", "Result"]
    return [
        Exhibit(
            "papers",
            "Methods, data sets and results",
            columns,
            rows,
            "In the papers' own words.",
            [],
            headlines,
        )
    ]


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
    return [
        Exhibit("positioning", "Positioning", ["", *sides], rows, "In the sources' own words.", [], headlines)
    ]


def _paper(corpus: Corpus, paper: Document) -> list[Statement]:
    own = [each for each in corpus.prose(paper.id) if not _OTHERS_WORK.search(each.section or "")]
    method = next((each for each in own if PAPER["method"].search(each.quote)), None)
    data = [each for each in own if PAPER["data"].search(each.quote) and PAPER["uses"].search(each.quote)]
    results = [
        each for each in own if PAPER["result"].search(each.quote) and PAPER["uses"].search(each.quote)
    ]
    result = max((each for each in results if each != method), key=_has_score, default=None)
    used = max((each for each in data if each not in (method, result)), key=_specifics, default=None)
    return [Statement(_author_and_year(paper)), *(_cell(corpus, each) for each in (method, used, result))]


def _author_and_year(paper: Document) -> str:
    authors, date = paper.source.authors, paper.source.date
    if not authors:
        return paper.source.title
    names = [author.split()[-1] for author in authors]
    who = " and ".join(names) if len(names) < 3 else f"{names[0]} et al."
    return f"{who} ({date.year})" if date else f"{who} ({paper.name})"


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
