"""Fetches the models before the workers need them, so that the downloads can show their progress."""

from ..core.settings import Settings
from ..providers.local.hub import fetch_model
from ..providers.local.parser import fetch_parser


def fetch_for_extraction(settings: Settings) -> None:
    fetch_parser(settings.downloads, settings.spacy_model)
    if settings.extractor != "fast":
        fetch_model(settings.downloads, settings.tagging_model)


def fetch_for_ingestion(settings: Settings) -> None:
    fetch_for_extraction(settings)
    fetch_model(settings.downloads, settings.embedding_model)
