"""The methods of `Evigraph` for those who come over REST: members, their keys and their jobs."""

from typing import Annotated

from ...core.choices import choose
from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.workspaces import jobs, keys, members
from ...graph.workspaces.jobs import Job, JobOutcome, JobState, OutcomeStatus
from ...graph.workspaces.keys import Key, NewKey
from ...graph.workspaces.members import Member, Role, find_member, former_name
from ...ingest import inbox
from ...providers.llm.ledger import Ledger
from ..arguments import Limit, Name, Offset
from ..operation import ADMIN, EDITOR, READER, Argument, operation
from .base import Methods

Who = Annotated[str, Argument("A member's name or id.", field="member_id")]
RoleName = Annotated[str, Argument(choices=Role)]


class Team(Methods):
    @operation(ADMIN, "GET /members", command="members list")
    def members(self, *, role: Annotated[str | None, Argument(choices=Role)] = None) -> list[Member]:
        """List the members, by name."""
        wanted = role and choose(Role, role, "role")
        return [each for each in members.list_members(self._graph) if wanted in (None, each.role)]

    @operation(ADMIN, "POST /members", command="members add", status=201)
    def add_member(
        self, name: Name, role: Annotated[RoleName, Argument(flags="--role")] = "reader"
    ) -> Member:
        """Add a member. They can do nothing until they have a key."""
        added = members.add_member(self._graph, name, role)
        self._set_costs_aside(added.name)  # a call of a removed namesake may have ended after the removal
        return added

    @operation(ADMIN, "PATCH /members/{member_id}", command="members set-role", name="change_member")
    def set_role(self, member: Who, role: RoleName) -> Member:
        """Change a member's role, for all their keys at once."""
        found = find_member(self._graph, member)
        return members.set_role(self._graph, found, role, keep_an_admin=not self._is_operator)

    @operation(ADMIN, "DELETE /members/{member_id}", command="members remove")
    def remove_member(self, member: Who) -> Member:
        """Remove a member, with their keys and public links. What they have uploaded stays."""
        found = find_member(self._graph, member)
        members.remove_member(self._graph, found, keep_an_admin=not self._is_operator)
        self._set_costs_aside(found.name)
        return found

    @operation(ADMIN, "GET /keys", command="keys list")
    def keys(self, member: Annotated[Who | None, Argument("Only this member's.")] = None) -> list[Key]:
        """List the keys, the oldest first. Their secrets are not stored."""
        return keys.list_keys(self._graph, None if member is None else find_member(self._graph, member))

    @operation(ADMIN, "POST /keys", command="keys create", status=201)
    def create_key(
        self, member: Who, name: Annotated[Name, Argument("What it is for.", flags="--name")] = "key"
    ) -> NewKey:
        """Make a key. Its secret is shown this once."""
        return keys.create_key(self._graph, find_member(self._graph, member), name)

    @operation(ADMIN, "POST /keys/{key_id}/revoke", command="keys revoke")
    def revoke_key(self, id: Annotated[str, Argument("From `evigraph keys list`.")]) -> Key:
        """Revoke a key. It is refused from the next request on, and stays on the list."""
        return keys.revoke_key(self._graph, id, keep_an_admin=not self._is_operator)

    @operation(READER, "GET /jobs")
    def jobs(
        self,
        state: Annotated[str | None, Argument(choices=JobState)] = None,
        *,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[Job]:
        """List the jobs, the newest first."""
        return jobs.list_jobs(self._graph, state, offset, limit)

    @operation(READER, "GET /jobs/{job_id}")
    def job(self, id: str) -> Job:
        """Give a job. Poll it until `finished` is set."""
        return jobs.read_job(self._graph, id)

    @operation(READER, "GET /jobs/{job_id}/outcomes")
    def job_outcomes(
        self,
        id: str,
        status: Annotated[str | None, Argument(choices=OutcomeStatus)] = None,
        *,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[JobOutcome]:
        """List what has become of each of a job's documents so far."""
        return jobs.list_outcomes(self._graph, id, status, offset, limit)

    @operation(EDITOR, "POST /jobs/{job_id}/cancel")
    def cancel_job(self, id: str) -> Job:
        """End a job: a queued one at once, and a running one at its next step. What it committed stays."""
        return inbox.cancel(self._graph, self.settings, id)

    def _set_costs_aside(self, name: str) -> None:
        Ledger(self.settings.home, self.settings.workspace).rename_member(name, former_name(name))
