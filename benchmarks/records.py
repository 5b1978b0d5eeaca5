"""Verifying records: against `json.loads`, and on two processes against one."""

import json
import subprocess
import sys
import time
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Pair, middle, side_by_side
from replay import formats
from replay.engine import judge_entry

_COMMAND = (sys.executable, "-m", "replay.cli")
_DISTINCT_HANDS = 2200
_FILE_HANDS = 40_000


@cache
def _records() -> list[bytes]:
    command = [*_COMMAND, "simulate", "--hands", str(_DISTINCT_HANDS), "--seed", "1"]
    return subprocess.run(command, capture_output=True, check=True).stdout.splitlines(True)


def verify_record() -> Pair:
    def verify(record: bytes) -> None:
        for entry in formats.read(record):
            if judge_entry(entry).verdict.status != "legal":
                raise RuntimeError("A simulated hand was not judged legal.")

    return side_by_side(_records(), verify, json.loads)


def two_processes() -> Pair:
    """By the clock, start-up included. Hands repeat in the file, but no verdict is cached."""
    with TemporaryDirectory() as folder:
        log = Path(folder, "night.jsonl")
        log.write_bytes(b"".join(islice(cycle(_records()), _FILE_HANDS)))

        def clock(processes: int) -> float:
            start = time.perf_counter()
            command = [*_COMMAND, "verify", "--json", "--processes", str(processes), str(log)]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            return (time.perf_counter() - start) / _FILE_HANDS

        return middle([Pair(clock(2), clock(1)) for _ in range(3)])
