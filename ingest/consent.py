"""No text goes to Google before someone has been told so, with the likely cost, and has agreed."""

import logging
from collections.abc import Sequence

from ..core.errors import ConsentError
from ..core.settings import Settings
from ..extraction.readers.scan_readers import Survey
from ..providers.llm.access import has_consent
from ..providers.llm.ledger import Ledger
from .forecast import likely_cost, measure_all
from .sources.source import Failure, Source

logger = logging.getLogger(__name__)

NOTICE = (
    "With Gemini, the text of your documents and questions goes to Google, whenever you ingest, extract "
    "or ask in the workspace {workspace}. So do pictures of pages with scans or charts. "
    "On Google's free tier they may be used to improve its products."
)
HOW_TO_AGREE = (
    "Nothing was sent. Agree with --yes (in Python or over REST, yes=True), "
    "or set EVIGRAPH_EXTRACTOR=local to keep all text on this machine."
)


def require_consent(settings: Settings, sources: Sequence[Source], password: str | None, yes: bool) -> None:
    """Asked once in a workspace, when it first has something to send."""
    if has_consent(settings):
        return
    notice = NOTICE.format(workspace=settings.workspace)
    if yes:
        logger.warning(notice)
        Ledger(settings.home, settings.workspace).give_consent()
    elif sources:
        surveys = measure_all(sources, settings, password)
        raise ConsentError(f"{notice} {estimate(settings, surveys)}", HOW_TO_AGREE)


def estimate(settings: Settings, surveys: Sequence[Survey | Failure]) -> str:
    """Estimate the tokens and the cost, from the length of the text as it was read on this machine."""
    readable = [each for each in surveys if isinstance(each, Survey)]
    tokens, dollars = likely_cost(settings, readable)
    cost = "at a price that is not known" if dollars is None else f"or about ${dollars:,.2f}"
    documents = "1 document" if len(readable) == 1 else f"{len(readable):,} documents"
    return (
        f"Reading {documents} with {settings.gemini_model} is estimated at "
        f"{tokens:,} tokens, {cost}. Cross-reference and answers come on top."
    )
