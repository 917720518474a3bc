"""No text goes to Google before someone has been told so, with the likely cost, and has agreed."""

import logging
from collections.abc import Sequence
from functools import partial

from ..core import progress
from ..core.errors import ConsentError
from ..core.settings import Settings
from ..providers.gemini.client import has_consent
from ..providers.gemini.ledger import Ledger
from ..providers.gemini.prices import price
from .jobs import text_length
from .pool import run_all
from .sources.source import Source

logger = logging.getLogger(__name__)

NOTICE = (
    "With Gemini, the text of your documents and questions goes to Google, whenever you ingest, extract "
    "or ask in the workspace {workspace}. On Google's free tier it may be used to improve their products."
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
        raise ConsentError(f"{notice} {estimate(settings, sources, password)}", HOW_TO_AGREE)


def estimate(settings: Settings, sources: Sequence[Source], password: str | None) -> str:
    """From the length of the text, which is read for this on this machine."""
    from ..extraction.gemini.estimate import likely_use

    lengths = []
    with progress.task("Estimating the cost", len(sources)) as task:
        for length in run_all(partial(text_length, password=password), sources, settings.workers):
            lengths += [length] if isinstance(length, int) else []
            task.advance()
    calls, tokens = likely_use(lengths)
    # Priced call by call: some models charge more for a long prompt.
    each = price(settings.gemini_model, tokens.divided_by(max(calls, 1)))
    cost = "at a price that is not known" if each is None else f"or about ${max(each * calls, 0.01):,.2f}"
    documents = "1 document" if len(lengths) == 1 else f"{len(lengths):,} documents"
    return (
        f"Reading {documents} with {settings.gemini_model} is estimated at "
        f"{tokens.input + tokens.output:,} tokens, {cost}. Cross-reference and answers come on top."
    )
