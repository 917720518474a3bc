"""The methods of `Evigraph` for those who come over REST: members, their keys and their jobs."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.workspaces import jobs, keys, members
from ...graph.workspaces.jobs import Job, JobOutcome
from ...graph.workspaces.keys import Key, NewKey
from ...graph.workspaces.members import Member, find_member, former_name
from ...ingest import inbox
from ...providers.llm.ledger import Ledger
from .base import Methods

if TYPE_CHECKING:
    from ..rest.server import Address


class Team(Methods):
    def serve(
        self,
        host: str = "127.0.0.1",
        port: int = 8000,
        *,
        on_ready: "Callable[[Address], None]" = lambda address: print(address.link),
    ) -> None:
        """Serve the REST API for every workspace, until the process is interrupted."""
        from ..rest.server import serve

        serve(self._graph, self.settings, host, port, on_ready)

    def members(self) -> list[Member]:
        return members.list_members(self._graph)

    def add_member(self, name: str, role: str = "reader") -> Member:
        added = members.add_member(self._graph, name, role)
        self._set_costs_aside(added.name)  # a call of a removed namesake may have ended after the removal
        return added

    def set_role(self, member: str, role: str) -> Member:
        """Here and below, a member is given by their id or name."""
        found = find_member(self._graph, member)
        return members.set_role(self._graph, found, role, keep_an_admin=not self._is_operator)

    def remove_member(self, member: str) -> Member:
        """With their keys and public links."""
        found = find_member(self._graph, member)
        members.remove_member(self._graph, found, keep_an_admin=not self._is_operator)
        self._set_costs_aside(found.name)
        return found

    def keys(self, member: str | None = None) -> list[Key]:
        """Without their secrets, which are not stored."""
        return keys.list_keys(self._graph, None if member is None else find_member(self._graph, member))

    def create_key(self, member: str, name: str = "key") -> NewKey:
        """Its `secret` cannot be shown again."""
        return keys.create_key(self._graph, find_member(self._graph, member), name)

    def revoke_key(self, id: str) -> Key:
        return keys.revoke_key(self._graph, id, keep_an_admin=not self._is_operator)

    def jobs(self, state: str | None = None, *, offset: int = 0, limit: int = DEFAULT_ROWS) -> Page[Job]:
        """The newest come first."""
        return jobs.list_jobs(self._graph, state, offset, limit)

    def job(self, id: str) -> Job:
        return jobs.read_job(self._graph, id)

    def job_outcomes(
        self, id: str, status: str | None = None, *, offset: int = 0, limit: int = DEFAULT_ROWS
    ) -> Page[JobOutcome]:
        return jobs.list_outcomes(self._graph, id, status, offset, limit)

    def cancel_job(self, id: str) -> Job:
        """The documents that it has committed stay."""
        return inbox.cancel(self._graph, self.settings, id)

    def _set_costs_aside(self, name: str) -> None:
        Ledger(self.settings.home, self.settings.workspace).rename_member(name, former_name(name))
