"""The methods of `Evigraph` for the providers: keys, prices, and the record of what was spent."""

from typing import Annotated

from pydantic import Field

from ...core.choices import choose
from ...graph.paging import DEFAULT_ROWS, MOST_ROWS, Page, require_between
from ...graph.workspaces import provider_keys
from ...graph.workspaces.members import find_member
from ...graph.workspaces.provider_keys import KEY_PATTERN
from ...providers.llm import audit
from ...providers.llm.audit import CallFilter, CostTotal, Grouping, ProviderCall
from ...providers.llm.catalogue import Provider
from ...providers.llm.ledger import Ledger, Spending
from ...research.panel import offers
from ...research.panel.offers import ModelPrice, ProviderOffer
from ..arguments import ForMember, Limit, Offset, Since
from ..operation import EDITOR, READER, Argument, operation
from .base import Methods

Whose = Annotated[str | None, Argument("Only this member's, by name.")]


class Vendors(Methods):
    @operation(READER, "GET /providers", command="providers list", wrap="providers")
    def providers(self, member: ForMember = None) -> list[ProviderOffer]:
        """List the providers, their models, and whose key would be used."""
        name = find_member(self._graph, member).name if member else None
        return offers.offers(self._graph, self.settings, name)

    @operation(EDITOR, "PUT /providers/key")
    @operation(
        EDITOR,
        "DELETE /providers/key",
        command="providers remove-key",
        fixed={"key": None},
        name="remove_provider_key",
        help="Remove a member's own key.",
    )
    def set_provider_key(
        self,
        member: Annotated[str, Argument(is_caller=True)],
        provider: Annotated[str, Argument(choices=Provider, example="claude")],
        key: Annotated[str | None, Argument(schema=Annotated[str, Field(pattern=KEY_PATTERN)])],
    ) -> None:
        """Store a member's own key, encrypted, for their panels to use. Nothing gives it back.

        None removes it.
        """
        name, chosen = find_member(self._graph, member).name, choose(Provider, provider, "provider")
        provider_keys.set_key(self._graph, self.settings, name, chosen, key)

    @operation(READER, "GET /pricing", command="providers prices", wrap="prices", name="get_pricing")
    def pricing(self) -> list[ModelPrice]:
        """List the prices, in US dollars for a million tokens or for one search. Needs no database."""
        return offers.prices(self.settings)

    @operation(READER, "GET /providers/costs", wrap="totals", name="get_cost_totals")
    def cost_totals(
        self,
        by: Annotated[str, Argument(choices=Grouping)] = "model",
        *,
        member: Whose = None,
        since: Since = None,
    ) -> list[CostTotal]:
        """Total the costs, the dearest first. A member who is no admin gets only their own."""
        chosen = CallFilter(self._whose_calls(member), since=since)
        return audit.totals(self._ledger, choose(Grouping, by, "grouping"), chosen)

    @operation(READER, "GET /providers/calls", command="providers calls")
    def provider_calls(
        self,
        *,
        member: Whose = None,
        research: Annotated[str | None, Argument("A research's id.")] = None,
        model: str | None = None,
        since: Since = None,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[ProviderCall]:
        """Show the audit log of calls, the newest first. A member who is no admin gets only their own."""
        require_between("limit", limit, 1, MOST_ROWS)
        chosen = CallFilter(self._whose_calls(member), research, model, since)
        calls, total = audit.calls(self._ledger, chosen, offset, limit)
        return Page(calls, total, offset, limit)

    @operation(READER, "GET /costs")
    def costs(self) -> list[Spending]:
        """Total the workspace's calls to providers by purpose and model, in US dollars. Needs no database."""
        return self._ledger.totals()

    def _whose_calls(self, member: str | None) -> str | None:
        return member if self._is_operator or self._viewer.is_admin else self._viewer.name

    @property
    def _ledger(self) -> Ledger:
        return Ledger(self.settings.home, self.settings.workspace)
