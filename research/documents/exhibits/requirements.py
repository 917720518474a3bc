"""A regulation's requirements, each checked against the other documents."""

import re
from collections import Counter

from ....core.text import stems
from ....graph.documents.catalogue import Filters
from ....graph.exploration.evidence import Evidence
from ...checking.check import check
from ..corpus import Corpus, Document
from ..cues import SENTENCES
from ..report import Exhibit, Statement

MOST_REQUIREMENTS = 60
MOST_LISTED = 6
STATUSES = {"agrees": "Met", "contradicts": "Unmet", "mixed": "Unmet", "unknown": "Unaddressed"}
# Of a requirement's words. A sentence with so many is worth reading, even if it settles nothing.
LEAST_SHARE_OF_WORDS = 0.4
_NUMBERING = re.compile(r"^\W*(?:(?:article|section|rule) )?(?:\d+(?:\.\d+)*|[a-z])[.):]\s+", re.IGNORECASE)
NOTE = "Met means that a document says so. Beside an unaddressed one stands the nearest statement, if any."


def requirements(corpus: Corpus) -> list[Exhibit]:
    regulation = max(corpus.documents, key=lambda document: _likeness_to_a_regulation(corpus, document))
    others = [document.id for document in corpus.documents if document is not regulation]
    stated = _requirements(corpus, regulation)
    if not (others and stated):
        return []
    rows = [_row(corpus, each, others) for each in stated[:MOST_REQUIREMENTS]]
    counts = Counter(row[1].text for row in rows)
    tally = ", ".join(f"{counts[status]} {status.lower()}" for status in ("Met", "Unmet", "Unaddressed"))
    headlines = [Statement(f"Of {len(rows)} requirements of {regulation.source.title}: {tally}.")]
    headlines += [
        Statement(f"Unmet: “{asked.text}”", asked.citations + said.citations)
        for asked, status, said in rows
        if status.text == "Unmet"
    ]
    rest = f" Only the first {len(rows)} of {len(stated)} were checked." if len(stated) > len(rows) else ""
    title, columns = f"Requirements of {regulation.source.title}", ["Requirement", "Status", "Evidence"]
    silent = [asked for asked, status, _ in rows if status.text == "Unaddressed"]
    questions = [Statement(f"Is this met? “{each.text}”", each.citations) for each in silent[:MOST_LISTED]]
    return [
        Exhibit("requirements", title, columns, rows, NOTE + rest, [], headlines[:MOST_LISTED], questions)
    ]


def _requirements(corpus: Corpus, document: Document) -> list[Evidence]:
    return [each for each in corpus.sentences(document.id) if SENTENCES["requirement"].search(each.quote)]


def _likeness_to_a_regulation(corpus: Corpus, document: Document) -> float:
    """What the instruction names after "with" or "against" counts most."""
    _, *measured_by = re.split(r"\b(?:with|against|meets?)\b", corpus.brief.instruction, maxsplit=1)
    title = stems(document.source.title)
    named = len(title & stems(" ".join(measured_by))) / max(1, len(title))
    share = len(_requirements(corpus, document)) / max(1, len(corpus.sentences(document.id)))
    return share and 2 * named + share + 0.3 * bool(SENTENCES["regulation"].search(document.source.title))


def _row(corpus: Corpus, requirement: Evidence, others: list[str]) -> list[Statement]:
    claim = _NUMBERING.sub("", requirement.quote)[:2000]
    checked = check(corpus.graph, corpus.settings, claim, Filters(others))
    decisive = sorted(checked.citations, key=lambda each: each.stance != "contradicts")
    shown = decisive[:1] or _nearest(corpus, claim, others)
    said = corpus.citations.quoting(shown[0]) if shown else Statement("")
    return [corpus.citations.quoting(requirement), Statement(STATUSES[checked.verdict]), said]


def _nearest(corpus: Corpus, claim: str, others: list[str]) -> list[Evidence]:
    wanted = stems(claim)
    shared = {each: len(wanted & stems(each.quote)) for id in others for each in corpus.prose(id)}
    near = [each for each, count in shared.items() if count >= LEAST_SHARE_OF_WORDS * len(wanted)]
    return sorted(near, key=lambda each: -shared[each])[:1]
