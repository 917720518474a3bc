"""Times whole commands on the examples, with the server up. Run `evigraph demo` first.

python benchmarks/time_commands.py
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 7
COMMANDS = (
    ("--help",),
    ("--workspace", "demo", "report", "contradictions"),
    ("--workspace", "demo", "ask", "Where is the supplier for Project Kestrel based?"),
    ("--workspace", "demo", "ask", "How many days a week may staff work from home?"),
)


def seconds_for(arguments: tuple[str, ...]) -> float:
    start = time.perf_counter()
    subprocess.run([Path(sys.executable).with_name("evigraph"), *arguments], capture_output=True, check=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    for command in COMMANDS:
        print(f"{statistics.median(seconds_for(command) for _ in range(RUNS)):6.2f} s  {' '.join(command)}")
