"""What a callable `parallelism_group` is given, and the names that custom formats import."""

from __future__ import annotations

import os

from lit.TestingConfig import TestingConfig


class ResultCode:
    def __init__(self, name: str, label: str, isFailure: bool) -> None:
        self.name = name
        self.label = label
        self.isFailure = isFailure


EXCLUDED = ResultCode("EXCLUDED", "Excluded", False)
SKIPPED = ResultCode("SKIPPED", "Skipped", False)
UNSUPPORTED = ResultCode("UNSUPPORTED", "Unsupported", False)
PASS = ResultCode("PASS", "Passed", False)
FLAKYPASS = ResultCode("FLAKYPASS", "Passed With Retry", False)
XFAIL = ResultCode("XFAIL", "Expectedly Failed", False)
UNRESOLVED = ResultCode("UNRESOLVED", "Unresolved", True)
TIMEOUT = ResultCode("TIMEOUT", "Timed Out", True)
FAIL = ResultCode("FAIL", "Failed", True)
XPASS = ResultCode("XPASS", "Unexpectedly Passed", True)


class Result:
    def __init__(self, code: ResultCode, output: str = "", elapsed: float | None = None) -> None:
        self.code = code
        self.output = output
        self.elapsed = elapsed


class TestSuite:
    def __init__(self, name: str, source_root: str, exec_root: str, config: TestingConfig) -> None:
        self.name = name
        self.source_root = source_root
        self.exec_root = exec_root
        self.config = config

    def getSourcePath(self, components: tuple[str, ...]) -> str:
        return os.path.join(self.source_root, *components)

    def getExecPath(self, components: tuple[str, ...]) -> str:
        return os.path.join(self.exec_root, *components)


class Test:
    def __init__(self, suite: TestSuite, path_in_suite: tuple[str, ...], config: TestingConfig) -> None:
        self.suite = suite
        self.path_in_suite = path_in_suite
        self.config = config
        # A GoogleTest shard's path goes on below its program.
        self.file_path = self.getSourcePath()
        while not os.path.lexists(self.file_path):
            self.file_path = os.path.dirname(self.file_path)

    def getFullName(self) -> str:
        return f"{self.suite.name} :: {'/'.join(self.path_in_suite)}"

    def getFilePath(self) -> str:
        return self.file_path

    def getSourcePath(self) -> str:
        return self.suite.getSourcePath(self.path_in_suite)

    def getExecPath(self) -> str:
        return self.suite.getExecPath(self.path_in_suite)
