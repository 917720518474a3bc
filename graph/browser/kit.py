"""The link, the login and the files for one workspace."""

import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from ...core.settings import Settings
from ..database import Graph
from ..reports.definition import Report
from ..reports.library import list_reports, load_report
from ..server.process import USERNAME, ManagedServer
from ..topics.listing import list_topics
from .style import as_grass

FIRST_REPORT = "overview"
USUAL_HTTP_PORT = 7474
# In a favourite, for the analyst to overwrite, where a parameter has no default.
PLACEHOLDERS = {"text": "…", "name": "…", "integer": 1, "number": 1.0, "boolean": False, "date": "today"}


@dataclass(frozen=True)
class BrowserKit:
    url: str  # fills in the address and the user, and puts a first query into the editor
    username: str
    password: str | None = field(repr=False)  # None for a server of your own, whose password you know
    style: Path
    favourites: Path
    guide: str


def prepare(graph: Graph, settings: Settings) -> BrowserKit:
    folder = settings.workspace_folder / "browser"
    folder.mkdir(parents=True, exist_ok=True)
    style, favourites = folder / "style.grass", folder / "favourites.zip"
    style.write_text(as_grass(), encoding="utf-8")
    _write_favourites(favourites, settings)
    list_topics(graph)  # Browser's queries cannot bring them up to date
    page, username, password = _login(settings)
    server = urlsplit(graph.database.uri)
    first = load_report(settings, FIRST_REPORT).for_browser(graph.workspace, {}, as_graph=True)
    filled = {"dbms": f"{server.scheme}://{quote(username)}@{server.netloc}", "cmd": "edit", "arg": first}
    guide = Path(__file__).with_name("guide.txt").read_text(encoding="utf-8")
    return BrowserKit(
        f"{page}?{urlencode(filled, quote_via=quote)}", username, password, style, favourites, guide
    )


def _login(settings: Settings) -> tuple[str, str, str | None]:
    if settings.neo4j_uri:
        page = f"http://{urlsplit(settings.neo4j_uri).hostname}:{USUAL_HTTP_PORT}/browser/"
        return page, settings.neo4j_username, None
    server = ManagedServer(settings)
    return str(server.start().browser).partition("?")[0], USERNAME, server.password()


def _write_favourites(file: Path, settings: Settings) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        for report in list_reports(settings):
            if report.origin == "unapproved":
                continue  # in Browser it would run as the operator, and with no guard
            archive.writestr(f"evigraph tables/{report.name}.cypher", _favourite(report, settings, False))
            if report.graph_query:
                archive.writestr(
                    f"evigraph pictures/{report.name}.cypher", _favourite(report, settings, True)
                )


def _favourite(report: Report, settings: Settings, as_graph: bool) -> str:
    """Browser names a favourite after its first comment."""
    lacking = {each.name: PLACEHOLDERS[each.type] for each in report.parameters if each.default is None}
    return f"// {report.title}\n{report.for_browser(settings.workspace, lacking, as_graph)}\n"
