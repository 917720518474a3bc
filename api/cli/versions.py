"""Displays a document's versions."""

from typing import Any

from ...graph.versions.history import Version
from ..methods.versions import Versions
from .displays import rows

_HOW_KNOWN = {"stated": "it says so", "inferred": "text, title and date", "person": "a person said so"}


@rows(Versions.versions, Versions.supersede, Versions.separate_versions)
def _row(each: Version) -> dict[str, Any]:
    return {
        "document": each.path,
        "date": each.date,
        "status": "current" if each.is_current else "replaced",
        "known from": _HOW_KNOWN.get(each.method or ""),
    }
