"""Gives an upload another name where its own is that of a different document."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import PurePosixPath

from ..core.errors import UnreadableError
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.catalogue import versions_bearing_on
from .sources.gathering import gather
from .sources.source import Source
from .sources.spool import Spool
from .sources.uploads import Upload


def keeping_both(graph: Graph, settings: Settings, uploads: Sequence[Upload]) -> list[Upload]:
    """Rename a second minutes.txt to minutes (2).txt. The same bytes again find their own name."""
    taken, kept = {each.key for each in uploads}, []
    for upload in uploads:
        path = PurePosixPath(upload.name)
        for number in count(1):
            name = str(path.with_stem(f"{path.stem} ({number})")) if number > 1 else None
            named = replace(upload, kept_as=name)
            if not (name and named.key in taken) and not _would_replace(graph, settings, named):
                taken.add(named.key)
                kept.append(named)
                break
    return kept


def _would_replace(graph: Graph, settings: Settings, upload: Upload) -> bool:
    if not (stored := versions_bearing_on(graph, [upload.key], [upload.key])):
        return False
    with Spool(settings.home) as spool, suppress(UnreadableError):  # it fails, and must not mark the other
        found = gather([upload], settings, spool).documents
        brought = {(each.key, each.sha256()) for each in found if isinstance(each, Source)}
        return not {(each.key, each.sha256) for each in stored} <= brought
    return True
