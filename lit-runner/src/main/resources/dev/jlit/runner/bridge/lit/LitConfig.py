"""The `lit_config` object."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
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

    def __init__(self, options: dict[str, Any], report: Callable[[str, str], None]) -> None:
        self.jlit_report = report
        self.jlit_environment: dict[str, str] = options["environment"]
        self.jlit_features: list[str] = options["features"]
        self.jlit_tool_choice: str = options["toolChoice"]
        self.jlit_external_reasons: dict[tuple[str, str], str] = {}

        self.progname = "jlit"
        self.params: dict[str, Any] = options["params"]
        self.path: list[str] = options["path"]
        self.debug: bool = options["debug"]
        self.diagnostic_level = "debug" if self.debug else "note"
        self.quiet = False
        self.noExecute: bool = options["noExecute"]
        self.isWindows = os.name == "nt"
        self.useValgrind: bool = options["valgrind"]
        self.valgrindLeakCheck: bool = options["valgrindLeakCheck"]
        self.valgrindUserArgs: list[str] = options["valgrindArgs"]
        self.valgrindArgs = ["valgrind", *self.valgrindUserArgs] if self.useValgrind else []
        self.gtest_sharding: bool = options["gtestSharding"]
        self.per_test_coverage: bool = options["perTestCoverage"]
        self.update_tests: bool = options["updateTests"]
        self.test_updaters: list[object] = []
        self.maxRetriesPerTest: int | None = options["retries"]
        self.maxIndividualTestTimeIsSupported = (True, "")
        self._timeout: int = options["timeout"] or 0
        self.parallelism_groups: dict[object, int | None] = {}
        self.bashPath: str | None = None
        self.numErrors = 0
        self.numWarnings = 0

        self.config_prefix: str = options["configPrefix"]
        self.suffixes = ["cfg.py", "cfg"]
        self.config_names = [f"{self.config_prefix}.{s}" for s in self.suffixes]
        self.site_config_names = [f"{self.config_prefix}.site.{s}" for s in self.suffixes]
        self.local_config_names = [f"{self.config_prefix}.local.{s}" for s in self.suffixes]

    @property
    def maxIndividualTestTime(self) -> int:
        return self._timeout

    @maxIndividualTestTime.setter
    def maxIndividualTestTime(self, seconds: int) -> None:
        if not isinstance(seconds, int) or not 0 <= seconds < 2**31:
            self.fatal(f"maxIndividualTestTime is a whole number of seconds, not {seconds!r}")
        self._timeout = int(seconds)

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
        if self.bashPath is None:
            from lit.util import which

            self.bashPath = which("bash", os.pathsep.join(self.path)) or which("bash") or ""
        return self.bashPath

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
            self.jlit_report("DEBUG", _located(message))

    def note(self, message: object) -> None:
        self.jlit_report("NOTE", _located(message))

    def warning(self, message: object) -> None:
        self.numWarnings += 1
        self.jlit_report("WARNING", _located(message))

    def error(self, message: object) -> None:
        self.numErrors += 1
        self.jlit_report("ERROR", _located(message))

    def fatal(self, message: object) -> NoReturn:
        raise FatalError(_located(message))


def _located(message: object) -> str:
    """The message after the user's line that led to it."""
    frame: FrameType | None = sys._getframe()
    while frame and is_library_file(frame.f_code.co_filename):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}: {message}" if frame else str(message)
