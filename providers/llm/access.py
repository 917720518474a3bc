"""Which model is called, where and with which key, and whether a workspace's text may go there."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ...core.errors import UsageError
from ...core.settings import Settings
from .catalogue import Model, Provider
from .ledger import Ledger

_ADAPTERS = {Provider.CLAUDE: "anthropic", Provider.GEMINI: "google", None: "compatible"}


@dataclass(frozen=True)
class Access:
    provider: Provider | None  # None for the operator's own compatible endpoint
    model: str
    key: str = field(repr=False)
    base_url: str | None
    timeout: float
    is_for_a_panel: bool = (
        False  # with a member's key and a model of their choice, not the operator's settings
    )

    @classmethod
    def usual(cls, settings: Settings, model: str) -> "Access":
        """Gemini, or the endpoint that stands in for it."""
        if settings.llm_base_url:
            # Without a key of ours, the SDK would send this server the user's OPENAI_API_KEY.
            key = settings.llm_api_key.get_secret_value() if settings.llm_api_key else "none"
            return cls(None, model, key, settings.llm_base_url, settings.gemini_timeout)
        if not (key := Provider.GEMINI.key_in(settings)):
            raise UsageError(
                "The extractor gemini needs a key. Set GEMINI_API_KEY, or choose another extractor."
            )
        return cls(Provider.GEMINI, model, key, settings.gemini_base_url, settings.gemini_timeout)

    @classmethod
    def for_a_panel(cls, settings: Settings, model: Model, key: str) -> "Access":
        return cls(
            model.provider, model.id, key, model.provider.base_url_in(settings), settings.panel_timeout, True
        )

    @property
    def adapter(self) -> str:
        return _ADAPTERS.get(self.provider, "openai")

    @property
    def label(self) -> str:
        return (
            self.provider.label
            if self.provider
            else f"The model server at {urlsplit(self.base_url).hostname}"
        )

    @property
    def company(self) -> str | None:
        """The company under which the model's price is listed. An endpoint has none."""
        return self.provider and self.provider.company


def is_allowed(settings: Settings) -> bool:
    """Whether this workspace's text may be sent to be read, without asking again."""
    return settings.uses_gemini and has_consent(settings)


def may_write(settings: Settings) -> bool:
    """Whether a model writes the answers and judges.

    The operator's own endpoint does so with any extractor.
    """
    return bool(settings.llm_base_url) or is_allowed(settings)


def uses_file_search(settings: Settings) -> bool:
    return settings.file_search and not settings.llm_base_url and is_allowed(settings)


def has_consent(settings: Settings) -> bool:
    """Whether text may go to the model. Whoever names an endpoint has agreed by that."""
    return bool(settings.llm_base_url) or Ledger(settings.home, settings.workspace).has_consent()
