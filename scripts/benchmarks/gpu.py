"""Workloads that need nvcc and an NVIDIA GPU, and so run only when they are named."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import BenchmarkError
from benchmarks.workloads import Contest, Tools, scaled, write

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/gpu/cuda/result.cu"


def kernels(folder: Path, tools: Tools, size: float) -> Contest:
    """Both sides keep to one kernel at a time: lit with a parallelism group, and jlit with leases."""
    nvcc = shutil.which("nvcc")
    if nvcc is None or shutil.which("nvidia-smi") is None:
        raise BenchmarkError("gpu-kernels needs nvcc and an NVIDIA GPU")
    config = [
        "import lit.formats",
        "config.name = 'benchmark'",
        "config.test_format = lit.formats.ShTest()",
        "config.suffixes = ['.cu']",
        f"config.substitutions.append(('%nvcc', {nvcc!r}))",
        "if 'group' in lit_config.params:",
        "    config.substitutions.append(('%{gpu}', ''))",
        "    lit_config.parallelism_groups['gpu'] = 1",
        "    config.parallelism_group = 'gpu'",
    ]
    write(folder / "lit.cfg.py", config)
    count = scaled(48, size)
    for n in range(count):
        shutil.copy(EXAMPLE, folder / f"case{n}.cu")
    args = ["--quiet", "--skip-test-time-recording", str(folder)]
    # A test that found no device would be quick, so it has to count as a failure.
    ours = ["sh", "-c", f'"$@" | grep -q "Passed: {count} "', "sh", str(tools.ours / "jlit"), *args[1:]]
    about = f"{count} tests that compile and run a kernel"
    return Contest(about, [str(tools.llvm / "lit"), "-Dgroup", *args], ours)


GPU_WORKLOADS: dict[str, Callable[[Path, Tools, float], Contest]] = {"gpu-kernels": kernels}
