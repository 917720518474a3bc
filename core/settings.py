"""Settings, from arguments, EVIGRAPH_* variables or a .env file, in that order."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from .errors import UsageError
from .ids import workspace_id

Extractor = Literal["fast", "local", "gemini"]
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
Gateway = Annotated[str | None, Field(pattern=r"^https?://", description="Instead of the vendor's address.")]
PanelModels = Annotated[str, Field(description="For panels, the usual one first.")]


def _model(usual: str) -> Callable[[dict[str, Any]], str]:
    """Make the default for a model's name. An endpoint's one model does every job."""
    return lambda earlier: earlier["llm_model"] if earlier.get("llm_base_url") else usual


def _redis_address(url: SecretStr) -> SecretStr:
    """Validate a Redis address. The error must not quote it, as it may hold a password."""
    if not re.fullmatch(
        r"rediss?://([^/@]*@)?([\w.-]+|\[[\w:]+\])(:\d{1,5})?(/\d*)?(\?.*)?", url.get_secret_value()
    ):
        raise ValueError("it should look like redis://:password@host:6379/0")
    return url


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
        description="The database and stored files. By default `evigraph` in your data folder.",
    )
    downloads: Folder = Field(
        default_factory=lambda: platformdirs.user_cache_path("evigraph"),
        description="Neo4j, Java and the models, for all homes. By default `evigraph` in your cache folder.",
    )
    workspace: str = Field(
        default="default", pattern=r"^\w[\w .-]{0,99}$", description="The graph to work in."
    )
    gemini_api_key: SecretStr | None = Field(
        default=None, validation_alias="GEMINI_API_KEY", description="Turns Gemini on."
    )
    extractor: Extractor = Field(
        default_factory=lambda earlier: "gemini" if earlier.get("gemini_api_key") else "local",
        description="`fast` is spaCy and rules, and `local` adds a BERT tagger. With a key, `gemini`.",
    )
    ocr: Literal["auto", "tesseract", "rapidocr", "off"] = Field(
        default="auto",
        description="What reads scans. `auto` is Tesseract, then RapidOCR where that is unsure.",
    )
    ocr_languages: str = Field(
        default="eng", pattern=r"^\w[\w/+]*$", description="Tesseract's languages, such as `deu+eng`."
    )
    languages: str = Field(
        default="",
        pattern=r"^([a-z]{2,3}(, ?[a-z]{2,3})*)?$",
        description="Languages that people ask in, such as `de,fr`. Those of the documents need no setting.",
    )
    workers: int = Field(
        default_factory=lambda: min(os.cpu_count() or 1, 8),
        ge=1,
        description="Processes that read documents. By default one a core, up to 8.",
    )

    neo4j_uri: str | None = Field(
        default=None, validation_alias="NEO4J_URI", description="Your own server, 5.26 or later."
    )
    neo4j_username: str = Field(
        default="neo4j", validation_alias="NEO4J_USERNAME", description="On your own server."
    )
    neo4j_password: SecretStr = Field(
        default=SecretStr(""), validation_alias="NEO4J_PASSWORD", description="On your own server."
    )
    neo4j_database: str = Field(
        default="neo4j", validation_alias="NEO4J_DATABASE", description="On your own server."
    )
    server_heap: str = Field(
        default="2g", pattern=r"^\d+[mMgG]$", description="The managed server's Java heap."
    )
    maven_mirror: str | None = Field(
        default=None, description="A Maven repository to fetch Neo4j from, instead of Maven Central."
    )

    llm_base_url: str | None = Field(
        default=None, pattern=r"^https?://", description="An OpenAI-compatible endpoint, in Gemini's place."
    )
    llm_model: str = Field(default="default", description="The model that the endpoint is asked for.")
    llm_api_key: SecretStr | None = Field(default=None, description="For an endpoint that needs one.")
    gemini_model: str = Field(default_factory=_model("gemini-3.8-flash"), description="Extracts and judges.")
    gemini_answer_model: str = Field(
        default_factory=_model("gemini-3.8-flash"), description="Writes answers."
    )
    gemini_pages: bool = Field(default=True, description="Whether Gemini is shown scans and charts.")
    gemini_research_model: str = Field(
        default_factory=_model("gemini-4-hydrogen"), description="Writes a research's synthesis."
    )
    evidence_words: int = Field(
        default_factory=lambda earlier: 7000 if earlier.get("llm_base_url") else 30_000,
        ge=500,
        description="The most words that a model is shown at once. With an endpoint, 7000.",
    )
    judged_pairs: int = Field(
        default=2000, ge=0, description="The most pairs that a model judges in one run."
    )
    file_search: bool = Field(default=False, description="Retrieve with Gemini File Search too.")
    record_activity: bool = Field(default=True, description="Keep a record of searches and questions.")
    gemini_base_url: str | None = Field(
        default=None, pattern=r"^https?://", description="A gateway to use instead of Google's own address."
    )
    gemini_requests_per_minute: int = Field(
        default=300, ge=1, description="For each model, in all processes."
    )
    gemini_timeout: float = Field(default=120, gt=0, le=3600, description="Seconds to wait for one reply.")
    anthropic_api_key: SecretStr | None = Field(
        default=None, validation_alias="ANTHROPIC_API_KEY", description="For panels."
    )
    openai_api_key: SecretStr | None = Field(
        default=None, validation_alias="OPENAI_API_KEY", description="For panels."
    )
    perplexity_api_key: SecretStr | None = Field(
        default=None, validation_alias="PERPLEXITY_API_KEY", description="For panels."
    )
    zai_api_key: SecretStr | None = Field(
        default=None, validation_alias="ZAI_API_KEY", description="For panels."
    )
    anthropic_base_url: Gateway = None
    openai_base_url: Gateway = None
    perplexity_base_url: Gateway = None
    zai_base_url: Gateway = None
    panel_claude_models: PanelModels = "claude-sonnet-5-5, claude-opus-5-5"
    panel_gemini_models: PanelModels = "gemini-4-hydrogen, gemini-3.8-flash"
    panel_gpt_models: PanelModels = "gpt-6.2-sol, gpt-6-luna"
    panel_glm_models: PanelModels = "glm-5.3"
    panel_perplexity_models: PanelModels = "perplexity/sonar"
    panel_timeout: float = Field(default=1800, gt=0, le=86_400, description="Seconds for one model's reply.")
    cover_model: str = Field(default="gemini-3.1-flash-image", description="Draws a shared page's cover.")
    prices: Path | None = Field(
        default=None, description="A TOML file of prices, instead of the listed ones."
    )
    requests_per_minute: int = Field(default=600, ge=1, description="What one member may ask over REST.")
    session_hours: int = Field(default=168, ge=1, description="How long a sign-in to the web pages lasts.")
    oidc_issuer: str | None = Field(default=None, pattern=r"^https?://", description="For single sign-on.")
    oidc_client_id: str | None = Field(default=None, description="From the registration.")
    oidc_client_secret: SecretStr | None = Field(default=None, description="A public client has none.")
    oidc_claim: str = Field(default="email", description="The claim that is a member's name.")
    upload_megabytes: int = Field(default=200, ge=1, description="The largest request that uploads files.")
    query_seconds: float = Field(default=30, gt=0, description="For a member's or a model's Cypher.")
    url_timeout: float = Field(default=300, gt=0, le=86_400, description="Seconds for one download.")
    reader_timeout: float = Field(
        default=300, gt=0, le=86_400, description="Seconds for a small document. Larger ones get multiples."
    )
    reader_megabytes: int = Field(
        default=400, ge=1, description="Memory for reading a small document. Larger ones get multiples."
    )
    drive_credentials: Path | None = Field(default=None, description="A key file for Google Drive.")
    drive_base_url: str | None = Field(
        default=None, pattern=r"^https?://", description="A gateway to use instead of Drive's own address."
    )
    allowed_addresses: str = Field(
        default="", description="The private hosts and networks that members may have the server reach."
    )
    public_url: str | None = Field(
        default=None, pattern=r"^https?://[^\s<>|]+$", description="Where people reach the server, for links."
    )
    schedule: bool = Field(default=True, description="Whether `serve` makes and sends alerts and digests.")
    smtp_url: SecretStr | None = Field(default=None, description="The mail server that alerts go through.")
    whatsapp_base_url: str | None = Field(
        default=None, pattern=r"^https?://", description="A gateway to use instead of WhatsApp's own address."
    )
    secret_key: SecretStr | None = Field(
        default=None, min_length=32, description="Encrypts and signs, instead of `secret.key` in the home."
    )

    broker_url: Annotated[SecretStr, AfterValidator(_redis_address)] | None = Field(
        default=None, description="A Redis. With it, `evigraph worker` does the long work."
    )
    worker_timeout: float = Field(
        default=60, ge=2, le=3600, description="Seconds of silence before a worker's work goes to another."
    )
    log_format: Literal["auto", "json", "text"] = Field(
        default="auto",
        description="Of `serve` and `worker`. `auto` is text on a terminal, and JSON elsewhere.",
    )
    metrics_token: SecretStr | None = Field(
        default=None, min_length=16, description="The bearer token of /metrics, which is off without one."
    )

    embedding_model: str = Field(
        default="sentence-transformers/all-MiniLM-L6-v2", description="After a change, run `reindex`."
    )
    reranking_model: str = Field(default="cross-encoder/ms-marco-MiniLM-L6-v2", description="Ranks passages.")
    tagging_model: str = Field(default="dslim/bert-base-NER", description="Finds names.")
    reading_model: str = Field(default="deepset/tinyroberta-squad2", description="Marks short answers.")
    entailment_model: str = Field(
        default="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", description="Judges claims."
    )
    spacy_model: str = Field(default="en_core_web_sm", description="Parses sentences.")
    chain_weights: Path | None = Field(
        default=None, description="Weights for the chain search, instead of those that are shipped."
    )

    @property
    def workspace_folder(self) -> Path:
        """The workspace's stored files. It is deleted with the workspace."""
        return self.home / "files" / workspace_id(self.workspace)

    @property
    def other_languages(self) -> list[str]:
        """The languages other than English. `graph.embeddings` adds a workspace's own to the setting."""
        return [each for each in re.findall(r"\w+", self.languages) if each != "en"]

    @property
    def uses_gemini(self) -> bool:
        return self.extractor == "gemini" and bool(self.gemini_api_key or self.llm_base_url)

    @property
    def shows_pages(self) -> bool:
        """Whether the model is shown pictures. An endpoint's may be blind, and would then make a page up."""
        return self.gemini_pages and not self.llm_base_url


def load_settings(**overrides: Any) -> Settings:
    """Overrides that are None are left to the environment."""
    unknown = sorted(overrides.keys() - Settings.model_fields.keys())
    if unknown:
        raise UsageError(f"There is no setting called {', '.join(unknown)}.")
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        causes = [problem for problem in error.errors() if problem["type"] != "default_factory_not_called"]
        problems = [f"{problem['loc'][0]}: {problem['msg']}" for problem in causes]
        raise UsageError(f"A setting is wrong. {'; '.join(problems)}") from None
