import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from evigraph.api import DownloadError
from evigraph.graph.server.distribution import Jar, fetch_jars

JARS = [Jar(hashlib.sha256(name.encode()).hexdigest(), "org.example", name, "1") for name in ("one", "two")]


@pytest.fixture
def mirror(tmp_path, write):
    for jar in JARS:
        write(f"mirror/org/example/{jar.artifact}/1/{jar.artifact}-1.jar", jar.artifact)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_second_attempt_keeps_the_good_jars_and_replaces_the_cut_one(mirror, write, tmp_path):
    kept, cut = (write(f"lib/{jar.file_name}", text) for jar, text in zip(JARS, ["one", "t"], strict=True))
    (tmp_path / "mirror/org/example/one/1/one-1.jar").unlink()

    fetch_jars(JARS, mirror, tmp_path / "lib")

    assert (kept.read_text(), cut.read_text()) == ("one", "two")


def test_a_jar_with_another_checksum_is_refused(mirror, write, tmp_path):
    write("mirror/org/example/two/1/two-1.jar", "something else")

    with pytest.raises(DownloadError, match=r"two-1\.jar does not match its checksum"):
        fetch_jars(JARS, mirror, tmp_path / "lib")
    assert not (tmp_path / "lib" / JARS[1].file_name).exists()
