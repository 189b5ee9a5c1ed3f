"""The requests that jlit can make. Each public method is one, and returns JSON data."""

from __future__ import annotations

import os

from jlit_bridge.builtin_tools import external_tools
from lit.formats import GoogleTest, ShTest
from lit.LitConfig import LitConfig
from lit.TestingConfig import SubstituteCaptures, TestingConfig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class Session:
    """Holds the loaded configs, which jlit refers to by their index."""

    def __init__(self, lit_config: LitConfig) -> None:
        self.lit_config = lit_config
        self.current_file = ""
        self._configs: list[tuple[TestingConfig, str]] = []

    def suite(self, file: str) -> dict[str, Any]:
        self.current_file = file
        if "config_map" in self.lit_config.params:
            from jlit_bridge.config_map import mapped

            file = mapped(file, self.lit_config)
        folder = os.path.dirname(file)
        config = TestingConfig.fromdefaults(self.lit_config)
        config.jlit_folder = folder
        self._load(config, file)
        config.finish(self.lit_config)
        return {
            "name": config.name,
            "sourceRoot": os.path.realpath(config.test_source_root or folder),
            "execRoot": os.path.realpath(config.test_exec_root or folder),
            **self._register(config, file),
        }

    def local(self, parent: int, file: str) -> dict[str, Any]:
        import copy

        self.current_file = file
        config = copy.deepcopy(self._configs[parent][0])
        self._load(config, file)
        return self._register(config, file)

    def settings(self, index: int) -> dict[str, Any]:
        """Asked for last, since any config can change another through `llvm_config`."""
        config, self.current_file = self._configs[index]
        lit_config = self.lit_config
        for name, value in config.environment.items():
            if not isinstance(name, str) or not isinstance(value, (str, os.PathLike)):
                raise TypeError(f"config.environment[{name!r}] is {value!r}, not a string")
        retries = getattr(config, "test_retry_attempts", lit_config.maxRetriesPerTest)
        group = config.parallelism_group
        return {
            "format": self._format(config),
            "environment": {name: str(value) for name, value in config.environment.items()},
            "features": _strings(config.available_features),
            "limitToFeatures": _strings(config.limit_to_features),
            "substitutions": _pairs(config.substitutions),
            "recursiveExpansionLimit": config.recursiveExpansionLimit,
            "unsupported": bool(config.unsupported),
            "pipefail": bool(config.pipefail),
            "timeout": lit_config.maxIndividualTestTime,
            "retries": None if retries is None else int(retries),
            "coldStart": bool(getattr(config, "cold_start", False)),
            "perTestCoverage": bool(lit_config.per_test_coverage),
            "tools": config.jlit_tools,
            "externalTools": external_tools(config, lit_config),
            "group": None if group is None or callable(group) else str(group),
            "groupIsCallable": callable(group),
            "groupLimits": _limits(lit_config.parallelism_groups),
            "testUpdaters": [getattr(u, "__name__", repr(u)) for u in lit_config.test_updaters],
        }

    def groups(self, index: int, suite: list[str], paths: list[str]) -> dict[str, Any]:
        """Calls a config's `parallelism_group` on each test."""
        from lit.Test import Test, TestSuite

        config, self.current_file = self._configs[index]
        name, source_root, exec_root = suite
        test_suite = TestSuite(name, source_root, exec_root, config)
        tests = (Test(test_suite, tuple(path.split("/")), config) for path in paths)
        groups = (config.parallelism_group(test) for test in tests)
        return {"groups": [None if group is None else str(group) for group in groups]}

    def review(self, file: str) -> dict[str, Any]:
        from jlit_bridge.review import review

        self.current_file = file
        return review(file)

    def _load(self, config: TestingConfig, file: str) -> None:
        self.lit_config.dbg(f"loading {file}")
        config.load_from_path(file, self.lit_config)

    def _register(self, config: TestingConfig, file: str) -> dict[str, Any]:
        self._configs.append((config, file))
        return {
            "index": len(self._configs) - 1,
            "format": self._format(config),
            "suffixes": _strings(config.suffixes),
            "excludes": _strings(config.excludes),
            "standalone": bool(config.standalone_tests),
        }

    def _format(self, config: TestingConfig) -> dict[str, Any]:
        form = config.test_format
        if form is None:
            return {"kind": "none"}
        # Our own formats have no methods, so any method is behaviour that jlit would leave out.
        patched = hasattr(form, "execute") or hasattr(form, "getTestsInDirectory")
        if type(form) is ShTest and not patched:
            return {
                "kind": "shell",
                "external": bool(form.execute_external),
                "substitutions": _pairs(form.extra_substitutions),
                "preamble": [str(command) for command in form.preamble_commands],
            }
        if type(form) is GoogleTest and not patched:
            return {
                "kind": "gtest",
                "subFolders": form.test_sub_dirs,
                "suffixes": _strings(form.test_suffixes),
                "prefixes": _strings(form.test_prefixes or ()),
                "runUnder": form.run_under_words(),
                "sharded": bool(self.lit_config.gtest_sharding),
            }
        return {"kind": "custom", "name": type(form).__name__}


def _strings(values: Iterable[object]) -> list[str]:
    return sorted(str(value) for value in values or ())


def _pairs(substitutions: Iterable[Any]) -> list[tuple[str, str]]:
    pairs = []
    for entry in substitutions:
        if isinstance(entry, str) or len(entry) != 2 or not isinstance(entry[0], str):
            raise TypeError(f"a substitution is a (pattern, replacement) pair, not {entry!r}")
        text = str(entry[1])
        is_template = isinstance(entry[1], SubstituteCaptures)
        pairs.append((entry[0], text if is_template else text.replace("\\", "\\\\")))
    return pairs


def _limits(groups: dict[object, int | None]) -> dict[str, int]:
    for name, limit in groups.items():
        if limit is not None and not 0 < limit < 2**31:
            raise ValueError(f"the parallelism group {name!r} needs a limit of 1 or more, or None")
    return {str(name): int(limit) for name, limit in groups.items() if limit is not None}
