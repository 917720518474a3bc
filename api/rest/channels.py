"""Routes for the caller's own channels, and for those that the workspace's rules share."""

from pydantic import Field

from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...insights.alerts.channels import Channel, NewChannel, Receives
from ...insights.alerts.deliveries import Delivery, State
from ...providers.channels.targets import LONGEST_ADDRESS, ChannelKind
from .errors import documented
from .guard import ADMIN, READER, Caller, CallersWorkspace, guarded_router
from .members import Name
from .parameters import Body, Id, Limit, Offset

router = guarded_router("channels")


class ChannelRequest(Body):
    """`kind` is needed only for a server of one's own that speaks as Slack or ntfy does."""

    address: str = Field(min_length=1, max_length=LONGEST_ADDRESS)
    kind: ChannelKind | None = None
    name: Name | None = None
    receives: Receives = Receives.ALL


@router.get("/channels", openapi_extra=READER)
def list_channels(
    workspace: CallersWorkspace, caller: Caller, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Channel]:
    """The caller's, without their addresses."""
    return page_of(workspace.channels(caller.id), offset, limit)


@router.post("/channels", status_code=201, responses=documented(409), openapi_extra=READER)
def add_channel(workspace: CallersWorkspace, caller: Caller, channel: ChannelRequest) -> NewChannel:
    """A private address is refused, unless the operator has allowed it. A webhook's secret is shown once."""
    return workspace.add_channel(member=caller.id, **channel.model_dump())


@router.post("/channels/{channel_id}/test", openapi_extra=READER)
def test_channel(workspace: CallersWorkspace, caller: Caller, channel_id: Id) -> Delivery:
    """The reply says whether the message has arrived, and if not, why."""
    return workspace.test_channel(channel_id, caller.id)


@router.post("/channels/{channel_id}/retry", openapi_extra=READER)
def retry_channel(workspace: CallersWorkspace, caller: Caller, channel_id: Id) -> Page[Delivery]:
    """Send at once what has not arrived there, up to the first that fails again."""
    return page_of(workspace.retry_channel(channel_id, caller.id), 0, DEFAULT_ROWS)


@router.delete("/channels/{channel_id}", status_code=204, openapi_extra=READER)
def remove_channel(workspace: CallersWorkspace, caller: Caller, channel_id: Id) -> None:
    """With what was waiting for it."""
    workspace.remove_channel(channel_id, caller.id)


@router.get("/deliveries", openapi_extra=READER)
def list_deliveries(
    workspace: CallersWorkspace,
    caller: Caller,
    state: State | None = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[Delivery]:
    """To the caller's channels, the newest first."""
    return workspace.deliveries(caller.id, state=state, offset=offset, limit=limit)


@router.get("/shared-channels", openapi_extra=ADMIN)
def list_shared_channels(
    workspace: CallersWorkspace, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Channel]:
    """Those that rules can post to."""
    return page_of(workspace.channels(shared=True), offset, limit)


@router.post("/shared-channels", status_code=201, responses=documented(409), openapi_extra=ADMIN)
def add_shared_channel(workspace: CallersWorkspace, channel: ChannelRequest) -> NewChannel:
    """It gets nothing until a rule names it."""
    return workspace.add_channel(shared=True, **channel.model_dump())


@router.post("/shared-channels/{shared_channel_id}/test", openapi_extra=ADMIN)
def test_shared_channel(workspace: CallersWorkspace, shared_channel_id: Id) -> Delivery:
    """The reply says whether the message has arrived, and if not, why."""
    return workspace.test_channel(shared_channel_id, shared=True)


@router.post("/shared-channels/{shared_channel_id}/retry", openapi_extra=ADMIN)
def retry_shared_channel(workspace: CallersWorkspace, shared_channel_id: Id) -> Page[Delivery]:
    """Send at once what has not arrived there, up to the first that fails again."""
    return page_of(workspace.retry_channel(shared_channel_id, shared=True), 0, DEFAULT_ROWS)


@router.delete("/shared-channels/{shared_channel_id}", status_code=204, openapi_extra=ADMIN)
def remove_shared_channel(workspace: CallersWorkspace, shared_channel_id: Id) -> None:
    """With what was waiting for it."""
    workspace.remove_channel(shared_channel_id, shared=True)


@router.get("/shared-deliveries", openapi_extra=ADMIN)
def list_shared_deliveries(
    workspace: CallersWorkspace, state: State | None = None, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Delivery]:
    """To the shared channels, the newest first."""
    return workspace.deliveries(shared=True, state=state, offset=offset, limit=limit)
