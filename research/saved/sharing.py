"""A link that shows one research to whoever has it. The page is made from the saved report at each visit."""

import hmac
import re
import secrets
from dataclasses import dataclass, replace

from ...core.errors import NotFoundError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.workspaces import researches
from ...graph.workspaces.researches import NOBODY, Kind, Viewer
from ...ingest.store import write_whole
from ...providers import vault
from ..panel.privacy import without_causes
from .archive import changeable, described, read_research
from .covers import cover_for
from .files import file_of, lock_of
from .formats import rendered, require_report

_SLUG = re.compile(r"([0-9a-f]{32})-[0-9a-f]{32}")


@dataclass(frozen=True)
class SharedLink:
    """A report's public link. `path` is on the server that `evigraph serve` runs."""

    slug: str
    path: str


@dataclass(frozen=True)
class PublicLink:
    """A research that anyone can read at `path`."""

    research_id: str
    kind: Kind
    title: str
    shared_by: str
    path: str


def share(graph: Graph, settings: Settings, id: str, viewer: Viewer) -> SharedLink:
    """Sharing again gives the same link, unless it was withdrawn in between."""
    id = changeable(graph, id, viewer).id
    with lock_of(settings, id, "share"):
        if link := link_of(graph, settings, id):
            return link
        research = read_research(graph, settings, id)
        require_report(research)
        cover, nonce = cover_for(graph, settings, research, viewer.name), secrets.token_hex(16)
        with lock_of(settings, id):
            researches.read(graph, id)  # it may have been deleted while the cover was drawn
            write_whole(file_of(settings, id, "cover"), cover.encode())
            researches.set_share(graph, id, nonce, viewer.name)
    return _link(settings, id, nonce)


def unshare(graph: Graph, settings: Settings, id: str, viewer: Viewer) -> None:
    """Withdraw a report's link, and delete its cover. An admin may withdraw any."""
    id = (researches.read(graph, id, viewer) if viewer.is_admin else changeable(graph, id, viewer)).id
    with lock_of(settings, id, "share"):
        researches.set_share(graph, id, None)
        file_of(settings, id, "cover").unlink(missing_ok=True)


def link_of(graph: Graph, settings: Settings, id: str) -> SharedLink | None:
    found = researches.share_of(graph, id)
    return _link(settings, id, found[1]) if found else None


def public_links(graph: Graph, settings: Settings) -> list[PublicLink]:
    shares = researches.shares(graph)
    records = described(settings, [researches.read(graph, id) for id, _, _ in shares])
    return [
        PublicLink(id, record.kind, record.title, by, _link(settings, id, nonce).path)
        for record, (id, nonce, by) in zip(records, shares, strict=True)
    ]


def shared_page(graph: Graph, settings: Settings, slug: str) -> str:
    """Render the report that a public link leads to. `graph` may be that of any workspace."""
    id = match[1] if (match := _SLUG.fullmatch(slug)) else None
    found = researches.share_of(graph, id) if id else None
    if not (id and found and hmac.compare_digest(slug, _link(settings, id, found[1]).slug)):
        raise NotFoundError("Nothing is shared under this link. It may have been withdrawn.")
    graph, settings = replace(graph, workspace=found[0]), settings.model_copy(update={"workspace": found[0]})
    cover = file_of(settings, id, "cover")
    research = read_research(graph, settings, id, NOBODY)
    if report := research.report:
        research = replace(research, report=replace(report, notes=without_causes(report.notes)))
    return rendered(research, "html", cover.read_text(encoding="ascii") if cover.exists() else None)


def _link(settings: Settings, id: str, nonce: str) -> SharedLink:
    slug = f"{id}-{vault.sign(settings, 'shared research', f'{id} {nonce}')[:32]}"
    return SharedLink(slug, f"/v1/research/shared/{slug}")
