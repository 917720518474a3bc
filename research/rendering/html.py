"""Writes an outline as one HTML file, which runs no script and loads nothing."""

from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemLoader
from markdown_it import MarkdownIt
from markupsafe import Markup

from .outline import Outline

# The page's own headings are the first two levels.
HEADINGS_DOWN = 2
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
)


def as_html(outline: Outline, cover: str | None = None) -> str:
    """Render the page, below the picture at the data URL `cover` if there is one."""
    template = _TEMPLATES.get_template("report.html")
    return template.render(outline=outline, cover=cover, prose=prose, host_of=host_of)


def prose(markdown: str) -> Markup:
    """Render a model's Markdown. Its HTML stays text, it loads no image, and links lead only to the web."""
    parser = _parser()
    blocks = parser.parse(markdown)
    for token in [*blocks, *(child for block in blocks for child in block.children or ())]:
        if token.type.startswith("heading_"):
            token.tag = f"h{min(int(token.tag[1]) + HEADINGS_DOWN, 6)}"
        elif token.type == "link_open":
            token.attrSet("rel", "noopener noreferrer nofollow")
        elif alignment := token.attrs.pop("style", None):  # a content security policy would refuse it
            token.attrSet("class", str(alignment).replace("text-align:", "align-"))
    return Markup(parser.renderer.render(blocks, parser.options, {}))


def host_of(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
    parser.validateLink = lambda url: url.lower().startswith(("https://", "http://"))
    return parser
