import io
import time
import zipfile
from functools import partial

import psutil

from evigraph.core.documents import ReadDocument
from evigraph.core.progress import Task
from evigraph.ingest import pipeline
from evigraph.ingest.allowance import Limits
from evigraph.ingest.jobs import extent
from evigraph.ingest.pool import run_all
from evigraph.ingest.sources.source import Source

HANGING_READER = """
import subprocess, sys, time
from evigraph.ingest import allowance
if source.key == "hangs":
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], start_new_session=True)
    open(source.name, "w").write(str(child.pid))
    allowance.announce(allowance.Allowance(0.001))
    time.sleep(600)
"""


class Reads:
    """Unpickled in the worker, it runs the reader above."""

    def __init__(self, key, name):
        self.source = Source(key, name, b"")

    def __reduce__(self):
        return exec, (HANGING_READER, {"source": self.source})


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_reader_that_hangs_fails_that_file_alone_and_its_children_are_ended(tmp_path):
    note = tmp_path / "pid"
    sources = [Source("a", "a", Reads("hangs", str(note))), Source("b", "b", b"fine")]

    hung, read = run_all(Source.content, sources, workers=1, in_order=True)

    assert "was stopped after" in hung.error and read == b"fine"
    deadline = time.monotonic() + 60
    while is_running(int(note.read_text())):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_document_is_committed_while_the_next_is_still_being_read(monkeypatch):
    first = ReadDocument("a", "a", None, "", "fast", 1, "", None, [])

    def results():
        yield first
        monkeypatch.setattr(pipeline, "SECONDS_BETWEEN_TRANSACTIONS", -1)
        yield None
        raise AssertionError("it waited for the next document")

    assert next(pipeline._grouped(results(), {})) == [first]


def test_the_time_left_goes_by_the_share_of_the_work_and_not_of_the_documents():
    task = Task("Reading", 10, print, done=9, share=0.25, started=time.monotonic() - 10**6)

    assert round(task.seconds_left, -5) == 3 * 10**6


def test_a_file_that_is_packed_past_reason_or_fills_the_memory_fails_alone():
    def docx(packing):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", packing) as archive:
            body = "<p><r><t>word</t></r></p>" * 600_000
            archive.writestr("word/document.xml", f"<document><body>{body}</body></document>")
        return Source("a", "a.docx", file.getvalue())

    sources = [docx(zipfile.ZIP_DEFLATED), docx(zipfile.ZIP_STORED), Source("b", "b.txt", b"Fine.")]
    job = partial(extent, password=None)

    [packed] = run_all(job, sources[:1], 1)
    [large] = run_all(job, sources[1:2], 1, limits=Limits(megabytes=12))
    [read] = run_all(job, sources[2:], 1)

    assert "100 times its size" in packed.error and "EVIGRAPH_READER_MEGABYTES" in large.error
    assert read.characters == 5
