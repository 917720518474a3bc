"""No text goes to Google before someone has been told so, with the likely cost, and has agreed."""

import logging
from collections.abc import Sequence
from functools import partial

from ..core import progress
from ..core.errors import ConsentError
from ..core.settings import Settings
from ..providers.gemini.ledger import Ledger
from ..providers.gemini.prices import price
from .jobs import extent
from .pool import run_all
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
    ledger = Ledger(settings.home, settings.workspace)
    if ledger.has_consent():
        return
    notice = NOTICE.format(workspace=settings.workspace)
    if yes:
        logger.warning(notice)
        ledger.give_consent()
    elif sources:
        raise ConsentError(f"{notice} {estimate(settings, sources, password)}", HOW_TO_AGREE)


def estimate(settings: Settings, sources: Sequence[Source], password: str | None) -> str:
    """From the length of the text, which is read for this on this machine."""
    from ..extraction.gemini.pages import likely_use_with_pages

    surveys = []
    with progress.task("Estimating the cost", len(sources)) as task:
        for survey in run_all(partial(extent, password=password), sources, settings.workers):
            surveys += [] if isinstance(survey, Failure) else [survey]
            task.advance()
    calls, tokens = likely_use_with_pages(surveys, settings.gemini_pages)
    # Priced call by call: some models charge more for a long prompt.
    each = price(settings.gemini_model, tokens.divided_by(max(calls, 1)))
    cost = "at a price that is not known" if each is None else f"or about ${max(each * calls, 0.01):,.2f}"
    documents = "1 document" if len(surveys) == 1 else f"{len(surveys):,} documents"
    return (
        f"Reading {documents} with {settings.gemini_model} is estimated at "
        f"{tokens.input + tokens.output:,} tokens, {cost}. Cross-reference and answers come on top."
    )
