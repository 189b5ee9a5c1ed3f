"""Each workload writes its files into a folder, and returns the two commands to compare.

Files are written line by line. A child's peak memory starts from its parent's, so this process stays small.
"""

from __future__ import annotations

import random
import subprocess
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

QUICK_TEST = ["RUN: tail -n 1 %s | FileCheck %s", "CHECK: last line"]


class Tools(NamedTuple):
    ours: Path
    llvm: Path
    jdk: str | None

    def jdk_program(self, name: str) -> str:
        return str(Path(self.jdk, "bin", name)) if self.jdk else name


class Contest(NamedTuple):
    about: str
    theirs: list[str]
    ours: list[str]
    status: int = 0


def scaled(count: int, size: float) -> int:
    return max(1, round(count * size))


def write(path: Path, lines: Iterable[str]) -> None:
    with path.open("w") as file:
        file.writelines(f"{line}\n" for line in lines)


def suite(about: str, folder: Path, tools: Tools, test: list[str], copies: int) -> Contest:
    """Copies of one test under a Python config, which both sides then have to evaluate."""
    config = [
        "import lit.formats",
        "config.name = 'benchmark'",
        "config.test_format = lit.formats.ShTest()",
        "config.suffixes = ['.test']",
        f"config.substitutions.append(('%clang', {str(tools.llvm / 'clang')!r}))",
    ]
    write(folder / "lit.cfg.py", config)
    for n in range(copies):
        write(folder / f"case{n}.test", test)
    args = ["--quiet", "--skip-test-time-recording", str(folder)]
    return Contest(about, [str(tools.llvm / "lit"), *args], [str(tools.ours / "jlit"), *args])


def check(about: str, folder: Path, tools: Tools, checks: Iterable[str], text: Iterable[str]) -> Contest:
    write(folder / "checks", checks)
    write(folder / "text", text)
    args = [str(folder / "checks"), f"--input-file={folder / 'text'}"]
    about = about.format(megabytes=f"{(folder / 'text').stat().st_size / 1e6:,.0f}")
    return Contest(about, [str(tools.llvm / "FileCheck"), *args], [str(tools.ours / "FileCheck"), *args])


def driver_test(runs: int) -> list[str]:
    architectures = ["gfx906", "gfx908", "gfx90a", "gfx1030"]
    lines = [
        f"RUN: %clang -### -nogpulib -nogpuinc -x hip -O{n % 3} --offload-arch={architectures[n % 4]} -c %s 2>&1"
        f" | FileCheck %s -DARCH={architectures[n % 4]}"
        for n in range(runs)
    ]
    return [
        *lines,
        'CHECK: "-cc1" {{.*}} "-target-cpu" "[[ARCH]]" {{.*}} "-o" "[[OBJECT:[^"]+]]"',
        'CHECK: "-o" "[[CODE:[^"]+]]" "[[OBJECT]]"',
        'CHECK: "-input=[[CODE]]" "-output=[[BUNDLE:[^"]+]]"',
        'CHECK: "-fcuda-include-gpubinary" "[[BUNDLE]]"',
    ]


def assembly(kernels: int, steps: int) -> Iterator[str]:
    for kernel in range(kernels):
        yield f".visible .entry kernel{kernel}("
        yield "\tld.param.u32 \t%r0, [count];"
        for step in range(1, steps + 1):
            yield f"\tmad.lo.s32 \t%r{step}, %r{step - 1}, {kernel + step}, %r0;"
        yield "\tret;"


def assembly_checks(kernels: int, steps: int) -> Iterator[str]:
    for kernel in range(kernels):
        yield f"CHECK-LABEL: .entry kernel{kernel}("
        yield "CHECK-NEXT: ld.param.u32 [[R0:%r[0-9]+]], [count];"
        for step in range(1, steps + 1):
            yield f"CHECK-NEXT: mad.lo.s32 [[R{step}:%r[0-9]+]], [[R{step - 1}]], {kernel + step}, [[R0]];"
        yield "CHECK-NEXT: ret;"


def build_log(lines: int) -> Iterator[str]:
    """Compiler command lines of about a kilobyte each."""
    rng = random.Random(0)
    kinds = ["-I/src/third_party/lib{}/include", "-DHAVE_FEATURE_{}=1", "-Wno-check-{}", "-isystem /sdk/v{}"]
    flags = [" ".join(rng.choice(kinds).format(rng.randrange(1000)) for _ in range(45)) for _ in range(97)]
    for n in range(lines):
        yield f"[{n + 1}/{lines}] /sdk/bin/clang++ {flags[n % 97]} --offload-arch=gfx90a -c unit{n}.hip -o unit{n}.o"


def driver_suite(folder: Path, tools: Tools, size: float) -> Contest:
    copies = scaled(8, size)
    return suite(f"{copies * 20} runs of `clang -###`", folder, tools, driver_test(20), copies)


def compile_suite(folder: Path, tools: Tools, size: float) -> Contest:
    copies = scaled(40, size)
    write(
        folder / "sum.c", ["int sum(int *a, int n) {", "  int s = 0;", "  while (n--) s += a[n];", "  return s;", "}"]
    )
    llc = tools.llvm / "llc"
    test = [f"RUN: %clang -O1 -S -emit-llvm %S/sum.c -o - | {llc} | FileCheck %s", "CHECK: sum:", "CHECK: ret"]
    return suite(f"{copies} tests that pipe clang into llc", folder, tools, test, copies)


def cold(workload: Callable[[Path, Tools, float], Contest], folder: Path, tools: Tools, size: float) -> Contest:
    contest = workload(folder, tools, size)
    return contest._replace(about="the same, with `--cold-start`", ours=[*contest.ours, "--cold-start"])


def parallel_runs(folder: Path, tools: Tools, size: float) -> Contest:
    runs = scaled(40, size)
    contest = suite(f"one file with {runs} runs of `clang -###`", folder, tools, driver_test(runs), 1)
    return contest._replace(ours=[*contest.ours, "--parallel-runs"])


def checking_suite(folder: Path, tools: Tools, size: float) -> Contest:
    copies = scaled(2000, size)
    write(folder / "kernels.ptx", assembly(3, 14))
    test = ["RUN: tail -n +1 %S/kernels.ptx | FileCheck %s", *assembly_checks(3, 14)]
    return suite(f"{copies:,} tests that check a fast tool", folder, tools, test, copies)


def builtin_suite(folder: Path, tools: Tools, size: float) -> Contest:
    copies = scaled(150, size)
    test = [
        "RUN: split-file %s %t",
        "RUN: cat %t/first %t/second > %t/joined",
        "RUN: diff %t/joined %t/both",
        "RUN: not diff %t/first %t/second | FileCheck %s",
        "RUN: count 2 < %t/joined",
        "CHECK: beta",
        *["//--- first", "alpha", "//--- second", "beta", "//--- both", "alpha", "beta"],
    ]
    return suite(f"{copies} tests of split-file, cat and diff", folder, tools, test, copies)


def one_test(folder: Path, tools: Tools, size: float) -> Contest:
    return suite("one quick test", folder, tools, QUICK_TEST, 1)


def external_shell(folder: Path, tools: Tools, size: float) -> Contest:
    copies = scaled(200, size)
    contest = suite(f"{copies} quick tests under bash", folder, tools, QUICK_TEST, copies)
    with (folder / "lit.cfg.py").open("a") as config:
        config.write("config.test_format = lit.formats.ShTest(execute_external=True)\n")
    return contest


def trivial_suite(count: int, folder: Path, tools: Tools, size: float) -> Contest:
    copies = scaled(count, size)
    return suite(f"{copies:,} tests of `true`", folder, tools, ["RUN: true"], copies)


def format_suite(count: int, folder: Path, tools: Tools, size: float) -> Contest:
    contest = trivial_suite(count, folder, tools, size)
    execute = "    def execute(self, *args): return super().execute(*args)"
    write(folder / "derived.py", ["import lit.formats", "class Derived(lit.formats.ShTest):", execute])
    with (folder / "lit.cfg.py").open("a") as config:
        config.write(f"sys.path.append({str(folder)!r})\nimport derived\nconfig.test_format = derived.Derived()\n")
    return contest._replace(about=f"{contest.about} under a format written in Python")


def gtest_suite(count: int, folder: Path, tools: Tools, size: float) -> Contest:
    tests = scaled(count, size)
    source = [
        "#include <gtest/gtest.h>",
        "struct Sums : testing::TestWithParam<int> {};",
        "TEST_P(Sums, Double) { EXPECT_EQ(GetParam() + GetParam(), 2 * GetParam()); }",
        f"INSTANTIATE_TEST_SUITE_P(All, Sums, testing::Range(0, {tests}));",
    ]
    write(folder / "sums.cpp", source)
    (folder / "bin").mkdir()
    libraries = ["-lgtest", "-lgtest_main", "-pthread"]
    subprocess.run([tools.llvm / "clang++", "sums.cpp", "-o", "bin/SumTests", *libraries], cwd=folder, check=True)
    contest = suite(f"{tests:,} GoogleTest tests in one program", folder, tools, [], 0)
    with (folder / "lit.cfg.py").open("a") as config:
        config.write("config.test_format = lit.formats.GoogleTest('.', 'Tests')\n")
    return contest


def loud_test(status: int, folder: Path, tools: Tools, size: float) -> Contest:
    megabytes = scaled(100, size)
    test = [f"RUN: sh -c 'yes one line of a very long log | head -c {megabytes}000000; exit {status}'"]
    about = f"a test that prints {megabytes:,} MB and {'fails' if status else 'passes'}"
    return suite(about, folder, tools, test, 1)._replace(status=status)


def literal_log(count: int, folder: Path, tools: Tools, size: float) -> Contest:
    lines = scaled(count, size)
    wanted = range(0, lines, max(1, count // 2000))
    checks = (f"CHECK: -c unit{n}.hip" for n in wanted)
    return check(f"{len(wanted):,} plain checks on {{megabytes}} MB", folder, tools, checks, build_log(lines))


def assembly_dump(folder: Path, tools: Tools, size: float) -> Contest:
    """Unlike in the log, every line has blanks to squeeze."""
    kernels = scaled(100_000, size)
    wanted = range(0, kernels, 50)
    checks = (f"CHECK: .entry kernel{kernel}(" for kernel in wanted)
    about = f"{len(wanted):,} plain checks on {{megabytes}} MB of assembly"
    return check(about, folder, tools, checks, assembly(kernels, 37))


def generated_checks(folder: Path, tools: Tools, size: float) -> Contest:
    kernels = scaled(5000, size)
    about = f"{kernels * 40:,} checks with captures"
    return check(about, folder, tools, assembly_checks(kernels, 37), assembly(kernels, 37))


def negative_regex(folder: Path, tools: Tools, size: float) -> Contest:
    checks = [
        "CHECK-NOT: clang++ {{.*}} --offload-arch=sm_{{[0-9]+}}",
        "CHECK-NOT: {{(fatal error|undefined reference|FAILED)}}",
        "CHECK-NOT: -o {{[^ ]+}}.{{so|dll|dylib}}",
    ]
    return check("three regex CHECK-NOTs on {megabytes} MB", folder, tools, checks, build_log(scaled(30_000, size)))


def shuffled_dag(folder: Path, tools: Tools, size: float) -> Contest:
    count = scaled(1000, size)
    symbols = (f"{n * 256:016x} {n % 90 + 8:8} FUNC GLOBAL DEFAULT kernel_{n}_entry" for n in range(count))
    order = random.Random(0).sample(range(count), count)
    checks = (f"CHECK-DAG: [[SIZE{n}:[0-9]+]] FUNC GLOBAL DEFAULT kernel_{n}_entry" for n in order)
    return check(f"{count:,} CHECK-DAGs with captures, shuffled", folder, tools, checks, symbols)


def identical_dag(folder: Path, tools: Tools, size: float) -> Contest:
    count = scaled(10_000, size)
    checks = ["CHECK-DAG: bar.sync"] * count
    return check(f"{count:,} equal CHECK-DAGs", folder, tools, checks, ["\tbar.sync \t0;"] * count)


def tiny(folder: Path, tools: Tools, size: float) -> Contest:
    return check("one small check", folder, tools, assembly_checks(2, 3), assembly(2, 3))


def tiny_beside_idle_jvm(folder: Path, tools: Tools, size: float) -> Contest:
    write(folder / "Nothing.java", ["class Nothing { public static void main(String[] args) {} }"])
    subprocess.run([tools.jdk_program("javac"), str(folder / "Nothing.java")], check=True)
    idle = [tools.jdk_program("java"), "-cp", str(folder), "Nothing"]
    return tiny(folder, tools, size)._replace(about="the same, with an idle JVM in LLVM's place", theirs=idle)


WORKLOADS: dict[str, Callable[[Path, Tools, float], Contest]] = {
    "driver-suite": driver_suite,
    "driver-cold": partial(cold, driver_suite),
    "compile-suite": compile_suite,
    "compile-cold": partial(cold, compile_suite),
    "checking-suite": checking_suite,
    "builtin-suite": builtin_suite,
    "one-test": one_test,
    "external-shell": external_shell,
    "literal-log": partial(literal_log, 170_000),
    "assembly-dump": assembly_dump,
    "generated-checks": generated_checks,
    "negative-regex": negative_regex,
    "shuffled-dag": shuffled_dag,
    "identical-dag": identical_dag,
    "tiny": tiny,
    "tiny-vs-jvm": tiny_beside_idle_jvm,
    "parallel-runs": parallel_runs,
    "tests-400": partial(trivial_suite, 400),
    "tests-4k": partial(trivial_suite, 4_000),
    "format-200": partial(format_suite, 200),
    "format-2k": partial(format_suite, 2_000),
    "gtest-1k": partial(gtest_suite, 1_000),
    "gtest-10k": partial(gtest_suite, 10_000),
    "loud-pass": partial(loud_test, 0),
    "loud-fail": partial(loud_test, 1),
    "huge-input": partial(literal_log, 1_000_000),
}
