"""From a reading to an extraction: passages, names, statements and findings, with their quotes verified."""

from functools import partial

from ..core.extraction import Extraction
from ..core.settings import Settings
from ..providers.cache import ModelCache
from ..providers.local.parser import load_parser
from ..providers.local.tagger import tag
from .entities import find_names
from .findings import find_findings
from .profile import describe
from .quotes import verified
from .readers.blocks import Reading
from .relations import find_statements
from .sentences import split


def extract(name: str, reading: Reading, settings: Settings, cache: ModelCache) -> Extraction:
    passages, sentences = split(reading.blocks, load_parser(settings.downloads, settings.spacy_model))
    profile = describe(name, reading, sentences)
    tagger = None if settings.extractor == "fast" else partial(tag, settings, cache)
    names = find_names(sentences, profile, tagger)
    extraction = Extraction(
        title=profile.title,
        date=profile.date,
        kind=profile.kind,
        cited_as=profile.cited_as,
        passages=tuple(passages),
        mentions=tuple(names.mentions),
        statements=tuple(find_statements(sentences, profile, names)),
        findings=tuple(find_findings(sentences, profile, names)),
        warnings=(*reading.warnings, *profile.warnings),
    )
    return verified(extraction)
