"""From what someone names, of whatever kind, to the documents in it."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path, PurePath

from ...core.settings import Settings
from .contents import documents_in
from .drive import DriveSearch, drive_key
from .exclusion import Excludes, patterns_over
from .files import search
from .mail import unfolded
from .source import Found, Source
from .spool import Spool
from .uploads import Upload, in_upload
from .urls import Url, download_all, is_url

logger = logging.getLogger(__name__)
Given = str | Path | Upload | Url


def gather(
    given: Sequence[Given],
    settings: Settings,
    spool: Spool,
    exclude: Sequence[str] = (),
    is_current: Callable[[Source], bool] | None = None,
    kept: Excludes | None = None,
) -> Found:
    """The documents, in the order given. `exclude` comes on top of the excludes that folders have `kept`.

    What `is_current` says the graph has already need not be fetched from Drive.
    """
    kept = kept or {}
    typed = [_typed(each) if isinstance(each, str) else each for each in given]
    urls = list(dict.fromkeys(each for each in typed if isinstance(each, Url)))
    downloaded = dict(zip(urls, download_all(urls, settings, spool), strict=True)) if urls else {}
    found = Found(is_from_job=any(isinstance(each, Upload | Url) for each in given))
    for each in typed:
        own = list(exclude)
        if isinstance(each, Url):
            file = downloaded[each]
            more = Found(list(documents_in(file)) if isinstance(file, Source) else [file])
        elif isinstance(each, Upload):
            more = Found(list(in_upload(each)))
        elif isinstance(each, str) and (key := drive_key(each)):
            drive = DriveSearch(settings, spool, is_current)
            own += drive.excludes_at(key, kept)
            more = drive.find(key, own)
        else:
            more = search(each, exclude, kept)
        more.documents = [
            part
            for file in more.documents
            for part in unfolded([file], spool, [*own, *patterns_over(file.key, kept)])
        ]
        found += more
    return found


def warn_of_unsupported(found: Found) -> None:
    endings = Counter(PurePath(file).suffix.lower() or "no ending" for file in found.unsupported)
    if endings:
        counts = ", ".join(f"{count:,} {ending}" for ending, count in endings.most_common())
        logger.warning("Passed over, as their types cannot be read: %s.", counts)
    if found.restricted:
        logger.warning(
            "Left out, as fewer people may open them in Drive than their folder: %s. "
            "To show one to every member, ingest it by itself.",
            ", ".join(found.restricted),
        )
    if found.removed:
        logger.warning("Passed over %s that you removed. `evigraph ingest` reads them again.", found.removed)


def _typed(text: str) -> str | Url:
    return Url(text) if is_url(text) and not drive_key(text) else text
