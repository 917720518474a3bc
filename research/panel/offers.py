"""What someone can choose from: the providers that they have a key for, and what the models cost."""

from dataclasses import dataclass
from typing import Literal

from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.workspaces.provider_keys import own_keys
from ...providers.llm.catalogue import Model, Provider, offered
from ...providers.prices import Rates, listed_rates, overrides_in


@dataclass(frozen=True)
class ProviderOffer:
    """A provider and its models.

    `key` says whose key would be used, and never what it is. The usual model comes first.
    """

    provider: Provider
    key: Literal["own", "server"] | None
    models: list[str]
    synthesis_models: list[str]


@dataclass(frozen=True)
class ModelPrice:
    provider: Provider
    model: str
    source: Literal["listed", "operator", "unpriced"]
    rates: Rates | None


def offers(graph: Graph, settings: Settings, member: str | None) -> list[ProviderOffer]:
    own = own_keys(graph, member)

    def offer(provider: Provider) -> ProviderOffer:
        models = [each for each in offered(settings) if each.provider is provider]
        key = "own" if provider in own else "server" if provider.key_in(settings) else None
        writers = [each.id for each in models if each.can_synthesise]
        return ProviderOffer(provider, key, [each.id for each in models], writers)

    return [offer(provider) for provider in Provider]


def prices(settings: Settings) -> list[ModelPrice]:
    overrides = overrides_in(settings.prices)

    def price(model: Model) -> ModelPrice:
        if model.id in overrides:
            return ModelPrice(model.provider, model.id, "operator", overrides[model.id])
        rates = listed_rates(model.provider.company, model.id)
        return ModelPrice(model.provider, model.id, "listed" if rates else "unpriced", rates)

    return [price(each) for each in [*offered(settings), Model(Provider.GEMINI, settings.cover_model)]]
