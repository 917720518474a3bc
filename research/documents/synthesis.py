"""The fourth phase without a model: all that can be said by counting and by quoting."""

from collections.abc import Iterator

from ...core.extraction import Tier
from ...graph.exploration.evidence import evidence_from
from .brief import Scope
from .corpus import Corpus
from .critique import critique
from .cues import SENTENCES
from .report import Exhibit, Links, ReportedFinding, Statement, Synthesis

MAIN_FINDINGS = 4
THEMES = 6
OF_EACH_KIND = 3


def synthesise(
    corpus: Corpus, findings: list[ReportedFinding], links: Links, exhibits: list[Exhibit]
) -> Synthesis:
    scope, summary = corpus.brief.scope, list(_summary(corpus, findings, links, exhibits))
    if not scope.includes(Scope.MODERATE):
        return Synthesis(summary)
    missing = corpus.graph.read("research/missing_works", documents=corpus.ids, limit=OF_EACH_KIND)
    missing = [row for row in missing if not SENTENCES["law"].search(row["work"])]
    wanted = [(row["work"], corpus.citations.cite(evidence_from(row["evidence"]))) for row in missing]
    advice = [*_advice(corpus, links, wanted), *(each for exhibit in exhibits for each in exhibit.advice)]
    return Synthesis(
        summary=summary,
        themes=_themes(corpus),
        critique=list(critique(corpus, findings)),
        open_questions=[
            *_open_questions(corpus, findings, links),
            *(q for each in exhibits for q in each.questions),
        ],
        recommendations=advice if scope.includes(Scope.COMPREHENSIVE) else [],
    )


def _summary(
    corpus: Corpus, findings: list[ReportedFinding], links: Links, exhibits: list[Exhibit]
) -> Iterator[Statement]:
    headlines = [each for exhibit in exhibits for each in exhibit.headlines]
    yield from headlines
    if corpus.brief.scope.includes(Scope.MODERATE):
        yield _on_contradictions(corpus, links)
    if not any(exhibit.kind in ("papers", "requirements", "positioning") for exhibit in exhibits):
        yield from _main_findings(corpus, findings, MAIN_FINDINGS - (len(headlines) > 2))


def _on_contradictions(corpus: Corpus, links: Links) -> Statement:
    conflicts = [each for each in links.contradictions if not each.is_change]
    if not conflicts:
        among = "among the sources" if len(corpus.documents) > 1 else "within the source"
        return Statement(f"No contradiction was found {among}.")
    first = conflicts[0]
    count = "one point" if len(conflicts) == 1 else f"{len(conflicts)} points, of which the most material is"
    citations = [number for side in first.sides for number in side.citations]
    return Statement(f"The sources contradict each other on {count}: {first.explanation}.", citations)


def _main_findings(corpus: Corpus, findings: list[ReportedFinding], most: int) -> list[Statement]:
    """The weightiest that are neither disputed nor out of date."""
    replaced = {document.name for document in corpus.documents if document.replaced_by}
    standing = [
        Statement(each.claim, each.citations)
        for each in findings
        if not each.contradicting and not replaced.issuperset(corpus.citations.documents(each.citations))
    ]
    return standing[:most]


def _themes(corpus: Corpus) -> list[Statement]:
    """What the findings of most of the documents are about."""
    least = min(2, len(corpus.documents))
    owners = [document.owner.casefold() for document in corpus.documents if document.owner]
    themes, quoted = [], set()
    for row in corpus.graph.read("research/themes", documents=corpus.ids, least=least, limit=4 * THEMES):
        places = [each for each in map(evidence_from, row["evidence"]) if each.quote not in quoted]
        prose = [each for each in places if each.quote.endswith(".")]
        if prose and not any(row["name"].casefold().startswith(owner) for owner in owners):
            quoted.add(prose[0].quote)
            reach = f", in {row['documents']} of the {len(corpus.ids)} sources" if least > 1 else ""
            themes.append((f"{row['name']}{reach}: “{prose[0].quote}”", prose[0]))
    return [Statement(text, corpus.citations.cite(place)) for text, place in themes[:THEMES]]


def _open_questions(corpus: Corpus, findings: list[ReportedFinding], links: Links) -> Iterator[Statement]:
    for each in [each for each in links.contradictions if not each.is_change][:OF_EACH_KIND]:
        yield Statement(
            f"Which holds for the {each.explanation}?", [side.citations[0] for side in each.sides]
        )
    for each in [each for each in findings if each.tier is Tier.SPECULATION][:OF_EACH_KIND]:
        yield Statement(f"Has this been borne out? “{each.claim}”", each.citations)
    alone = [each for each in findings if each.tier is Tier.STRONG_INDICATOR and not each.supporting]
    alone = [each for each in alone if corpus.bearing(each.claim) or not corpus.topic]
    alone = [each for each in alone if not SENTENCES["proposal"].search(each.claim)]
    for each in alone[: OF_EACH_KIND - 1]:
        yield Statement(f"What data lies behind this? “{each.claim}”", each.citations)


def _advice(corpus: Corpus, links: Links, missing: list[tuple[str, list[int]]]) -> Iterator[Statement]:
    for each in [each for each in links.contradictions if not each.is_change][:OF_EACH_KIND]:
        citations = [side.citations[0] for side in each.sides]
        names = corpus.citations.documents(citations)
        authors = [
            name for each in corpus.documents if each.name in names for name in each.source.authors[:1]
        ]
        asked = " and ".join(dict.fromkeys(authors)) or f"whoever wrote {' and '.join(names)}"
        yield Statement(f"Ask {asked} to settle the {each.explanation}.", citations)
    for document in corpus.documents:
        if document.replaced_by:
            yield Statement(f"Rely on {', '.join(document.replaced_by)}, which replaces {document.name}.")
    for work, citations in missing:
        yield Statement(f"Add {work} to the sources: they refer to it, and it was not read.", citations)
