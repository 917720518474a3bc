"""A Java for Neo4j: the user's own if Neo4j supports it, else one from conda-forge."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from ...providers.downloads import fetch_once, is_complete

SUPPORTED = ("21", "25")
DOWNLOADED = "25"


def find_java(downloads: Path) -> Path | None:
    if is_complete(_prefix(downloads)):
        return _executable(_prefix(downloads))
    folders = [Path(os.environ["JAVA_HOME"], "bin")] if os.environ.get("JAVA_HOME") else []
    candidates = [shutil.which("java", path=folder) for folder in [*folders, None]]
    return next((Path(java) for java in candidates if java and _major_version(java) in SUPPORTED), None)


def fetch_java(downloads: Path) -> Path:
    def install(prefix: Path) -> None:
        from ...providers import conda

        conda.install(f"openjdk {DOWNLOADED}.*", prefix)

    return find_java(downloads) or _executable(fetch_once(_prefix(downloads), install))


def _prefix(downloads: Path) -> Path:
    return downloads / f"java-{DOWNLOADED}"


def _executable(prefix: Path) -> Path:
    return prefix / ("Library/lib/jvm/bin/java.exe" if os.name == "nt" else "lib/jvm/bin/java")


def _major_version(java: str) -> str | None:
    printed = subprocess.run([java, "-version"], capture_output=True, text=True, check=False).stderr
    match = re.search(r'version "(\d+)', printed)
    return match[1] if match else None
