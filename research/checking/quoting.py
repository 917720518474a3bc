"""Quotes are cut from stored passages by code, so a result can cite nothing that is not there."""

from dataclasses import fields

from ...graph.exploration.evidence import Evidence
from ..answers.quotes import quote_at
from ..retrieval.index import StoredPassage


def evidence_at(passage: StoredPassage, start: int, end: int) -> Evidence:
    quote = vars(quote_at(passage, start, end)) | {"document_id": passage.document_id}
    return Evidence(**{field.name: quote[field.name] for field in fields(Evidence)})
