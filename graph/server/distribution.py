"""Neo4j Community, as jars from Maven Central. We ship their checksums, and none of the jars."""

import hashlib
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tenacity import retry, stop_after_attempt, wait_exponential

from ...core import progress
from ...core.errors import DownloadError
from ...providers.downloads import fetch_once


@dataclass(frozen=True)
class Release:
    version: str
    main_class: str
    unknown_settings: tuple[str, ...] = ()  # of our neo4j.conf, which it would refuse to start with

    @property
    def jar_list(self) -> Path:
        return Path(__file__).parent / f"neo4j-{self.version}.jars"


CURRENT = Release("2026.08.1", "org.neo4j.server.Neo4jCommunity")
# The oldest that a user's own server may be. Only the tests run it.
OLDEST = Release(
    "5.26.30",
    "org.neo4j.server.CommunityEntryPoint",
    ("dbms.fleet_manager.", "server.fleet_discovery.", "internal.dbms.bolt.netty_server_shutdown_"),
)


@dataclass(frozen=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def file_name(self) -> str:
        return "-".join(filter(None, [self.group, self.artifact, self.version, self.classifier])) + ".jar"

    def is_at(self, path: Path) -> bool:
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def neo4j_folder(downloads: Path, release: Release = CURRENT) -> Path:
    return downloads / f"neo4j-{release.version}"


def fetch_neo4j(downloads: Path, mirror: str | None, release: Release = CURRENT) -> Path:
    jars = read_jar_list(release.jar_list)
    return fetch_once(neo4j_folder(downloads, release), partial(fetch_jars, jars, mirror))


def read_jar_list(path: Path) -> list[Jar]:
    lines = [line.split() for line in path.read_text(encoding="utf-8").splitlines()]
    return [Jar(sha256, *coordinates.split(":")) for sha256, coordinates in lines]


def fetch_jars(jars: list[Jar], mirror: str | None, folder: Path) -> None:
    """Jars that an interrupted run has already checked are kept."""
    threads = ThreadPoolExecutor(8)
    try:
        with progress.task("Downloading Neo4j", len(jars)) as task:
            for _ in threads.map(partial(_fetch_jar, folder, mirror), jars):
                task.advance()
    except (OSError, RuntimeError) as error:
        raise DownloadError(
            f"Could not download Neo4j: {error}. Try again, and it resumes; or set NEO4J_URI."
        ) from error
    finally:
        threads.shutdown(cancel_futures=True)
    shutil.rmtree(folder / "maven", ignore_errors=True)


@retry(stop=stop_after_attempt(3), wait=wait_exponential(0.25), reraise=True)
def _fetch_jar(folder: Path, mirror: str | None, jar: Jar) -> None:
    from jgo.maven import MavenContext

    if jar.is_at(folder / jar.file_name):
        return
    # jgo trusts whatever it finds in its folder, half a file included.
    scratch = folder / "maven" / jar.file_name
    shutil.rmtree(scratch, ignore_errors=True)
    repositories = {"mirror": mirror} if mirror else None
    maven = MavenContext(repo_cache=scratch, local_repos=[], remote_repos=repositories, timeout=60)
    component = maven.project(jar.group, jar.artifact).at_version(jar.version)
    downloaded = component.artifact(classifier=jar.classifier).resolve()
    if not jar.is_at(downloaded):
        raise RuntimeError(f"{jar.file_name} does not match its checksum")
    downloaded.replace(folder / jar.file_name)
