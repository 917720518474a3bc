"""The server's two ports, and the configuration file that records them."""

import os
import re
import socket
from contextlib import ExitStack
from pathlib import Path
from string import Template
from typing import NamedTuple

from ..browser.style import as_command

TEMPLATE = Path(__file__).parent / "neo4j.conf"


class Ports(NamedTuple):
    bolt: int
    http: int


USUAL = Ports(7687, 7474)


def configured_ports(configuration: Path) -> Ports:
    text = configuration.read_text(encoding="utf-8") if configuration.exists() else ""
    found = re.findall(r"^server\.(?:bolt|http)\.listen_address=.*:(\d+)$", text, re.MULTILINE)
    return Ports(*map(int, found)) if len(found) == 2 else USUAL


def configure(configuration: Path, leaving_out: tuple[str, ...] = ()) -> Ports:
    """Keep the last ports where they are free, so that a bookmark of Browser goes on working."""
    with ExitStack() as held:
        ports = Ports(*(_reserve(held, port) for port in configured_ports(configuration)))
    configuration.parent.mkdir(exist_ok=True)
    text = Template(TEMPLATE.read_text(encoding="utf-8")).substitute(ports._asdict(), style=as_command())
    lines = [line for line in text.splitlines(keepends=True) if not line.startswith(leaving_out)]
    configuration.write_text("".join(lines), encoding="utf-8")
    return ports


def _reserve(held: ExitStack, wanted: int) -> int:
    probe = held.enter_context(socket.socket())
    if os.name == "posix":  # a port that was in use a moment ago counts as free, as it does for Neo4j
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        probe.bind(("127.0.0.1", wanted))
    except OSError:
        probe.bind(("127.0.0.1", 0))
    return probe.getsockname()[1]
