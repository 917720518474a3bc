"""An alert as a message for the channels, and as a page for an e-mail."""

from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from ...core.settings import Settings
from ...providers.channels.message import Entry, Message
from .inbox import Alert
from .items import Item

if TYPE_CHECKING:
    from jinja2 import Template

SUMMARY = "Summary"


def message_of(settings: Settings, alert: Alert) -> Message:
    """Turn an alert into a message for channels."""
    # Each link leads through the inbox, which notes the click. Without a public address there is none.
    site = settings.public_url and f"{settings.public_url.rstrip('/')}/app"
    link = f"{site}/inbox/{alert.id}/open" if site and alert.kind != "test" else None
    links = [f"{link}/{n}" if link and item.about else None for n, item in enumerate(alert.items)]
    entries = [_entry(*each) for each in zip(alert.items, links, strict=True)]
    html = page(settings.workspace, alert.kind, alert.title, alert.items, links, link, site)
    return Message(alert.id, settings.workspace, alert.kind, alert.title, entries, link, html)


def page(
    workspace: str,
    kind: str,
    title: str,
    items: list[Item],
    links: list[str | None] | None = None,
    link: str | None = None,
    site: str | None = None,
) -> str:
    linked = zip(items, links or [None] * len(items), strict=True)
    sections = [(name, list(each)) for name, each in groupby(linked, lambda each: each[0].section)]
    return _template().render(
        workspace=workspace, kind=kind, title=title, sections=sections, link=link, site=site, prose=SUMMARY
    )


def _entry(item: Item, link: str | None) -> Entry:
    quotes = " ".join(f"“{each.quote}” ({each.place})" for each in item.quotes)
    return Entry(
        item.section, f"{item.text} ({item.label})" if item.label else item.text, quotes or item.detail, link
    )


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string((Path(__file__).parent / "message.html").read_text(encoding="utf-8"))
