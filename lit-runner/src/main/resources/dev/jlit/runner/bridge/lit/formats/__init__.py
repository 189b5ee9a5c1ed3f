"""Test formats. jlit calls their methods only where a suite has changed one of them."""

from __future__ import annotations

import os
import sys

from jlit_bridge import own_lit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from lit.LitConfig import LitConfig
    from lit.Test import Result, Test, TestSuite
    from lit.TestingConfig import TestingConfig

    Parts = tuple[str, ...]


class TestFormat:
    def getTestsForPath(
        self, testSuite: TestSuite, path_in_suite: Parts, litConfig: LitConfig, localConfig: TestingConfig
    ) -> Iterator[Test]:
        from lit.Test import Test

        yield Test(testSuite, path_in_suite, localConfig)


class FileBasedTest(TestFormat):
    def getTestsForPath(
        self, testSuite: TestSuite, path_in_suite: Parts, litConfig: LitConfig, localConfig: TestingConfig
    ) -> Iterator[Test]:
        name = path_in_suite[-1]
        wanted = name.endswith(tuple(localConfig.suffixes)) and name not in localConfig.excludes
        if wanted and not name.startswith("."):
            yield from TestFormat.getTestsForPath(self, testSuite, path_in_suite, litConfig, localConfig)

    def getTestsInDirectory(
        self, testSuite: TestSuite, path_in_suite: Parts, litConfig: LitConfig, localConfig: TestingConfig
    ) -> Iterator[Test]:
        with os.scandir(testSuite.getSourcePath(path_in_suite)) as entries:
            names = sorted(entry.name for entry in entries if not entry.is_dir())
        for name in names:
            yield from self.getTestsForPath(testSuite, (*path_in_suite, name), litConfig, localConfig)


class ExecutableTest(FileBasedTest):
    """Each file is a program, which passes by exiting with 0."""

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        from lit.Test import FAIL, PASS, Result
        from lit.util import executeCommand

        if litConfig.noExecute:
            return Result(PASS)
        out, err, status = executeCommand([test.getSourcePath()])
        return Result(FAIL, out + err) if status else Result(PASS)


class ShTest(FileBasedTest):
    def __init__(
        self,
        execute_external: bool = False,
        extra_substitutions: Iterable[tuple[str, str]] = (),
        preamble_commands: Iterable[str] = (),
        force_execute_external: bool = False,
    ) -> None:
        """lit 23 wants the last argument as a confirmation of the first. Alone it does nothing."""
        self.execute_external = execute_external
        self.extra_substitutions = list(extra_substitutions or ())
        self.preamble_commands = list(preamble_commands or ())

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        from lit import TestRunner

        extras = (self.extra_substitutions, self.preamble_commands)
        return TestRunner.executeShTest(test, litConfig, self.execute_external, *extras)


class GoogleTest(TestFormat):
    def __init__(
        self,
        test_sub_dirs: str,
        test_suffix: str,
        run_under: str | Sequence[str] = (),
        test_prefix: str | None = None,
    ) -> None:
        self.test_sub_dirs = str(test_sub_dirs).split(";")
        self.test_suffixes = {test_suffix + (".exe" if os.name == "nt" else ""), f"{test_suffix}.py"}
        self.test_prefixes = {test_prefix} if test_prefix else None
        self.run_under = run_under

    def run_under_words(self) -> list[str]:
        if isinstance(self.run_under, str):
            import shlex

            return shlex.split(self.run_under)
        return [str(word) for word in self.run_under or ()]


def __getattr__(name: str) -> object:
    return own_lit.added_format(name)


# lit spreads these classes over three submodules, by whose names configs also reach them.
base = googletest = shtest = sys.modules[__name__]
sys.modules.update({f"{__name__}.{name}": base for name in ("base", "googletest", "shtest")})
