"""Chooses between the English models and the multilingual ones.

The English ones are smaller, and better at English. So they keep whatever is all in English, also in a
workspace that has other languages, and a workspace that has none never fetches the others.
"""

import logging
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

from ...core.errors import DownloadError
from ...core.languages import ENGLISH, likely_language
from ...core.settings import Settings
from .encoder import Encoder, load_encoder

logger = logging.getLogger(__name__)

Job = Literal["embedding_model", "reranking_model", "reading_model", "entailment_model"]

# There is no small multilingual reader, so such answers are whole sentences.
MULTILINGUAL: dict[Job, str] = {
    "embedding_model": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "reranking_model": "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    "entailment_model": "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
}


def is_foreign(settings: Settings, texts: Iterable[str]) -> bool:
    """Whether any of the texts is not in English. In an English workspace, none is looked at."""
    return bool(settings.other_languages) and any(likely_language(text) != ENGLISH for text in texts)


def may_switch(settings: Settings, job: Job) -> bool:
    """Whether a multilingual model may do this job. One that the user has set does it in every language."""
    return bool(settings.other_languages) and job not in settings.model_fields_set


def needs_multilingual(settings: Settings, job: Job, texts: Iterable[str]) -> bool:
    return may_switch(settings, job) and is_foreign(settings, texts)


@cache
def load_if_possible(downloads: Path, name: str, max_tokens: int, consequence: str) -> Encoder | None:
    """Says once what follows from a model's absence."""
    try:
        return load_encoder(downloads, name, max_tokens)
    except DownloadError as error:
        logger.warning("%s %s", error, consequence)
        return None
