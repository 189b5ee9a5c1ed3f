"""Times each feature at a usual size and at ten times that, to show that its cost keeps in step."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from .features import FEATURES, Feature, jlit, many_tests
from .measure import BenchmarkError, Sample, measure, median, processor_seconds
from .workloads import Tools, scaled

FACTOR = 10
WATCHED_TESTS = 500
IDLE_SECONDS = 5


def growth_rows(names: list[str], tools: Tools, size: float, runs: int, limit: float) -> Iterator[str]:
    yield "| Feature | Usual size | Time | At ten times | Growth | MB | At ten times |\n|---|---|--:|--:|--:|--:|--:|"
    for name in names:
        feature = FEATURES[name]
        count = max(FACTOR, scaled(feature.usual, size))
        small, large = (median([once(feature, tools, n, limit) for _ in range(runs)]) for n in (count, count * FACTOR))
        if not large.finished:
            raise BenchmarkError(f"{name} took over {limit:.0f} s")
        times = f"{small.seconds:.2f} s | {large.seconds:.2f} s | {large.seconds / small.seconds:.1f}x"
        yield f"| {name} | {count:,} {feature.about} | {times} | {small.megabytes:.0f} | {large.megabytes:.0f} |"


def once(feature: Feature, tools: Tools, count: int, limit: float) -> Sample:
    """In a new folder, since some features change their files."""
    with tempfile.TemporaryDirectory(prefix="jlit-benchmark-") as folder:
        job = feature.prepare(Path(folder), tools, count)
        sample = measure(job.command, dict(os.environ), job.status, limit)
        # An update exits with 1 whether or not it did its work.
        if sample.finished and "--update-tests" in job.command:
            measure(jlit(tools, "-q", folder).command, dict(os.environ), 0, limit)
        return sample


def watch_rows(tools: Tools, size: float, runs: int) -> Iterator[str]:
    yield "| Tests under `--watch` | From saving one to its result | Idle, of one core |\n|--:|--:|--:|"
    for count in (scaled(WATCHED_TESTS, size), scaled(WATCHED_TESTS * FACTOR, size)):
        with tempfile.TemporaryDirectory(prefix="jlit-benchmark-") as folder:
            wait, load = watch(many_tests(Path(folder), count, per_folder=50), tools, runs, min(1, size))
            yield f"| {count:,} | {wait:.2f} s | {load:.1%} |"


def watch(suite: Path, tools: Tools, runs: int, patience: float) -> tuple[float, float]:
    test = next(suite.rglob("*.test"))
    command = jlit(tools, "--watch", suite).command
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
        try:
            read_until(b"watching for changes", child.stdout)
            waits = []
            for _ in range(runs):
                start = time.perf_counter()
                test.write_text(test.read_text() + "\n")
                read_until(b"PASS: ", child.stdout)
                waits.append(time.perf_counter() - start)
                read_until(b"watching for changes", child.stdout)
            time.sleep(patience)  # The JVM still compiles what the last round ran.
            before = processor_seconds(child.pid)
            time.sleep(IDLE_SECONDS * patience)
            return statistics.median(waits), (processor_seconds(child.pid) - before) / (IDLE_SECONDS * patience)
        finally:
            child.terminate()


def read_until(words: bytes, output: IO[bytes] | None) -> None:
    if not any(words in line for line in output or ()):
        raise BenchmarkError("jlit --watch has ended")
