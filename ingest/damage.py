"""Refuses a file that can still be read, but is the wreck of the version that the graph holds."""

import re
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path, PurePath

from ..core.errors import UnreadableError
from .plan import Plan, file_of
from .sources.mail import MESSAGES
from .sources.source import Failure, Source
from .store import Store

ADVICE = "Its last version stays. If it is meant so, ingest it with --force."
CUT_OFF = "It is the last version with its end cut off."
WEB_PAGES = frozenset({".html", ".htm", ".xhtml"})
# Nobody ends one of these in the middle of a line.
LINED = WEB_PAGES | {".csv", ".tsv"}
LONGEST_ERROR_PAGE = 20_000
COMPARED_BYTES = 256
_STATUS = "|".join(rf"{each.value}\W{{1,3}}{re.escape(each.phrase)}" for each in HTTPStatus if each >= 400)
_ERROR_PAGE = re.compile(
    rf"(\A|<title>|<h1>)\s*(HTTP\S* )?(Error )?({_STATUS})[ .]*(<|\r|\n|\Z)".encode(), re.IGNORECASE
)
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)\b", re.IGNORECASE)


def refuse_damaged(plan: Plan, store: Store) -> None:
    """Fail such files whole, so that none of their messages or attachments is replaced or removed."""
    causes = {} if plan.force else _cut_mailboxes(plan)
    for source in () if plan.force else plan.to_read:
        if held := plan.stored.get(source.key):
            with suppress(
                OSError, UnreadableError
            ):  # another home has the last version, or reading will fail
                if cause := _damage(source, store.original(held.id, held.sha256)):
                    causes[file_of(source)] = cause
    names = {each.key: each.name for each in plan.to_read}
    for file, cause in causes.items():
        plan.failures.append(Failure(file, names.get(file, PurePath(file).name), f"{cause} {ADVICE}"))
    plan.to_read = [each for each in plan.to_read if file_of(each) not in causes]
    plan.unchanged = [each for each in plan.unchanged if file_of(each) not in causes]
    plan.to_remove = [each for each in plan.to_remove if file_of(each) not in causes]


def _damage(source: Source, last: Path) -> str | None:
    ending, content = PurePath(source.name).suffix.lower(), source.content()
    with last.open("rb") as file:
        start = file.read(LONGEST_ERROR_PAGE)
        if (
            len(content) < LONGEST_ERROR_PAGE
            and _ERROR_PAGE.search(content)
            and not _ERROR_PAGE.search(start)
        ):
            return "It has become a server's error page."
        if ending not in WEB_PAGES and _WEB_PAGE.match(content) and not _WEB_PAGE.match(start):
            return "It has become a web page, as when a download meets an error or a sign-in."
        kept = content.rstrip() if ending in MESSAGES else content
        file.seek(max(0, len(kept) - COMPARED_BYTES))
        is_start, rest = (
            kept and file.read(min(len(kept), COMPARED_BYTES)) == kept[-COMPARED_BYTES:],
            file.read(99),
        )
    is_within_line = not (kept.endswith((b"\n", b"\r")) or rest.startswith((b"\n", b"\r")))
    is_cut = is_start and rest.strip() and (ending in MESSAGES or (ending in LINED and is_within_line))
    return CUT_OFF if is_cut else None


def _cut_mailboxes(plan: Plan) -> dict[str, str]:
    """Find the mailboxes that would lose something, and end within a line or a message's header."""
    changed = [each for each in plan.to_read if each.key in plan.stored]
    losing = {file_of(each) for each in (*plan.to_remove, *changed)}
    cut = {file_of(each) for each in (*plan.to_read, *plan.unchanged) if each.is_cut_off}
    return dict.fromkeys(cut & losing, "It breaks off within a message.")
