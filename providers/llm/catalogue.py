"""The providers, and the models that the operator offers of each."""

from dataclasses import dataclass
from enum import StrEnum

from ...core.errors import UsageError
from ...core.settings import Settings


class Provider(StrEnum):
    """A panel's vendors, in the order in which they are preferred for writing a synthesis."""

    CLAUDE = "claude"
    GEMINI = "gemini"
    GPT = "gpt"
    GLM = "glm"
    PERPLEXITY = "perplexity"

    @property
    def label(self) -> str:
        return self.name if self in (Provider.GPT, Provider.GLM) else self.name.title()

    @property
    def company(self) -> str:
        """The company's name in genai-prices."""
        companies = {"claude": "anthropic", "gemini": "google", "gpt": "openai", "glm": "zai"}
        return companies.get(self, self.value)

    @property
    def key_variable(self) -> str:
        return f"{self._prefix}_api_key".upper()

    def key_in(self, settings: Settings) -> str | None:
        key = getattr(settings, f"{self._prefix}_api_key")
        return key.get_secret_value().strip() if key else None

    def base_url_in(self, settings: Settings) -> str | None:
        return getattr(settings, f"{self._prefix}_base_url")

    @property
    def _prefix(self) -> str:
        return "gemini" if self is Provider.GEMINI else self.company


@dataclass(frozen=True)
class Model:
    provider: Provider
    id: str

    @property
    def is_deep(self) -> bool:
        """Whether it is a deep-research model, which takes many minutes and always searches."""
        return "deep-research" in self.id

    @property
    def can_synthesise(self) -> bool:
        """Whether it can merge results without adding from the web, as models built on search cannot."""
        return self.provider is not Provider.PERPLEXITY and not self.is_deep


def offered(settings: Settings) -> list[Model]:
    """List the models that a panel may ask. A provider's first is its usual one."""
    return [
        Model(provider, id)
        for provider in Provider
        for id in getattr(settings, f"panel_{provider}_models").replace(",", " ").split()
    ]


def model_called(settings: Settings, name: str) -> Model:
    """Find a model by its id, or by its provider's name."""
    models, wanted = offered(settings), name.strip().casefold()
    for model in models:
        if wanted in (model.id.casefold(), model.provider, model.provider.company):
            return model
    names = [*dict.fromkeys(each.provider for each in models), *(each.id for each in models)]
    raise UsageError(f"There is no model {name} on offer. Choose from {', '.join(names)}.")
