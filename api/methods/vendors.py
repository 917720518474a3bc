"""The methods of `Evigraph` for the providers: keys, prices, and the record of what was spent."""

import datetime

from ...core.choices import choose
from ...graph.paging import DEFAULT_ROWS, MOST_ROWS, Page, require_between
from ...graph.workspaces import provider_keys
from ...graph.workspaces.members import find_member
from ...providers.llm import audit
from ...providers.llm.audit import CallFilter, CostTotal, Grouping, ProviderCall
from ...providers.llm.catalogue import Provider
from ...providers.llm.ledger import Ledger
from ...research.panel import offers
from ...research.panel.offers import ModelPrice, ProviderOffer
from .base import Methods


class Vendors(Methods):
    def providers(self, member: str | None = None) -> list[ProviderOffer]:
        """As the operator can use them, or a member."""
        name = find_member(self._graph, member).name if member else None
        return offers.offers(self._graph, self.settings, name)

    def set_provider_key(self, member: str, provider: str, key: str | None) -> None:
        """A member's own key, which their panels use instead of the server's. None removes it."""
        name, chosen = find_member(self._graph, member).name, choose(Provider, provider, "provider")
        provider_keys.set_key(self._graph, self.settings, name, chosen, key)

    def pricing(self) -> list[ModelPrice]:
        """Needs no database."""
        return offers.prices(self.settings)

    def cost_totals(
        self, by: str = "model", *, member: str | None = None, since: datetime.date | None = None
    ) -> list[CostTotal]:
        """By `research`, `model` or `member`, the dearest first. Needs no database."""
        ledger = Ledger(self.settings.home, self.settings.workspace)
        return audit.totals(ledger, choose(Grouping, by, "grouping"), CallFilter(member, since=since))

    def provider_calls(
        self,
        *,
        member: str | None = None,
        research: str | None = None,
        model: str | None = None,
        since: datetime.date | None = None,
        offset: int = 0,
        limit: int = DEFAULT_ROWS,
    ) -> Page[ProviderCall]:
        """The audit log, the newest first. Needs no database."""
        require_between("limit", limit, 1, MOST_ROWS)
        ledger = Ledger(self.settings.home, self.settings.workspace)
        calls, total = audit.calls(ledger, CallFilter(member, research, model, since), offset, limit)
        return Page(calls, total, offset, limit)
