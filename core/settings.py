"""Settings, from arguments, EVIGRAPH_* variables or a .env file, in that order."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from .errors import UsageError

Extractor = Literal["fast", "local"]
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="EVIGRAPH_",
        env_file=".env",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        validate_by_name=True,
    )

    home: Folder = Field(
        default_factory=lambda: platformdirs.user_data_path("evigraph"),
        description="The database, the stored files and the cache of model output.",
    )
    downloads: Folder = Field(
        default_factory=lambda: platformdirs.user_cache_path("evigraph"),
        description="Neo4j, Java and the models. All homes share it.",
    )
    workspace: str = Field(
        default="default", pattern=r"^\w[\w .-]{0,99}$", description="The graph to work in."
    )
    extractor: Extractor = Field(
        default="local", description="`fast` is spaCy and rules; `local` adds a BERT tagger for names."
    )
    workers: int = Field(
        default_factory=lambda: min(os.cpu_count() or 1, 8),
        ge=1,
        description="Processes that read documents side by side.",
    )

    neo4j_uri: str | None = Field(
        default=None, validation_alias="NEO4J_URI", description="Your own server, 5.26 or later."
    )
    neo4j_username: str = Field(default="neo4j", validation_alias="NEO4J_USERNAME")
    neo4j_password: SecretStr = Field(default=SecretStr(""), validation_alias="NEO4J_PASSWORD")
    neo4j_database: str = Field(default="neo4j", validation_alias="NEO4J_DATABASE")
    server_heap: str = Field(
        default="2g", pattern=r"^\d+[mMgG]$", description="The managed server's Java heap."
    )
    maven_mirror: str | None = Field(
        default=None, description="A Maven repository to fetch Neo4j from, instead of Maven Central."
    )

    embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    reranking_model: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    tagging_model: str = "dslim/bert-base-NER"
    reading_model: str = "deepset/tinyroberta-squad2"
    entailment_model: str = "cross-encoder/nli-deberta-v3-xsmall"
    spacy_model: str = "en_core_web_sm"
    chain_weights: Path | None = Field(
        default=None, description="Weights for the chain search, instead of those that are shipped."
    )


def load_settings(**overrides: Any) -> Settings:
    """Overrides that are None are left to the environment."""
    unknown = sorted(overrides.keys() - Settings.model_fields.keys())
    if unknown:
        raise UsageError(f"There is no setting called {', '.join(unknown)}.")
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        problems = [f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors()]
        raise UsageError(f"A setting is wrong. {'; '.join(problems)}") from None
