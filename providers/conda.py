"""Java and spaCy's models, from conda-forge. rattler checks each package against its SHA-256."""

import asyncio
import shutil
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import rattler
from rattler import package_streaming

from ..core import progress
from ..core.errors import DownloadError

CHANNEL = "conda-forge"


def install(spec: str, prefix: Path) -> None:
    """Install a conda package with all that it depends on."""

    async def solve_and_install(scratch: Path) -> None:
        gateway = rattler.Gateway(cache_dir=scratch / "index")
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve([CHANNEL], [spec], gateway, virtual_packages=machine)
        await rattler.install(records, prefix, cache_dir=scratch / "packages", show_progress=False)

    _download(spec, prefix, solve_and_install)


def unpack(spec: str, folder: Path) -> None:
    """The files of one platform-independent package, without its dependencies."""

    async def find_and_unpack(scratch: Path) -> None:
        gateway = rattler.Gateway(cache_dir=scratch / "index")
        found = await gateway.query([CHANNEL], ["noarch"], [spec], recursive=False)
        records = [record for source in found for record in source]
        if not records:
            raise LookupError(f"{CHANNEL} has no such package")
        newest = max(records, key=lambda record: (record.version, record.build_number))
        await package_streaming.download_and_extract(rattler.Client(), newest.url, folder, newest.sha256)

    _download(spec, folder, find_and_unpack)


def _download(spec: str, target: Path, work: Callable[[Path], Coroutine[None, None, None]]) -> None:
    scratch = target.with_name(f"{target.name}.packages")
    shutil.rmtree(target, ignore_errors=True)
    try:
        # In a thread, because the caller's may already run an event loop, as a notebook's does.
        with progress.task(f"Downloading {spec.split()[0]}"), ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, work(scratch)).result()
    except Exception as error:  # rattler's errors have no common base
        raise DownloadError(
            f"Could not download {spec} from {CHANNEL}: {error}. Check the connection and try again."
        ) from error
    shutil.rmtree(scratch, ignore_errors=True)
