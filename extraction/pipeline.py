"""From a reading to an extraction: passages, names, statements and findings, with their quotes verified."""

from functools import partial

from ..core.extraction import Draft, Extraction, Quotable
from ..core.settings import Settings
from ..providers.cache import ModelCache
from ..providers.local.parser import load_parser, load_splitter
from ..providers.local.tagger import tag
from .contracts import find_contract
from .entities import find_names
from .findings.finder import find_findings
from .papers import PaperParts
from .places import placed
from .profile import describe
from .quotes import verified
from .readers.blocks import Reading, Role
from .relations import find_statements
from .sentences import split
from .tables.assembly import assemble_tables

TEXT_ONLY = "It can be searched, but has no names or findings yet. If its ingest was stopped, run it again."


def extract(name: str, reading: Reading, settings: Settings, cache: ModelCache) -> Extraction:
    return draft(name, reading, settings, cache).extraction


def text_only(name: str, reading: Reading) -> Draft:
    """The passages, title, date and kind, without running a model. `draft` may cut a passage elsewhere."""
    passages, sentences = split(reading.blocks, load_splitter())
    profile = describe(name, reading, sentences)
    passages = placed(passages, sentences, reading)
    return Draft(
        Extraction(
            profile.title, profile.date, profile.kind, passages, warnings=(*reading.warnings, TEXT_ONLY)
        ),
        (),
    )


def draft(name: str, reading: Reading, settings: Settings, cache: ModelCache) -> Draft:
    passages, sentences = split(reading.blocks, load_parser(settings.downloads, settings.spacy_model))
    paper_parts = PaperParts(passages, sentences, describe(name, reading, sentences))
    profile = paper_parts.profile
    tagger = None if settings.extractor == "fast" else partial(tag, settings, cache)
    names = paper_parts.corrected(find_names(sentences, profile, tagger))
    contract, provisions = find_contract(sentences, profile)
    extraction = Extraction(
        title=profile.title,
        date=profile.date,
        kind=profile.kind,
        cited_as=profile.cited_as,
        passages=placed(passages, sentences, reading),
        mentions=tuple(names.mentions),
        statements=tuple(find_statements(sentences, profile, names)),
        contract=contract,
        provisions=tuple(provisions),
        findings=tuple(find_findings(sentences, profile, names)),
        tables=tuple(assemble_tables(sentences, names, profile)),
        threading=reading.threading,
        warnings=(*reading.warnings, *profile.warnings),
    )
    extraction = paper_parts.completed(extraction, sentences, reading.created)
    quotable = [
        Quotable(sentence.cite(), tuple(name.mention for name in names.occurrences[sentence]))
        for sentence in sentences
        if sentence.block.role not in (Role.CODE, Role.FURNITURE) and paper_parts.is_own(sentence)
    ]
    return Draft(verified(extraction), tuple(quotable))
