"""Fetches the models before the workers need them, so that the downloads can show their progress."""

import logging
from collections.abc import Sequence

from ..core.languages import ENGLISH, languages_of
from ..core.settings import Settings
from ..providers.downloads import is_complete
from ..providers.local.hub import fetch_model, model_folder
from ..providers.local.parser import fetch_parser
from .allowance import allow

logger = logging.getLogger(__name__)
MULTILINGUAL_BYTES = 480_000_000


def fetch_for_extraction(settings: Settings) -> None:
    fetch_parser(settings.downloads, settings.spacy_model)
    if settings.extractor != "fast":
        fetch_model(settings.downloads, settings.tagging_model)


def fetch_for_ingestion(settings: Settings) -> None:
    fetch_for_extraction(settings)
    fetch_model(settings.downloads, settings.embedding_model)


def fetch_for_text(settings: Settings, texts: Sequence[str]) -> None:
    """Fetch the multilingual tagger in the worker that finds a need for it, with the time that it takes."""
    from ..providers.local.choice import MULTILINGUAL
    from ..providers.local.foreign_tagger import is_ready

    name = MULTILINGUAL["embedding_model"]
    has_no_use = settings.extractor == "fast" or "tagging_model" in settings.model_fields_set
    if (
        has_no_use
        or is_complete(model_folder(settings.downloads, name))
        or {*languages_of(texts)} <= {ENGLISH}
    ):
        return
    logger.warning("A document is not in English. Fetching %s, once.", name)
    allow(size=MULTILINGUAL_BYTES, characters=sum(map(len, texts)))
    is_ready(settings.downloads)
