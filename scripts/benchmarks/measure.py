"""Runs one command, and takes its wall time and peak memory."""

from __future__ import annotations

import contextlib
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple


class BenchmarkError(Exception):
    """No honest figure can be had."""


class Sample(NamedTuple):
    seconds: float
    megabytes: float
    finished: bool


def measure(command: list[str], env: dict[str, str], expected_status: int, limit: float) -> Sample:
    """A run that ends with another status did other work, so it is an error, not a figure."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
        stopped = threading.Event()
        peak_when_stopped = 0

        def stop() -> None:
            nonlocal peak_when_stopped
            stopped.set()
            peak_when_stopped = _largest_in_group(child.pid)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)

        timer = threading.Timer(limit, stop)
        timer.start()
        try:
            _, wait_status, usage = os.wait4(child.pid, 0)
        except KeyboardInterrupt:
            stop()
            raise
        finally:
            timer.cancel()
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(wait_status)
        if not stopped.is_set() and child.returncode != expected_status:
            output.seek(0)
            said = output.read(2000).decode(errors="replace")
            raise BenchmarkError(f"{command[0]} exited with {child.returncode}, not {expected_status}:\n{said}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Sample(seconds, max(peak, peak_when_stopped) / 1e6, finished=not stopped.is_set())


def median(samples: list[Sample]) -> Sample:
    return Sample(
        seconds=statistics.median(sample.seconds for sample in samples),
        megabytes=statistics.median(sample.megabytes for sample in samples),
        finished=all(sample.finished for sample in samples),
    )


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _largest_in_group(leader: int) -> int:
    """The bytes that its largest process holds now: a killed parent never collects its workers' figures."""
    table = subprocess.run(["ps", "-A", "-o", "pgid=,rss="], capture_output=True, text=True, check=True).stdout
    rows = (line.split() for line in table.splitlines())
    return max((int(kilobytes) * 1024 for group, kilobytes in rows if int(group) == leader), default=0)
