"""Starts, finds and stops the server of one home. It outlives the command that started it."""

import os
import secrets
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock

from ...core import progress
from ...core.errors import DatabaseError
from ...core.settings import Settings
from .distribution import CURRENT, Release, fetch_neo4j
from .java import fetch_java
from .ports import Ports, configure, configured_ports

USERNAME = "neo4j"
START_SECONDS = 300
STOP_SECONDS = 120
JAVA_OPTIONS = (
    "--add-modules=jdk.incubator.vector",
    "--enable-native-access=ALL-UNNAMED",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-Dfile.encoding=UTF-8",
    # Planning a query runs a great deal of code, once, and optimising that code costs more than running it.
    # So the file keeps Java's optimising compiler to the code that executes queries, stores and searches.
    "-XX:+UnlockDiagnosticVMOptions",
    f"-XX:CompilerDirectivesFile={Path(__file__).with_name('compiler.json')}",
)


@dataclass(frozen=True)
class ServerStatus:
    running: bool
    managed: bool = True
    bolt: str | None = None
    browser: str | None = None
    password_file: Path | None = None


class ManagedServer:
    def __init__(self, settings: Settings, release: Release = CURRENT) -> None:
        self._settings, self._release = settings, release
        self._folder = settings.home / "neo4j"
        self._configuration = self._folder / "conf" / "neo4j.conf"
        self._password_file = self._folder / "password"
        self._log = self._folder / "console.log"
        self._home_argument = f"--home-dir={self._folder}"

    def password(self) -> str:
        return self._password_file.read_text(encoding="utf-8").strip()

    def status(self) -> ServerStatus:
        return self._running() if self.process() else ServerStatus(running=False)

    def _running(self) -> ServerStatus:
        ports = configured_ports(self._configuration)
        return ServerStatus(
            running=True,
            bolt=f"bolt://127.0.0.1:{ports.bolt}",
            browser=f"http://127.0.0.1:{ports.http}/browser/?dbms=bolt://{USERNAME}@127.0.0.1:{ports.bolt}",
            password_file=self._password_file,
        )

    def start(self) -> ServerStatus:
        """Returns when the server answers, whoever started it."""
        with self._lock():
            process = self.process()
            if not (process and _listens(process, configured_ports(self._configuration))):
                self._start(process)
            return self._running()

    def stop(self) -> bool:
        """False if it was not running."""
        with self._lock():
            process = self.process()
            if process is None:
                return False
            process.terminate()
            deadline = time.monotonic() + STOP_SECONDS
            while _is_alive(process):
                if time.monotonic() > deadline:
                    process.kill()  # safe: Neo4j recovers from its log
                time.sleep(0.1)
            return True

    def process(self) -> psutil.Process | None:
        """Found by its command line. A file with its process id could be stale, or never written."""
        for process in psutil.process_iter(["cmdline"]):
            if self._home_argument in (process.info["cmdline"] or ()):
                return process
        return None

    def _lock(self) -> FileLock:
        self._settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self._folder / "start.lock")

    def _start(self, half_started: psutil.Process | None) -> None:
        java = self._java_command()
        with progress.task("Starting Neo4j"):
            if half_started and self._comes_up(half_started):
                return
            self._set_first_password(java)
            tried: list[Ports] = []
            # Another home's server may take the ports while ours is starting. Ours then gets others.
            while (ports := self._configure()) not in tried and len(tried) < 3:
                if self._comes_up(self._launch(java)):
                    return
                tried.append(ports)
        logs = (self._log, self._folder / "logs" / "neo4j.log")  # Java's own errors, and Neo4j's
        endings = [f"The end of {log}:\n{_last_lines(log)}" for log in logs if log.exists()]
        raise DatabaseError("\n".join(["Neo4j stopped while starting.", *endings]))

    def _configure(self) -> Ports:
        return configure(self._configuration, self._release.unknown_settings)

    def _java_command(self) -> list[str]:
        jars = fetch_neo4j(self._settings.downloads, self._settings.maven_mirror, self._release)
        java = fetch_java(self._settings.downloads)
        return [str(java), f"-Xmx{self._settings.server_heap}", *JAVA_OPTIONS, "-cp", str(jars / "*")]

    def _set_first_password(self, java: list[str]) -> None:
        if self._password_file.exists():
            return
        if (self._folder / "data" / "databases" / "system").exists():
            raise DatabaseError(f"The database's password file is gone. Put {self._password_file} back.")
        self._configure()
        # It takes its final name only once Neo4j knows it, so an interrupted attempt starts afresh.
        draft = self._password_file.with_name("password.new")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_hex(16), encoding="utf-8")
        # "@" makes the tool read the file, which keeps the password out of the list of processes.
        command = [*java, "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", f"@{draft}"]
        places = {"NEO4J_HOME": str(self._folder), "NEO4J_CONF": str(self._configuration.parent)}
        done = subprocess.run(command, env=os.environ | places, capture_output=True, text=True, check=False)
        if done.returncode:
            raise DatabaseError(f"Could not set Neo4j's password: {done.stderr.strip()[-500:]}")
        draft.replace(self._password_file)

    def _launch(self, java: list[str]) -> psutil.Process:
        arguments = [self._home_argument, f"--config-dir={self._configuration.parent}"]
        with self._log.open("wb") as log:
            return psutil.Popen(
                [*java, self._release.main_class, *arguments],
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C in this terminal is not meant for the server
            )

    def _comes_up(self, process: psutil.Process) -> bool:
        ports = configured_ports(self._configuration)
        deadline = time.monotonic() + START_SECONDS
        while _is_alive(process):
            if _listens(process, ports):
                return True
            if time.monotonic() > deadline:
                raise DatabaseError(f"Neo4j has not come up in {START_SECONDS} seconds. See {self._log}.")
            time.sleep(0.2)
        return False


def _last_lines(log: Path) -> str:
    return "\n".join(log.read_text(encoding="utf-8", errors="replace").splitlines()[-5:])


def _is_alive(process: psutil.Process) -> bool:
    try:
        # The main thread may be dead while the others still hold the database's files.
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


def _listens(process: psutil.Process, ports: Ports) -> bool:
    """Asks the process rather than the ports, where another server might answer."""
    try:
        connections = process.net_connections("tcp")
    except psutil.Error:
        return False
    return set(ports) <= {each.laddr.port for each in connections if each.status == psutil.CONN_LISTEN}
