"""Reads again what has failed."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..core.errors import NotFoundError
from ..core.keys import path_of
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.failures import FailedDocument, list_failures, meant_by
from .folders import excludes_of, excluding_folder, followed_folders
from .options import IngestOptions
from .pipeline import Outcome, carry_out, empty_plan
from .planning import settle
from .runs import running
from .sources.gathering import gather
from .sources.spool import Spool

logger = logging.getLogger(__name__)


def retry(
    graph: Graph, settings: Settings, references: Sequence[str], options: IngestOptions
) -> Iterator[Outcome]:
    failures = list_failures(graph)
    if references:
        failures = [each for reference in references for each in _named(reference, failures)]
    folders = followed_folders(graph, settings)
    wanted = [each for each in failures if not excluding_folder(each.file or "", folders)]
    files = list(dict.fromkeys(file for file in map(_file_to_read, wanted) if file))
    if not files:
        return
    with running(graph, settings) as graph, Spool(settings.home) as spool:
        plan = empty_plan(graph, settings, options)
        # A message is read with its attachments, of which its folder may exclude some.
        plan.compare(gather(files, settings, spool, kept=excludes_of(folders)))
        settle(graph, plan, list(plan.stored), options)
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
