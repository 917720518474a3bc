"""The tables that fit a job, chosen by the instruction's words and the kinds of the documents."""

from collections.abc import Callable

from ....core.extraction import Kind
from ..brief import Scope
from ..corpus import Corpus
from ..cues import JOBS
from ..report import Exhibit
from .changes import changes
from .inventory import inventory
from .matrices import papers, positioning, requirements, risks
from .trends import trends

Maker = Callable[[Corpus], list[Exhibit]]
MAKERS: dict[str, Maker] = {
    "requirements": requirements,
    "positioning": positioning,
    "papers": papers,
    "trends": trends,
    "risks": risks,
    "changes": changes,
}
JOB_OF_A_KIND = {Kind.PAPER: "papers", Kind.FILING: "trends"}


def exhibits_for(corpus: Corpus) -> list[Exhibit]:
    scope = corpus.brief.scope
    if not scope.includes(Scope.MODERATE):
        return []
    jobs = {job for job, cue in JOBS.items() if cue.search(corpus.brief.instruction)}
    jobs |= {JOB_OF_A_KIND.get(Kind(document.source.kind)) for document in corpus.documents}
    makers = [maker for job, maker in MAKERS.items() if job in jobs]
    makers += [inventory] if scope.includes(Scope.COMPREHENSIVE) else []
    return [exhibit for maker in makers for exhibit in maker(corpus) if exhibit.rows]
