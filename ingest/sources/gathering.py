"""From what someone names, of whatever kind, to the documents in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...core.settings import Settings
from .contents import documents_in
from .files import discover
from .mail import unfolded
from .source import Failure, Source
from .spool import Spool
from .uploads import Upload, in_upload
from .urls import Url, download_all, is_url

Given = str | Path | Upload | Url


@dataclass
class Found:
    documents: list[Source | Failure] = field(default_factory=list)


def gather(given: Sequence[Given], settings: Settings, spool: Spool, exclude: Sequence[str] = ()) -> Found:
    """In the order given."""
    typed = [Url(each) if isinstance(each, str) and is_url(each) else each for each in given]
    urls = list(dict.fromkeys(each for each in typed if isinstance(each, Url)))
    downloaded = dict(zip(urls, download_all(urls, settings, spool), strict=True)) if urls else {}
    found = Found()
    for each in typed:
        if isinstance(each, Url):
            file = downloaded[each]
            found.documents += documents_in(file) if isinstance(file, Source) else [file]
        elif isinstance(each, Upload):
            found.documents += in_upload(each)
        else:
            found.documents += discover([each], exclude)
    found.documents = list(unfolded(found.documents, spool, exclude))
    return found
