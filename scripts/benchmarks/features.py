"""Each feature writes a job of some size into a folder, and returns the command that does it.

The tests use jlit's built-in commands where they can, so that nearly all of the time is jlit's own.
"""

from __future__ import annotations

import random
import subprocess
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .workloads import Tools, assembly, assembly_checks, build_log, write

PASSING = ["RUN: echo ld.param.u32 | FileCheck %s", "CHECK: ld.param.u32"]


class Job(NamedTuple):
    command: list[str]
    status: int = 0


class Feature(NamedTuple):
    """`about` says what the size counts."""

    about: str
    usual: int
    prepare: Callable[[Path, Tools, int], Job]


def jlit(tools: Tools, *args: object, status: int = 0) -> Job:
    return Job([str(tools.ours / "jlit"), *map(str, args)], status)


def beforehand(job: Job) -> None:
    subprocess.run(job.command, capture_output=True, check=False)


def config(folder: Path, *lines: str) -> Path:
    write(folder / "lit.toml", ['name = "growth"', 'suffixes = [".test"]', *lines])
    return folder


def one_test(folder: Path, lines: Iterable[str]) -> Path:
    write(config(folder) / "one.test", lines)
    return folder / "one.test"


def many_tests(folder: Path, count: int, failing: bool = False, per_folder: int = 10**9) -> Path:
    for n in range(count):
        place = folder / f"part{n // per_folder}"
        place.mkdir(exist_ok=True)
        wanted = "b32" if failing else "u32"
        write(place / f"{n}.test", [f"RUN: echo ld param u32 r{n} | FileCheck %s", f"CHECK: ld param {wanted} r{n}"])
    return config(folder)


def run(*flags: str, failing: bool = False, per_folder: int = 10**9) -> Callable[[Path, Tools, int], Job]:
    """`{}` in a flag stands for the folder."""

    def prepare(folder: Path, tools: Tools, count: int) -> Job:
        suite = many_tests(folder, count, failing, per_folder)
        return jlit(tools, *(flag.format(folder) for flag in flags), suite, status=int(failing))

    return prepare


def run_lines(flag: str, folder: Path, tools: Tools, count: int) -> Job:
    """Each line has a prefix of its own, as a driver test's do."""
    fails = flag != "-q"
    lines = []
    for n in range(count):
        lines.append(f"RUN: echo target cpu gfx{n} wave 64 | FileCheck %s --check-prefix=GFX{n}")
        lines.append(f"GFX{n}: target cpu gfx{n} wave {32 if fails else 64}")
    return jlit(tools, flag, one_test(folder, lines), status=int(fails))


def changed_checks(kind: str, flag: str, folder: Path, tools: Tools, count: int) -> Job:
    rng = random.Random(0)
    stores = [f"store v{rng.getrandbits(40):x} to s{rng.getrandbits(40):x} align" for _ in range(count)]
    write(folder / "output.txt", (f"{store} 8" for store in stores))
    checks = (f"{kind if n else 'CHECK'}: {store} 4" for n, store in enumerate(stores))
    return jlit(tools, flag, one_test(folder, ["RUN: cat %S/output.txt | FileCheck %s", *checks]), status=1)


def substitutions(folder: Path, tools: Tools, count: int) -> Job:
    lines = []
    for n in range(count):
        lines += [f"DEFINE: %{{word{n}}} = w{n}", f"RUN: echo %{{word{n}}} | count 1"]
    return jlit(tools, "-q", one_test(folder, lines))


def local_configs(folder: Path, tools: Tools, count: int) -> Job:
    many_tests(folder, count, per_folder=1).joinpath("lit.toml").unlink()
    settings = ["config.test_format = lit.formats.ShTest()", "config.suffixes = ['.test']"]
    write(folder / "lit.cfg.py", ["import lit.formats", "config.name = 'growth'", *settings])
    for n in range(count):
        write(folder / f"part{n}" / "lit.local.cfg", [f"config.available_features.add('part{n}')"])
    return jlit(tools, "-q", folder)


def group_of_one(folder: Path, tools: Tools, count: int) -> Job:
    config(many_tests(folder, count), "max_parallel = 1")
    return jlit(tools, "-q", "-j8", folder)


def baseline(folder: Path, tools: Tools, count: int) -> Job:
    suite = many_tests(folder, count, failing=True)
    beforehand(jlit(tools, "--write-baseline", folder / "known.json", suite))
    return jlit(tools, "--baseline", folder / "known.json", suite)


def merge(folder: Path, tools: Tools, count: int) -> Job:
    suite = many_tests(folder, count, failing=True)
    shards = [folder / f"{n}.json" for n in (1, 2)]
    for n, shard in enumerate(shards, 1):
        beforehand(jlit(tools, "--num-shards=2", f"--run-shard={n}", "-o", shard, suite))
    return jlit(tools, "merge", *shards, "--html", folder / "page.html", status=1)


def matrix(words: list[str], status: int, folder: Path, tools: Tools, count: int) -> Job:
    config(folder, "[params]", 'cpu = "a"')
    for n in range(count):
        write(folder / f"{n}.test", [f"RUN: basename 'target %{{cpu}} for unit{n}' | FileCheck %s", "CHECK: target"])
    return jlit(tools, *words, "--matrix=cpu=gfx906,gfx90a", folder, status=status)


def changed_output(folder: Path, tools: Tools, count: int) -> Job:
    config(folder, "[params]", 'steps = "4"')
    for steps in (4, 5):
        write(folder / f"{steps}.ptx", ptx(count, steps))
    write(folder / "one.test", ["RUN: dd status=none if=%S/%{steps}.ptx | FileCheck %s", "CHECK: .entry"])
    return jlit(tools, "diff", "--matrix=steps=4,5", folder, status=1)


def ptx(kernels: int, steps: int) -> Iterable[str]:
    yield from [".version 8.0", ".target sm_80"]
    for line in assembly(kernels, steps):
        yield line + {"(": "\n)\n{"}.get(line[-1], "") + ("\n}" if line.endswith("ret;") else "")


def generate(folder: Path, tools: Tools, count: int) -> Job:
    write(folder / "kernels.ptx", ptx(count, 10))
    return jlit(tools, "generate", "-q", one_test(folder, ["// RUN: cat %S/kernels.ptx | FileCheck %s"]))


def generate_tests(folder: Path, tools: Tools, count: int) -> Job:
    for n in range(count):
        write(folder / f"{n}.test", [f"// RUN: echo unit{n} | FileCheck %s"])
    return jlit(tools, "generate", "-q", config(folder))


def lint_checks(folder: Path, tools: Tools, count: int) -> Job:
    return jlit(tools, "lint", one_test(folder, ["RUN: cat x | FileCheck %s", *assembly_checks(count // 10, 7)]))


def jobs(folder: Path, tools: Tools, count: int) -> Job:
    job = ' "/sdk/bin/clang" "-cc1" "-triple" "amdgcn-amd-amdhsa" "-target-cpu" "gfx90a" "-o" "/tmp/u{0}.o" "u{0}.hip"'
    lines = enumerate(build_log(count))
    write(folder / "log", (f"{line}\nclang version 22.1.0\n{job.format(n)}" for n, line in lines))
    return jlit(tools, "jobs", folder / "log")


def diff_files(folder: Path, tools: Tools, count: int) -> Job:
    write(folder / "old.txt", (f"line {n}" for n in range(count)))
    write(folder / "new.txt", (f"line {n}" if n % 50 else f"changed {n}" for n in range(count)))
    return jlit(tools, "-q", one_test(folder, ["RUN: not diff %S/old.txt %S/new.txt > %t"]))


def failing_check(folder: Path, tools: Tools, count: int) -> Job:
    write(folder / "checks", [*assembly_checks(count // 10, 7), "CHECK: .entry last_kernel("])
    write(folder / "text", assembly(count // 10 + 1, 7))
    words = [str(folder / "checks"), f"--input-file={folder / 'text'}", "--dump-input=always"]
    return Job([str(tools.ours / "FileCheck"), *words], 1)


def dag_group(folder: Path, tools: Tools, count: int) -> Job:
    order = random.Random(0).sample(range(count), count)
    write(folder / "checks", (f"CHECK-DAG: {{{{[0-9]+}}}} FUNC kernel_{n}_entry" for n in order))
    write(folder / "text", (f"{n % 90 + 8} FUNC kernel_{n}_entry" for n in range(count)))
    return Job([str(tools.ours / "FileCheck"), str(folder / "checks"), f"--input-file={folder / 'text'}"], 0)


def balanced_shards(folder: Path, tools: Tools, count: int) -> Job:
    suite = many_tests(folder, count)
    beforehand(jlit(tools, "-o", folder / "last.json", suite))
    return jlit(tools, "-q", "--num-shards=4", "--run-shard=1", "--balance-shards", folder / "last.json", suite)


REPORTS = ("-o={}/r.json", "--html={}/r.html", "--markdown={}/r.md", "--xunit-xml-output={}/r.xml")

FEATURES: dict[str, Feature] = {
    "run": Feature("passing tests in one folder", 2000, run("-q")),
    "run-folders": Feature("passing tests, two in a folder", 2000, run("-q", per_folder=2)),
    "run-lines": Feature("RUN lines in one test", 200, partial(run_lines, "-q")),
    "defines": Feature("DEFINE and RUN lines in one test", 100, substitutions),
    "local-configs": Feature("folders with a Python config", 200, local_configs),
    "group": Feature("tests in a parallelism group of 1, under -j8", 2000, group_of_one),
    "shards": Feature("tests dealt by their times", 2000, balanced_shards),
    "failures": Feature("failing tests", 500, run(failing=True)),
    "failing-lines": Feature("failing RUN lines under --keep-going", 100, partial(run_lines, "--keep-going")),
    "failing-checks": Feature("failing checks in one test", 1000, partial(changed_checks, "CHECK", "-v")),
    "reports": Feature("failing tests in JSON, HTML, Markdown and xunit", 500, run(*REPORTS, failing=True)),
    "junit-reports": Feature("tests through the JUnit Platform", 1000, run("-q", "--junit-reports={}/reports")),
    "baseline": Feature("known failures", 500, baseline),
    "merge": Feature("failing tests in two shards", 500, merge),
    "matrix": Feature("tests in two cells that differ", 500, partial(matrix, ["-q"], 0)),
    "diff": Feature("tests under jlit diff", 500, partial(matrix, ["diff"], 1)),
    "diff-functions": Feature("changed functions under jlit diff", 500, changed_output),
    "update-tests": Feature("tests to update in one folder", 100, run("--update-tests", failing=True)),
    "update-lines": Feature("RUN lines to update in one test", 100, partial(run_lines, "--update-tests")),
    "update-next": Feature("CHECK-NEXTs to update", 500, partial(changed_checks, "CHECK-NEXT", "--update-tests")),
    "update-plain": Feature("plain CHECKs to update", 500, partial(changed_checks, "CHECK", "--update-tests")),
    "update-dag": Feature("CHECK-DAGs to update", 100, partial(changed_checks, "CHECK-DAG", "--update-tests")),
    "generate": Feature("functions to write checks for", 200, generate),
    "generate-tests": Feature("tests to write checks for", 100, generate_tests),
    "lint": Feature("tests", 2000, run("lint")),
    "lint-checks": Feature("checks in one test", 10_000, lint_checks),
    "jobs": Feature("calls in a build log", 2000, jobs),
    "builtin-diff": Feature("lines under diff, one in fifty changed", 20_000, diff_files),
    "dag-group": Feature("shuffled CHECK-DAGs in one group", 10_000, dag_group),
    "dump-input": Feature("checks with the input dumped", 10_000, failing_check),
}
