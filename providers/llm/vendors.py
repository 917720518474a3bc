"""The vendors of a panel as one person can use them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...core.settings import Settings
from .access import Access
from .catalogue import Model, Provider
from .client import Client
from .failures import CallError
from .ledger import Ledger
from .messages import Reply, Request

MOST_OUTPUT_TOKENS = 32_000  # thinking included


@dataclass(frozen=True)
class Vendors:
    settings: Settings
    keys: Mapping[Provider, str] = field(repr=False)
    ledger: Ledger

    def call(self, model: Model, request: Request) -> Reply:
        """Ask a model. Raises a CallError if no reply can be had."""
        if model.provider not in self.keys:
            raise CallError(f"There is no key for {model.provider.label} any more. Enter one.", "NO_KEY")
        access = Access.for_a_panel(self.settings, model, self.keys[model.provider])
        at_length = replace(request, most_output_tokens=MOST_OUTPUT_TOKENS, thinking=None)
        return Client(self.settings, model=access, ledger=self.ledger).generate(at_length)
