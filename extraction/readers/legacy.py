"""Word's and PowerPoint's files from before 2007, which LibreOffice converts."""

import io
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from types import ModuleType

import olefile
import psutil

from ...core.errors import UnreadableError
from . import docx, html, mhtml, pptx, rtf
from .blocks import Reading
from .office import OLD_FORMAT

SECONDS = 180
_WEB_PAGE = re.compile(rb"(?i)<(?:html|body|table|p|div|h1)[\s>]")
# Where its installers put it without adding it to the PATH.
USUAL_FOLDERS = ("/Applications/LibreOffice.app/Contents/MacOS", r"C:\Program Files\LibreOffice\program")
# By the stream that marks each: LibreOffice's filter, the newer format, and its reader.
KINDS = {
    "WordDocument": ("MS Word 97", "docx", docx),
    "PowerPoint Document": ("MS PowerPoint 97", "pptx", pptx),
}
# A document may link to files and addresses, which converting it must not fetch.
PROFILE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
</item></oor:items>"""


def read(content: bytes, password: str | None) -> Reading:
    # Word opens these too, so programs save them as .doc.
    if content.startswith(b"{\\rtf"):
        return rtf.read(content, password)
    if content.startswith(b"PK"):
        return (pptx if b"ppt/presentation.xml" in content else docx).read(content, password)
    if not content.startswith(OLD_FORMAT):
        if mhtml.is_mhtml(content):
            return mhtml.read(content, password)
        if _WEB_PAGE.search(content[:4000].replace(b"\0", b"")):
            return html.read(content, password)
    filter, newer, reader = _kind(content)
    return reader.read(_converted(content, filter, newer), None)


def _kind(content: bytes) -> tuple[str, str, ModuleType]:
    if content.startswith(OLD_FORMAT):
        with suppress(OSError, ValueError), olefile.OleFileIO(io.BytesIO(content)) as file:
            for stream in filter(file.exists, KINDS):
                return KINDS[stream]
    raise UnreadableError("It is not a Word or PowerPoint file, or it is damaged.")


def _converted(content: bytes, filter: str, newer: str) -> bytes:
    program = shutil.which("soffice") or shutil.which("soffice", path=os.pathsep.join(USUAL_FOLDERS))
    if program is None:
        raise UnreadableError(
            f"Its old format needs LibreOffice. Install that, or save it as {newer.upper()}."
        )
    with tempfile.TemporaryDirectory(prefix="evigraph-") as name:
        folder = Path(name)
        (folder / "file.old").write_bytes(content)
        # With a profile of its own, it neither joins the user's open LibreOffice nor another worker's.
        (folder / "user").mkdir()
        (folder / "user" / "registrymodifications.xcu").write_text(PROFILE, encoding="utf-8")
        options = [f"-env:UserInstallation={folder.as_uri()}", "--headless", f"--infilter={filter}"]
        _run([program, *options, "--convert-to", newer, "file.old"], folder)
        if not (folder / f"file.{newer}").exists():
            raise UnreadableError("LibreOffice cannot open it. It is damaged, or has a password.")
        return (folder / f"file.{newer}").read_bytes()


def _run(command: list[str], folder: Path) -> None:
    quiet = subprocess.DEVNULL
    with psutil.Popen(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet) as process:
        try:
            process.wait(SECONDS)
        except psutil.TimeoutExpired:
            for each in [*process.children(recursive=True), process]:  # the program is only a launcher
                each.kill()
            raise UnreadableError(f"LibreOffice did not convert it within {SECONDS} s.") from None
