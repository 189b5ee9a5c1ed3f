"""The `lit_config` object."""

from __future__ import annotations

import os
import sys

from jlit_bridge import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from types import FrameType
    from typing import Any, NoReturn

    from lit.TestingConfig import TestingConfig

_LIBRARY_PREFIXES = (
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    os.path.dirname(os.__file__) + os.sep,
    "<",
)


def is_library_file(file: str) -> bool:
    """Whether code is ours or Python's, rather than the user's."""
    return file.startswith(_LIBRARY_PREFIXES)


class FatalError(SystemExit):
    """Raised by `fatal`. As under lit, `except Exception` does not catch it."""

    def __init__(self, message: str) -> None:
        super().__init__(2)
        self.message = message


class LitConfig:
    """The command line's options and the diagnostics. Names that start with `jlit_` are ours."""

    def __init__(
        self,
        progname: str,
        path: Iterable[str],
        diagnostic_level: str = "note",
        useValgrind: bool = False,
        valgrindLeakCheck: bool = False,
        valgrindArgs: Iterable[str] = (),
        noExecute: bool = False,
        debug: bool = False,
        isWindows: bool = os.name == "nt",
        order: object = "smart",
        params: Mapping[str, Any] | None = None,
        config_prefix: str | None = None,
        *,
        quiet: bool = False,
        pass_env: Iterable[str] = (),
        maxIndividualTestTime: int | None = 0,
        maxRetriesPerTest: int | None = None,
        parallelism_groups: Mapping[object, int | None] | None = None,
        per_test_coverage: bool = False,
        gtest_sharding: bool = True,
        update_tests: bool = False,
    ) -> None:
        self.jlit_external_reasons: dict[tuple[str, str], str] = {}
        # The config that is loading, or that of the test that is running.
        self.jlit_config: TestingConfig | None = None

        self.progname = progname
        self.params = dict(params or {})
        self.path = list(path)
        self.pass_env = list(pass_env)
        self.debug = debug
        self.diagnostic_level = diagnostic_level
        self.quiet = quiet
        self.order = order
        self.noExecute = noExecute
        self.isWindows = isWindows
        self.useValgrind = useValgrind
        self.valgrindLeakCheck = valgrindLeakCheck
        self.valgrindUserArgs = list(valgrindArgs)
        self.valgrindArgs = ["valgrind", *self.valgrindUserArgs] if useValgrind else []
        self.gtest_sharding = gtest_sharding
        self.per_test_coverage = per_test_coverage
        self.update_tests = update_tests
        self.test_updaters: list[Callable[..., object]] = []
        self.maxRetriesPerTest = maxRetriesPerTest
        self.maxIndividualTestTimeIsSupported = (True, "")
        self._timeout = maxIndividualTestTime or 0
        self.parallelism_groups = dict(parallelism_groups or {})
        self.bashPath: str | None = None
        self.numErrors = 0
        self.numWarnings = 0

        self.config_prefix = config_prefix or "lit"
        self.suffixes = ["cfg.py", "cfg"]
        self.config_names = [f"{self.config_prefix}.{s}" for s in self.suffixes]
        self.site_config_names = [f"{self.config_prefix}.site.{s}" for s in self.suffixes]
        self.local_config_names = [f"{self.config_prefix}.local.{s}" for s in self.suffixes]

    @staticmethod
    def jlit_of_run() -> LitConfig:
        """The one that configs are given."""
        return LitConfig("jlit", **host.options["litConfig"])

    @property
    def maxIndividualTestTime(self) -> int:
        """It stands for the current config's, so that one suite's limit reaches no other."""
        return self.jlit_config.maxIndividualTestTime if self.jlit_config else self._timeout

    @maxIndividualTestTime.setter
    def maxIndividualTestTime(self, seconds: int) -> None:
        if not isinstance(seconds, int) or not 0 <= seconds < 2**31:
            self.fatal(f"maxIndividualTestTime is a whole number of seconds, not {seconds!r}")
        if self.jlit_config:
            self.jlit_config.maxIndividualTestTime = seconds
        else:
            self._timeout = seconds

    def run_command_cached(self, cmd: Any, allow_failure: bool = False, **kwargs: Any) -> Any:
        from lit.util import runCommandCached

        return runCommandCached(self, cmd, allow_failure, **kwargs)

    def load_config(self, config: TestingConfig, path: str) -> TestingConfig:
        self.dbg(f"loading {path}")
        config.load_from_path(path, self)
        return config

    def substitute(self, string: str) -> str:
        """Fills in `%(name)s` from the params."""
        try:
            return string % self.params
        except KeyError as error:
            name = error.args[0]
            self.fatal(f"the config needs the param '{name}'; give it with --param={name}=VALUE")

    def getBashPath(self) -> str:
        from lit.util import which

        return self.bashPath or which("bash", os.pathsep.join(self.path)) or which("bash") or ""

    def getToolsPath(self, dir: str | None, paths: str, tools: Iterable[str]) -> str | None:
        """`dir` if it holds all the tools; without a `dir`, the first of `paths` that does."""
        from lit.util import checkToolsPath, whichTools

        if dir is not None and os.path.isabs(dir) and os.path.isdir(dir):
            return dir if checkToolsPath(dir, tools) else None
        return whichTools(tools, paths)

    def diagnostic_level_enabled(self, kind: str) -> bool:
        return self.debug or kind != "debug"

    def dbg(self, message: object) -> None:
        if self.debug:
            host.report("DEBUG", _located(message))

    def note(self, message: object) -> None:
        host.report("NOTE", _located(message))

    def warning(self, message: object) -> None:
        self.numWarnings += 1
        host.report("WARNING", _located(message))

    def error(self, message: object) -> None:
        self.numErrors += 1
        host.report("ERROR", _located(message))

    def fatal(self, message: object) -> NoReturn:
        raise FatalError(_located(message))


def _located(message: object) -> str:
    """The message after the user's line that led to it."""
    frame: FrameType | None = sys._getframe()
    while frame and is_library_file(frame.f_code.co_filename):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}: {message}" if frame else str(message)
