"""The requests that jlit makes while it finds tests. Each returns JSON data."""

from __future__ import annotations

import os

from jlit_bridge import formats, replaced, values
from jlit_bridge.builtin_tools import external_tools
from jlit_bridge.listings import Listings, identify
from lit.LitConfig import LitConfig
from lit.TestingConfig import TestingConfig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lit.Test import Test, TestSuite


# jlit takes these from the command line, and never from `lit_config`.
_FIXED_OPTIONS = (
    "bashPath",
    "config_names",
    "local_config_names",
    "noExecute",
    "site_config_names",
    "useValgrind",
    "valgrindArgs",
)


class _Suite:
    def __init__(self, config: TestingConfig) -> None:
        self.config = config
        self.source_root, self.exec_root = map(os.path.realpath, values.roots(config))
        self._for_formats: TestSuite | None = None

    def for_formats(self) -> TestSuite:
        from lit.Test import TestSuite

        if self._for_formats is None:
            config = self.config
            self._for_formats = TestSuite(config.name, self.source_root, self.exec_root, config)
        return self._for_formats


class Session:
    """Holds the loaded configs, which jlit refers to by their index."""

    def __init__(self) -> None:
        self.lit_config = LitConfig.jlit_of_run()
        self.current_file = ""
        self.has_code_to_run = False
        self._configs: list[tuple[TestingConfig, str, _Suite]] = []
        self._listed: dict[tuple[int, str, str | None], Test] = {}
        self._listings = Listings()

    def suite(self, file: str) -> dict[str, Any]:
        self.current_file = file
        if "config_map" in self.lit_config.params:
            from jlit_bridge.config_map import mapped

            file = mapped(file, self.lit_config)
        self.lit_config.jlit_config = None
        config = TestingConfig.fromdefaults(self.lit_config)
        config.jlit_folder = os.path.dirname(file)
        self._load(config, file)
        config.finish(self.lit_config)
        suite = _Suite(config)
        return {
            "name": config.name,
            "sourceRoot": suite.source_root,
            "execRoot": suite.exec_root,
            **self._register(config, file, suite),
        }

    def local(self, parent: int, file: str) -> dict[str, Any]:
        import copy

        self.current_file = file
        above, _, suite = self._configs[parent]
        config = copy.deepcopy(above)
        self._load(config, file)
        return self._register(config, file, suite)

    def settings(self, index: int) -> dict[str, Any]:
        """Asked for last, since any config can change another through `llvm_config`."""
        config, self.current_file, _ = self._configs[index]
        lit_config = self.lit_config
        retries = getattr(config, "test_retry_attempts", lit_config.maxRetriesPerTest)
        group = config.parallelism_group
        form = self._format(config)
        updates = bool(lit_config.update_tests and lit_config.test_updaters)
        self.has_code_to_run |= updates or form["kind"] == "python"
        return {
            "format": form,
            "environment": values.with_temporary_folder(values.environment(config)),
            "features": values.strings(config.available_features),
            "limitToFeatures": values.strings(config.limit_to_features),
            "substitutions": values.pairs(config.substitutions),
            "recursiveExpansionLimit": config.recursiveExpansionLimit,
            "unsupported": bool(config.unsupported),
            "pipefail": bool(config.pipefail),
            "timeout": values.seconds(config.maxIndividualTestTime or 0),
            "retries": None if retries is None else int(retries),
            "commandsPerGpu": getattr(config, "commands_per_gpu", None),
            "coldStart": values.cold_start(config),
            "perTestCoverage": bool(lit_config.per_test_coverage),
            "tools": config.jlit_tools,
            "externalTools": external_tools(config, lit_config),
            "group": None if group is None or callable(group) else str(group),
            "groupVaries": callable(group) or form["kind"] == "python",
            "groupLimits": values.limits(lit_config.parallelism_groups),
            "updates": updates,
        }

    def tests(self, index: int, path: str, folder: bool) -> dict[str, Any]:
        """Has a Python format list the tests of a folder or a file."""
        from lit.formats import TestFormat

        config, self.current_file, suite = self._configs[index]
        self.lit_config.jlit_config = config
        form = config.test_format
        arguments = (suite.for_formats(), _parts(path), self.lit_config, config)
        if folder:
            found = form.getTestsInDirectory(*arguments)
        elif config.standalone_tests:
            found = TestFormat().getTestsForPath(*arguments)
        else:
            found = form.getTestsForPath(*arguments)
        asked = suite.for_formats().getSourcePath(_parts(path))
        tests: dict[tuple[int, str, str | None], Test] = {}
        for test in found:
            file, name = identify(test)
            if tests.setdefault((index, file, name), test) is not test or self._listings.has_rival(test, name, asked):
                self.lit_config.error(
                    f"two tests of one file have the name '{test.getFullName()}'; tell them apart in getFullName"
                )
            if test.config.maxIndividualTestTime != config.maxIndividualTestTime:
                self.lit_config.warning(f"'{test.getFullName()}' keeps its folder's time limit")
        self._listed.update(tests)
        return {"tests": [key[1:] for key in tests]}

    def groups(self, index: int, tests: list[tuple[str, str | None]]) -> dict[str, Any]:
        """Works out each test's `parallelism_group`."""
        groups = []
        for file, name in tests:
            test = self.test(index, file, name)
            if (index, file, name) not in self._listed and identify(test) != (file, name):
                self.lit_config.fatal(f"getFullName was replaced after {file} had been listed; replace it earlier")
            group = test.config.parallelism_group
            group = group(test) if callable(group) else group
            groups.append(None if group is None else str(group))
        return {"groups": groups}

    def review(self, file: str) -> dict[str, Any]:
        from jlit_bridge.review import review

        self.current_file = file
        return review(file)

    def test(self, index: int, file: str, own_name: str | None) -> Test:
        """The very object that a format listed, or else a plain one."""
        from lit.Test import Test

        config, self.current_file, suite = self._configs[index]
        return self._listed.get((index, file, own_name)) or Test(suite.for_formats(), _parts(file), config)

    def _load(self, config: TestingConfig, file: str) -> None:
        self.lit_config.jlit_config = config
        before = self._fixed_options()
        self.lit_config.load_config(config, file)
        if method := replaced.never_called():
            self.lit_config.fatal(f"{file}: jlit never calls {method}, so replacing it would have no effect")
        for name, value in self._fixed_options().items():
            if value != before[name]:
                self.lit_config.warning(f"{file}: changing lit_config.{name} has no effect")

    def _fixed_options(self) -> dict[str, str]:
        return {name: repr(getattr(self.lit_config, name)) for name in _FIXED_OPTIONS}

    def _register(self, config: TestingConfig, file: str, suite: _Suite) -> dict[str, Any]:
        self._configs.append((config, file, suite))
        return {
            "index": len(self._configs) - 1,
            "format": self._format(config),
            "suffixes": values.strings(config.suffixes),
            "excludes": values.strings(config.excludes),
            "standalone": bool(config.standalone_tests),
        }

    def _format(self, config: TestingConfig) -> dict[str, Any]:
        return formats.describe(config.test_format, bool(self.lit_config.gtest_sharding))


def _parts(path: str) -> tuple[str, ...]:
    return tuple(path.split("/")) if path else ()
