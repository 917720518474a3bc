"""The methods of `Evigraph` for the channels that alerts and digests go out on."""

from typing import Annotated

from ...core.errors import UsageError
from ...graph.paging import DEFAULT_ROWS, Page
from ...insights.alerts import channels, deliveries
from ...insights.alerts.channels import Address, Channel, NewChannel, Receives
from ...insights.alerts.deliveries import Delivery, State
from ...insights.alerts.subscribing import recipient
from ...providers.channels.targets import LONGEST_ADDRESS, ChannelKind
from ..arguments import ForMember, Limit, Name, Offset
from ..operation import ADMIN, READER, Argument, operation
from .base import Methods

Which = Annotated[str, Argument("Its name or id.")]
Shared = Annotated[bool, Argument("The workspace's own, which rules post to.", is_local=True)]
SHARED = {"shared": True, "member": None}  # over REST these have routes of their own, for admins


class Channels(Methods):
    @operation(READER, "POST /channels", command="channels add", status=201)
    @operation(ADMIN, "POST /shared-channels", status=201, fixed=SHARED, name="add_shared_channel")
    def add_channel(
        self,
        address: Annotated[str, Argument("An e-mail address or a URL.", most=LONGEST_ADDRESS)],
        member: ForMember = None,
        *,
        shared: Shared = False,
        kind: Annotated[str | None, Argument("For a server of your own.", choices=ChannelKind)] = None,
        name: Annotated[Name | None, Argument("By default, its kind.")] = None,
        receives: Annotated[str, Argument(choices=Receives)] = "all",
    ) -> NewChannel:
        """Add a channel. Its address is stored encrypted, and a webhook's secret is shown once.

        A member's private address is refused, unless the operator has allowed it.
        """
        given = Address(address, kind, is_guarded=not self._is_operator)
        return channels.add(self._graph, self.settings, self._owner(member, shared), given, name, receives)

    @operation(READER, "GET /channels", command="channels list")
    @operation(ADMIN, "GET /shared-channels", fixed=SHARED, name="list_shared_channels")
    def channels(self, member: ForMember = None, *, shared: Shared = False) -> list[Channel]:
        """List the channels, without their addresses."""
        return channels.list_channels(self._graph, self._owner(member, shared))

    @operation(READER, "POST /channels/{channel_id}/test", command="channels test")
    @operation(
        ADMIN, "POST /shared-channels/{shared_channel_id}/test", fixed=SHARED, name="test_shared_channel"
    )
    def test_channel(self, channel: Which, member: ForMember = None, *, shared: Shared = False) -> Delivery:
        """Send a test message, and say whether it has arrived."""
        owner = self._owner(member, shared)
        return deliveries.try_out(
            self._graph, self.settings, owner, channels.find(self._graph, owner, channel)
        )

    @operation(READER, "POST /channels/{channel_id}/retry", command="channels retry")
    @operation(
        ADMIN, "POST /shared-channels/{shared_channel_id}/retry", fixed=SHARED, name="retry_shared_channel"
    )
    def retry_channel(
        self, channel: Which, member: ForMember = None, *, shared: Shared = False
    ) -> list[Delivery]:
        """Send at once what has not arrived there, even if it has been given up."""
        found = channels.find(self._graph, self._owner(member, shared), channel)
        return deliveries.retry(self._graph, self.settings, found)

    @operation(READER, "DELETE /channels/{channel_id}", command="channels remove")
    @operation(
        ADMIN, "DELETE /shared-channels/{shared_channel_id}", fixed=SHARED, name="remove_shared_channel"
    )
    def remove_channel(self, channel: Which, member: ForMember = None, *, shared: Shared = False) -> Channel:
        """Remove a channel, with what was waiting for it."""
        found = channels.find(self._graph, self._owner(member, shared), channel)
        channels.remove(self._graph, found)
        return found

    @operation(READER, "GET /deliveries", command="channels history")
    @operation(ADMIN, "GET /shared-deliveries", fixed=SHARED, name="list_shared_deliveries")
    def deliveries(
        self,
        member: ForMember = None,
        *,
        shared: Shared = False,
        state: Annotated[str | None, Argument(choices=State)] = None,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[Delivery]:
        """List the deliveries to the channels, the newest first."""
        return deliveries.list_deliveries(self._graph, self._owner(member, shared), state, offset, limit)

    def _owner(self, member: str | None, shared: bool) -> str | None:
        if shared and member:
            raise UsageError("A channel is either shared or one member's.")
        return None if shared else recipient(self._graph, member)
