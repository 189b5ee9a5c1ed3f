"""The `config` object."""

from __future__ import annotations

import os
import sys

from jlit_bridge import host, own_lit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lit.LitConfig import LitConfig


class TestingConfig:
    """One folder's settings. Configs add attributes at will; those named `jlit_` are ours."""

    def __init__(self, environment: dict[str, str], features: set[str]) -> None:
        self.name = "<unnamed>"
        self.test_format: Any = None
        self.test_source_root: str | None = None
        self.test_exec_root: str | None = None
        self.suffixes: set[str] = set()
        self.excludes: set[str] = set()
        self.standalone_tests = False
        self.environment = environment
        self.available_features = features
        self.limit_to_features: set[str] = set()
        self.substitutions: list[tuple[str, Any]] = []
        self.unsupported = False
        self.pipefail = True
        self.maxIndividualTestTime = 0
        self.parallelism_group: Any = None
        # A local config is a copy of the one above, not its child, so lit leaves this unset too.
        self.parent: TestingConfig | None = None
        self._expansion_limit: int | None = None
        self.jlit_folder = ""
        self.jlit_tools: dict[str, str] = {}

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    @staticmethod
    def fromdefaults(lit_config: LitConfig) -> TestingConfig:
        config = TestingConfig(dict(host.options["environment"]), set(host.options["features"]))
        config.environment.update({n: os.environ[n] for n in lit_config.pass_env if os.environ.get(n)})
        config.maxIndividualTestTime = lit_config.maxIndividualTestTime
        return config

    @property
    def root(self) -> TestingConfig:
        return self.parent.root if self.parent else self

    @property
    def recursiveExpansionLimit(self) -> int | None:
        return self._expansion_limit

    @recursiveExpansionLimit.setter
    def recursiveExpansionLimit(self, limit: int | None) -> None:
        if limit is not None and (not isinstance(limit, int) or not 0 <= limit < 2**31):
            raise ValueError(f"recursiveExpansionLimit is None or a count, not {limit!r}")
        self._expansion_limit = limit if limit is None else int(limit)

    def load_from_path(self, path: str, lit_config: LitConfig) -> None:
        path = os.fspath(path)
        if path.endswith(".toml"):
            lit_config.fatal(f"a Python config cannot load {path}")
        try:
            with open(path, "rb") as file:
                source = file.read()
        except OSError as error:
            lit_config.fatal(f"cannot read the config {path}: {error.strerror}")
        own_lit.config_files.append(path)
        # lit's own imports are visible to configs, and some rely on that.
        scope = {
            "__file__": path,
            "__name__": __name__,
            "config": self,
            "lit_config": lit_config,
            "os": os,
            "sys": sys,
            "SubstituteCaptures": SubstituteCaptures,
            "TestingConfig": TestingConfig,
        }
        try:
            exec(compile(source, path, "exec", dont_inherit=True), scope)
        except SystemExit as leaving:
            if leaving.args:  # Without a status, it only returns from this file.
                raise

    def finish(self, lit_config: LitConfig) -> None:
        """Gives a suite's attributes the types that its local configs count on."""
        self.name = str(self.name)
        self.suffixes = set(self.suffixes)
        self.excludes = set(self.excludes)
        self.environment = dict(self.environment)
        self.substitutions = list(self.substitutions)
        self.test_source_root = self.test_source_root and str(self.test_source_root)
        self.test_exec_root = self.test_exec_root and str(self.test_exec_root)


class SubstituteCaptures(str):
    """Marks a replacement that refers to its pattern's groups. Any other is plain text."""
