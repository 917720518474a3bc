"""Takes what people have decided about a document along to its new key."""

from collections.abc import Mapping

from ...core.ids import document_id
from ..database import Transaction
from ..resolution.decisions import move_splits
from ..versions.decisions import move_version_decisions
from .tags import move_tags
from .upkeep import move_upkeep


def move_decisions(transaction: Transaction, moved_from: Mapping[str, str]) -> None:
    """Move decisions with their documents, all at once. `moved_from` gives each new key's old one."""
    steps = [(old, new) for new, old in moved_from.items()]
    if any(old in moved_from for old, _ in steps):  # one takes the place of another, so all first step aside
        steps = [(old, f"moving:{old}") for old, _ in steps] + [(f"moving:{old}", new) for old, new in steps]
    for old, new in steps:
        move_tags(transaction, old, new)
        move_splits(transaction, old, new)
        move_upkeep(transaction, old, new)
        move_version_decisions(transaction, old, new)
        transaction.run("matrix/move_decisions", old=old, new=new)
    if steps:
        moves = [[document_id(transaction.workspace, key) for key in step] for step in steps]
        transaction.run("alerts/follow_moves", moves=moves)
