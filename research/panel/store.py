"""Reads and changes a panel's file. It needs no database, so a paid reply is kept even while that is down."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter

from ...core.errors import NotFoundError
from ...core.settings import Settings
from ...ingest.store import write_whole
from ..saved.files import file_of, lock_of
from .record import Panel

PANEL = TypeAdapter(Panel)


def read(settings: Settings, id: str) -> Panel:
    try:
        return PANEL.validate_json(file_of(settings, id, "panel").read_bytes())
    except FileNotFoundError:
        raise NotFoundError(
            f"This home has no file of the research {id}. It may have been deleted."
        ) from None


def write(settings: Settings, id: str, panel: Panel) -> None:
    write_whole(file_of(settings, id, "panel"), PANEL.dump_json(panel))


@contextmanager
def editing(settings: Settings, id: str) -> Iterator[Panel]:
    with lock_of(settings, id):
        panel = read(settings, id)
        yield panel
        write(settings, id, panel)
