"""Feeds the readers damaged copies of some files, and reports each crash, hang or excess of memory.

    python benchmarks/fuzz_readers.py FILE... [--seconds 120] [--seed 0] [--keep FOLDER]

Each ending gets that many CPU seconds. A `.txt` file also goes to the readers of dates and amounts.
It needs a Unix.
"""

import argparse
import io
import random
import re
import resource
import signal
import sys
import time
import traceback
import zipfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from evigraph.core.errors import UnreadableError
from evigraph.extraction import readers
from evigraph.extraction.language.dates import find_dates
from evigraph.extraction.language.money import find_amounts
from evigraph.extraction.masking import masked
from evigraph.ingest.sources.mail import unfolded
from evigraph.ingest.sources.source import Source
from evigraph.ingest.sources.spool import Spool

SECONDS_A_CASE = 5
MOST_BYTES = 100_000
MOST_MEMORY = 2 * 2**30
NUMBERS = (b"0", b"-1", b"", b"13", b"255", b"65536", b"99999999", b"9" * 25, b"9" * 5000, b"1e999", b"nan")
_NUMBER = re.compile(rb"\d{1,30}")
# An element, an attribute, a tag, a group or control word of RTF, a string, a line, a word, a sign.
_PIECES = [
    re.compile(each)
    for each in (
        *(
            rb"<[^<>]{1,200}/>|<([\w:]+)[^<>]{0,200}>.{0,400}?</\1>",
            rb' [\w:]+="[^"]{0,80}"',
            rb"<[^<>]{1,200}>",
        ),
        *(
            rb"\{[^{}]{0,200}\}|\\[a-z]+-?\d* ?",
            rb'"[^"\n]{0,80}"',
            rb"(?<=\n)[^\n]{1,120}\n",
            rb"\w{1,80} ?",
            rb"\W",
        ),
    )
]


class OverranError(BaseException):
    """Not an Exception, which a reader might take for a damaged file."""


def mutated(content: bytes, others: list[bytes], dice: random.Random) -> bytes:
    if content.startswith(b"PK") and dice.random() < 0.95:
        return _with_a_mutated_part(content, dice)
    for _ in range(dice.choice([1, 1, 2, 4, 8])):
        content = _once(content, dice.choice(others), dice)[:MOST_BYTES]
    return content


def _once(content: bytes, other: bytes, dice: random.Random) -> bytes:
    at, kind = dice.randrange(len(content) + 1), dice.randrange(7)
    pattern = _NUMBER if kind == 0 else dice.choice(_PIECES[:2] if content.startswith(b"<?xml") else _PIECES)
    found = pattern.search(content, at) or pattern.search(content)
    start, end = found.span() if found else (at, at)
    foreign = pattern.search(other, dice.randrange(len(other) + 1))
    if kind == 5:  # of the same length, as a binary file's offsets would not survive another
        return content[:at] + dice.choice([dice.randbytes(2), b"\xff\xff", b"\0\0"]) + content[at + 2 :]
    if kind == 6:
        return content[:at] if dice.random() < 0.2 else content[:at] + content[at + dice.randrange(200) :]
    piece = content[start:end]
    new = [
        dice.choice(NUMBERS),
        b"",
        piece * 2,
        piece * dice.choice([30, 2000]),
        foreign[0] if foreign else b"",
    ]
    return content[:start] + new[kind] + content[end:]


def _with_a_mutated_part(content: bytes, dice: random.Random) -> bytes:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    read = [
        name for name in parts if re.search(r"document|content|slide\d|sheet\d|styles|numbering|notes", name)
    ]
    name = dice.choice(read or list(parts))
    parts[name] = _once(parts[name], parts[name], dice)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def read_all(name: str, content: bytes, folder: Path) -> None:
    with Spool(folder) as spool:
        for source in unfolded([Source(name, name, content)], spool):
            with suppress(UnreadableError):
                if isinstance(source, Source):
                    masked(readers.read(source.name, source.content()))
    if name.endswith(".txt"):
        text = content.decode(errors="replace")
        find_dates(text)
        find_amounts(text)


def fuzz(ending: str, seeds: list[bytes], seconds: float, dice: random.Random, folder: Path) -> int:
    """Gives the number of distinct faults, and keeps the first file that showed each."""
    faults, cases, end = set(), 0, time.process_time() + seconds
    while time.process_time() < end:
        content, cases = mutated(dice.choice(seeds), seeds, dice), cases + 1
        signal.setitimer(signal.ITIMER_PROF, SECONDS_A_CASE)
        try:
            read_all(f"case{ending}", content, folder)
        except (Exception, OverranError) as error:
            *_, place = (
                each for each in traceback.extract_tb(error.__traceback__)[1:] if _is_ours(each.filename)
            )
            fault = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            if fault not in faults:
                faults.add(fault)
                (file := folder / f"{cases}{ending}").write_bytes(content)
                print(f"  {file}: {fault}: {str(error)[:100]}", flush=True)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{ending}: {cases:,} cases, {len(faults)} faults", flush=True)
    return len(faults)


def _is_ours(file: str) -> bool:
    return "extraction" in file or "ingest" in file or file.endswith("text.py")


def _overran(*_: object) -> None:
    raise OverranError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, default=Path("fuzzed"), help="For the files that show a fault.")
    asked = parser.parse_args()
    asked.keep.mkdir(exist_ok=True)
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    signal.signal(signal.SIGPROF, _overran)
    by_ending = defaultdict(list)
    for file in asked.files:
        by_ending[file.suffix.lower()].append(file.read_bytes())
    dice = random.Random(asked.seed)
    sys.exit(any([fuzz(each, seeds, asked.seconds, dice, asked.keep) for each, seeds in by_ending.items()]))  # noqa: C419 - all must run


if __name__ == "__main__":
    main()
