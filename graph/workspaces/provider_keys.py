"""Members' own keys to the vendors. Each is kept encrypted on its member's node, and so goes with them."""

import re

from ...core.errors import UsageError
from ...core.settings import Settings
from ...providers import vault
from ...providers.llm.catalogue import Provider
from ..database import Graph
from .members import member_id

KEY_PATTERN = r"^[!-~]{8,500}$"
_PROPERTIES = {f"{provider}_key": provider for provider in Provider}


def set_key(graph: Graph, settings: Settings, member: str, provider: Provider, key: str | None) -> None:
    """Store the key of the member with this name. None removes the one that they have."""
    if key is not None and not re.fullmatch(KEY_PATTERN, key.strip()):
        raise UsageError("That is no key. One has 8 to 500 letters, digits and signs, and no spaces.")
    properties = {f"{provider}_key": vault.encrypt(settings, key.strip()) if key else None}
    graph.record("provider_keys/set", member=member_id(graph.workspace, member), properties=properties)


def own_keys(graph: Graph, member: str | None) -> dict[Provider, str]:
    """Read a member's keys, still encrypted."""
    if member is None:
        return {}
    rows = graph.read("provider_keys/read", member=member_id(graph.workspace, member), names=[*_PROPERTIES])
    return {_PROPERTIES[row["name"]]: row["encrypted"] for row in rows}


def usable_keys(graph: Graph, settings: Settings, member: str | None) -> dict[Provider, str]:
    """Give the key to use for each provider: the member's own, or else the server's."""
    servers = {provider: key for provider in Provider if (key := provider.key_in(settings))}
    return servers | {each: vault.decrypt(settings, key) for each, key in own_keys(graph, member).items()}
