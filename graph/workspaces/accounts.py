"""Members' accounts at a provider of single sign-on.

An account is linked as a key that has no secret. So admins see it among the keys, and can revoke it.
"""

import secrets

from ...core.errors import NotFoundError
from ...core.identity import Identity
from ...core.text import shortened
from ..database import Graph
from .members import LONGEST_NAME, Member, as_member


def members_for(graph: Graph, identity: Identity) -> list[Member]:
    """Find, in every workspace, the members linked to this account, and unlinked ones of its verified name.

    Beyond ASCII the case must match, as other letters lower to the same ones.
    """
    name = identity.name if identity.is_verified else None
    lowered = name.lower() if name and name.isascii() else None
    rows = graph.read(
        "members/of_account", issuer=identity.issuer, account=identity.account, name=name, lowered=lowered
    )
    return [as_member(row) for row in rows]


def link(graph: Graph, member: Member, identity: Identity) -> str:
    """Link a member to an account, unless they are linked already, and give the id of the linking key."""
    properties = {
        "id": secrets.token_hex(16),
        "name": shortened(f"single sign-on as {identity.name}", LONGEST_NAME),
        "hint": "",
        "issuer": identity.issuer,
        "account": identity.account,
    }
    for row in graph.record("members/link_account", member=member.id, properties=properties):
        return row["id"]
    raise NotFoundError(f"{member.name} is no longer a member of {member.workspace}.")
