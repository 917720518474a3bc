"""Reads again what has failed."""

import logging
from collections.abc import Iterator, Sequence

from ..core.errors import NotFoundError
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.failures import FailedDocument, list_failures, meant_by
from .pipeline import IngestOptions, Outcome, ingest
from .sources.files import path_of

logger = logging.getLogger(__name__)


def retry(
    graph: Graph, settings: Settings, references: Sequence[str], options: IngestOptions
) -> Iterator[Outcome]:
    failures = list_failures(graph)
    if references:
        failures = [each for reference in references for each in _named(reference, failures)]
    files = []
    for failure in failures:
        # A member's URL is not fetched as the operator, who may reach any address.
        if failure.file is None:
            logger.warning("%s was sent to the server, and has to be sent again.", failure.key)
        elif path_of(failure.file).is_dir():
            logger.warning("%s is a folder. `evigraph sync` tries it again, with its excludes.", failure.key)
        else:
            file = path_of(failure.file)
            files.append(file if file.is_absolute() else failure.file)
    if files:
        yield from ingest(graph, settings, list(dict.fromkeys(files)), options)


def _named(reference: str, failures: list[FailedDocument]) -> list[FailedDocument]:
    if not (found := meant_by(reference, failures)):
        raise NotFoundError(f"{reference} has not failed. See `evigraph documents list --failed`.")
    return found
