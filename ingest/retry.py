"""Reads again what has failed."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..core.errors import NotFoundError
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.failures import FailedDocument, list_failures, meant_by
from .folders import excludes_at, followed_folders
from .pipeline import IngestOptions, Outcome, carry_out, empty_plan
from .sources.files import path_of
from .sources.gathering import gather
from .sources.source import Found
from .sources.spool import Spool

logger = logging.getLogger(__name__)


def retry(
    graph: Graph, settings: Settings, references: Sequence[str], options: IngestOptions
) -> Iterator[Outcome]:
    failures = list_failures(graph)
    if references:
        failures = [each for reference in references for each in _named(reference, failures)]
    files = [file for file in map(_file_to_read, failures) if file]
    if not files:
        return
    plan, found, folders = empty_plan(graph, settings, options), Found(), followed_folders(graph, settings)
    with Spool(settings.home) as spool:
        for file in dict.fromkeys(files):
            # A message is read with its attachments, of which its folder may exclude some.
            found += gather([file], settings, spool, excludes_at(str(file), folders))
        plan.compare(found)
        yield from carry_out(graph, settings, plan, options)


def _file_to_read(failure: FailedDocument) -> str | Path | None:
    # A member's URL is not fetched as the operator, who may reach any address.
    if failure.file is None:
        logger.warning("%s was sent to the server, and has to be sent again.", failure.key)
        return None
    path = path_of(failure.file)
    if not path.is_absolute():
        return failure.file
    if path.is_dir():
        logger.warning("%s is a folder. `evigraph sync` tries it again, with its excludes.", failure.key)
        return None
    return path


def _named(reference: str, failures: list[FailedDocument]) -> list[FailedDocument]:
    if not (found := meant_by(reference, failures)):
        raise NotFoundError(f"{reference} has not failed. See `evigraph documents list --failed`.")
    return found
