"""The reports of a workspace: those that are shipped, and its own, which are files in the home."""

import re
from pathlib import Path

from ... import cypher
from ...core.errors import ConflictError, ForbiddenError, NotFoundError, UsageError
from ...core.settings import Settings
from ..database import Graph
from ..free_cypher import check_query
from .definition import Origin, Report, parse_report

SHIPPED = cypher.FOLDER / "reports"
FOR_ADMINS = frozenset({"alert-history"})
LONGEST_REPORT = 50_000
# To plan a query with, where a parameter has no default.
EXAMPLES = {"text": "", "name": "", "integer": 1, "number": 1.0, "boolean": False, "date": "today"}
_NAME = re.compile(r"[^\W_][\w-]{0,59}")


def list_reports(settings: Settings) -> list[Report]:
    return [_read(name, *found) for name, found in sorted(_files(settings).items())]


def load_report(settings: Settings, name: str) -> Report:
    files, name = _files(settings), _plain(name)
    if name not in files:
        raise NotFoundError(f"There is no report {name}. The reports are {', '.join(sorted(files))}.")
    return _read(name, *files[name])


def require_approved(report: Report) -> None:
    if report.origin == "unapproved":
        raise ForbiddenError(
            f"The server has several workspaces, so the report {report.name} runs only once the operator "
            f"has approved it, with `evigraph reports approve {report.name}`."
        )


def is_confined(report: Report, is_admin: bool) -> bool:
    """Whether a member's run of it may read only the documents. Raises if they may not run it at all."""
    if report.origin == "shipped" and report.name in FOR_ADMINS and not is_admin:
        raise ForbiddenError(f"The report {report.name} is about the members, and so is for admins.")
    return report.origin == "unapproved"


def save_report(graph: Graph, settings: Settings, name: str, text: str, origin: Origin) -> Report:
    """Replaces one of the same name. Neo4j plans its queries first, and does not run them."""
    name = _plain(name)
    if not _NAME.fullmatch(name):
        raise UsageError("A report's name has 1 to 60 letters, digits and hyphens.")
    if (SHIPPED / f"{name}.cypher").exists() and not _own_files(settings, name):
        raise ConflictError(f"A shipped report is called {name}. Choose another name.")
    if len(text) > LONGEST_REPORT:
        raise UsageError(f"A report may have {LONGEST_REPORT:,} characters at most.")
    report = parse_report(name, text, origin)
    lacking = {each.name: EXAMPLES[each.type] for each in report.parameters if each.default is None}
    for query in filter(None, (report.query, report.graph_query)):
        check_query(graph, query, report.bind(lacking))
    _replace(settings, name, text, origin)
    return report


def approve_report(settings: Settings, read: Report) -> Report:
    """Approve a report as the operator has `read` it, unless a member has changed it since."""
    path, origin = _own(settings, read.name)
    text = path.read_text(encoding="utf-8")
    if parse_report(read.name, text, origin) != read:
        raise ConflictError(f"The report {read.name} has just been changed. Read it again.")
    _replace(settings, read.name, text, "approved")
    return parse_report(read.name, text, "approved")


def delete_report(settings: Settings, name: str) -> None:
    _own(settings, _plain(name))[0].unlink()


def _replace(settings: Settings, name: str, text: str, origin: Origin) -> None:
    target = _folder(settings, origin) / f"{name}.cypher"
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_suffix(".draft")
    draft.write_text(text, encoding="utf-8")
    draft.replace(target)
    for other in set(_own_files(settings, name)) - {target}:
        other.unlink()


def _own(settings: Settings, name: str) -> tuple[Path, Origin]:
    found = _files(settings).get(name)
    if found is None or found[1] == "shipped":
        raise NotFoundError(f"The workspace {settings.workspace} has no report of its own called {name}.")
    return found


def _own_files(settings: Settings, name: str) -> list[Path]:
    return list((settings.workspace_folder / "reports").glob(f"*/{name}.cypher"))


def _files(settings: Settings) -> dict[str, tuple[Path, Origin]]:
    """Find each report's file. A workspace's own wins over a shipped one of the same name."""
    origins: tuple[Origin, ...] = ("shipped", "approved", "unapproved")
    return {
        path.stem: (path, origin) for origin in origins for path in _folder(settings, origin).glob("*.cypher")
    }


def _folder(settings: Settings, origin: Origin) -> Path:
    return SHIPPED if origin == "shipped" else settings.workspace_folder / "reports" / origin


def _read(name: str, path: Path, origin: Origin) -> Report:
    try:
        return parse_report(name, path.read_text(encoding="utf-8"), origin)
    except UsageError as error:
        raise UsageError(f"The report {name} is faulty. {error}") from None


def _plain(name: str) -> str:
    return re.sub(r"[\s_]", "-", name.strip().lower())
