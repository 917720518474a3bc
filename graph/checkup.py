"""What is set up and what is not. A check-up downloads nothing, and starts nothing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from ..core.errors import DatabaseError, ProviderError
from ..core.settings import Settings
from ..providers.downloads import is_complete
from ..providers.llm.access import is_allowed
from ..providers.llm.client import Client
from ..providers.llm.messages import Request
from ..providers.llm.structured import ask_for
from ..providers.local.hub import model_folder
from ..providers.local.parser import parser_folder
from ..providers.prices import Usage
from . import schema
from .database import Database, Graph, connect
from .server.distribution import CURRENT, neo4j_folder
from .server.java import find_java
from .server.process import ManagedServer
from .workspaces import unfinished_documents, unfinished_work

GIGABYTE = 10**9
TOKENS_A_WORD, TOKENS_OF_AN_ANSWER = 1.6, 600
ON_FIRST_USE = "is downloaded when first needed"


@dataclass(frozen=True)
class Check:
    name: str
    state: Literal["ok", "later", "problem"]  # "later": not there yet, and evigraph will see to it
    detail: str


class _Trial(BaseModel):
    ready: bool


def check_up(settings: Settings) -> Iterator[Check]:
    yield _folder("home", settings.home)
    yield _folder("downloads", settings.downloads)
    yield _download(settings.spacy_model, parser_folder(settings.downloads, settings.spacy_model))
    for name in (
        settings.embedding_model,
        settings.reranking_model,
        settings.tagging_model,
        settings.reading_model,
        settings.entailment_model,
    ):
        yield _download(name, model_folder(settings.downloads, name))
    yield _gemini(settings)
    if settings.llm_base_url or settings.gemini_api_key:
        yield _trial(settings)
    if not settings.neo4j_uri:
        java = find_java(settings.downloads)
        yield Check("Java", "ok", str(java)) if java else Check("Java", "later", ON_FIRST_USE)
        yield _download(f"Neo4j {CURRENT.version}", neo4j_folder(settings.downloads))
        if not ManagedServer(settings).status().running:
            yield Check("server", "later", "is not running, and starts when first needed")
            return
    try:
        with closing(connect(settings)) as database:
            yield from _database(database, settings)
    except DatabaseError as error:
        yield Check("server", "problem", str(error))


def _folder(name: str, path: Path) -> Check:
    existing = next(folder for folder in (path, *path.parents) if folder.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        return Check(
            name, "problem", f"{path} cannot be written. Set EVIGRAPH_{name.upper()} to another folder."
        )
    free = shutil.disk_usage(existing).free / GIGABYTE
    return Check(name, "ok" if free >= 1 else "problem", f"{path}, with {free:.1f} GB free")


def _gemini(settings: Settings) -> Check:
    if settings.llm_base_url:
        return Check(
            "Gemini", "ok", f"{settings.gemini_answer_model}, at your own endpoint, stands in for it"
        )
    if not settings.gemini_api_key and settings.extractor == "gemini":
        return Check("Gemini", "problem", "EVIGRAPH_EXTRACTOR is gemini, but GEMINI_API_KEY is not set")
    if not settings.gemini_api_key:
        return Check("Gemini", "ok", "no key is set, so all text stays on this machine")
    if not settings.uses_gemini:
        return Check("Gemini", "ok", f"a key is set, but not used with the extractor {settings.extractor}")
    if not is_allowed(settings):
        return Check(
            "Gemini", "later", "a key is set, and `evigraph ingest` will ask before text goes to Google"
        )
    return Check("Gemini", "ok", f"a key is set, and this workspace's text goes to {settings.gemini_model}")


def _trial(settings: Settings) -> Check:
    """Try the model with one small call, which holds no document's text."""
    try:
        with Client(settings, model=settings.gemini_answer_model, patience=0.5) as client:
            ask_for(client, Request.of("trial", _Trial, {}), _Trial)
    except ProviderError as error:
        return Check("trial call", "problem", str(error))
    cost = client.price(Usage(round(settings.evidence_words * TOKENS_A_WORD), TOKENS_OF_AN_ANSWER))
    price = "its price is not known" if cost is None else f"a question costs up to about ${cost:.3f}"
    return Check("trial call", "ok", f"{client.model} replies in the form that is asked for, and {price}")


def _download(name: str, folder: Path) -> Check:
    return Check(name, "ok", "downloaded") if is_complete(folder) else Check(name, "later", ON_FIRST_USE)


def _database(database: Database, settings: Settings) -> Iterator[Check]:
    found = schema.read_schema(database)
    schema.refuse_foreign_nodes(database)
    yield Check("server", "ok", f"{database.agent} at {database.uri}")
    if found is None or found.version < schema.VERSION:
        yield Check("schema", "later", "is brought up to date when first needed")
        return
    yield Check("schema", "ok", f"version {found.version}")
    graph = Graph(database, settings.workspace)
    unfinished = unfinished_documents(graph) or unfinished_work(graph)
    yield Check(
        f"workspace {settings.workspace}", "problem" if unfinished else "ok", unfinished or "up to date"
    )
