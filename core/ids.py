"""Ids are hashed from what identifies a thing, so the same input gives the same graph on any machine."""

import hashlib
import json


def make_id(*parts: str | int | None) -> str:
    """128 bits, in hex. Stored graphs depend on the exact bytes that are hashed here."""
    identity = json.dumps(parts, separators=(",", ":"))
    return hashlib.sha256(identity.encode()).hexdigest()[:32]


def document_id(workspace: str, key: str) -> str:
    return make_id(workspace, "document", key)


def workspace_id(workspace: str) -> str:
    """Hash the workspace's name, which also makes it one token in the full-text index."""
    return make_id(workspace, "workspace")
