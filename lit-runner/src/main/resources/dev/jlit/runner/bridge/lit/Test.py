"""Tests and their results, as formats make and read them."""

from __future__ import annotations

import json
import os

from jlit_bridge import host, replaced
from lit.TestingConfig import TestingConfig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, ClassVar


class ResultCode:
    """There is one object for each name, since formats compare codes with `is`."""

    _by_name: ClassVar[dict[str, ResultCode]] = {}

    def __new__(cls, name: str, label: str, isFailure: bool) -> ResultCode:
        return cls._by_name.setdefault(name, super().__new__(cls))

    def __init__(self, name: str, label: str, isFailure: bool) -> None:
        self.name = name
        self.label = label
        self.isFailure = isFailure

    def __reduce__(self) -> tuple[object, ...]:
        return ResultCode, (self.name, self.label, self.isFailure)

    def __repr__(self) -> str:
        return f"ResultCode({self.name!r}, {self.isFailure!r})"

    @staticmethod
    def all_codes() -> list[ResultCode]:
        return list(ResultCode._by_name.values())


EXCLUDED = ResultCode("EXCLUDED", "Excluded", False)
SKIPPED = ResultCode("SKIPPED", "Skipped", False)
UNSUPPORTED = ResultCode("UNSUPPORTED", "Unsupported", False)
PASS = ResultCode("PASS", "Passed", False)
FLAKYPASS = ResultCode("FLAKYPASS", "Passed With Retry", False)
FIXED = ResultCode("FIXED", "Passed After Update", False)
XFAIL = ResultCode("XFAIL", "Expectedly Failed", False)
UNRESOLVED = ResultCode("UNRESOLVED", "Unresolved", True)
TIMEOUT = ResultCode("TIMEOUT", "Timed Out", True)
FAIL = ResultCode("FAIL", "Failed", True)
XPASS = ResultCode("XPASS", "Unexpectedly Passed", True)
_FAILS = {code: code.isFailure for code in ResultCode.all_codes()}


def jlit_has_own_codes() -> bool:
    """Whether a config has changed which of lit's codes are failures."""
    return any(code.isFailure != fails for code, fails in _FAILS.items())


class MetricValue:
    """A measurement: `format` gives it for the console, and `todata` for the result file."""

    value: Any

    def format(self) -> str:
        return str(self.value)

    def todata(self) -> Any:
        return self.value


class IntMetricValue(MetricValue):
    def __init__(self, value: int) -> None:
        self.value = value


class RealMetricValue(MetricValue):
    def __init__(self, value: float) -> None:
        self.value = value

    def format(self) -> str:
        return f"{self.value:.4f}"


class JSONMetricValue(MetricValue):
    def __init__(self, value: object) -> None:
        json.dumps(value)  # Raises here, where the format's line is known.
        self.value = value

    def format(self) -> str:
        return json.dumps(self.value, indent=2, sort_keys=True)


def toMetricValue(value: object) -> MetricValue:
    if isinstance(value, MetricValue):
        return value
    if isinstance(value, int):
        return IntMetricValue(value)
    return RealMetricValue(value) if isinstance(value, float) else JSONMetricValue(value)


class Result:
    def __init__(
        self,
        code: ResultCode,
        output: str | bytes = "",
        elapsed: float | None = None,
        attempts: int = 1,
        max_allowed_attempts: int | None = None,
        test_updater_outputs: Sequence[str | None] = (),
    ) -> None:
        self.code = code
        self.output = output
        self.elapsed = elapsed
        self.attempts = attempts
        self.max_allowed_attempts = max_allowed_attempts
        self.test_updater_outputs = list(test_updater_outputs)
        self.start: float | None = None
        self.pid: int | None = None
        self.metrics: dict[str, MetricValue] = {}
        self.microResults: dict[str, Result] = {}
        self.jlit_line: int | None = None

    def addMetric(self, name: str, value: MetricValue) -> None:
        _add_once(self.metrics, name, value, MetricValue)

    def addMicroResult(self, name: str, microResult: Result) -> None:
        _add_once(self.microResults, name, microResult, Result)


def _add_once(table: dict[str, Any], name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name!r} is {value!r}, not a lit.Test.{kind.__name__}")
    if name in table:
        raise ValueError(f"the result has a {kind.__name__} called {name!r} already")
    table[name] = value


class TestSuite:
    def __init__(
        self,
        name: str,
        source_root: str,
        exec_root: str,
        config: TestingConfig,
        lit_config: object = None,
    ) -> None:
        self.name = name
        self.source_root = source_root
        self.exec_root = exec_root
        self.config = config

    def getSourcePath(self, components: Sequence[str]) -> str:
        return os.path.join(self.source_root, *components)

    def getExecPath(self, components: Sequence[str]) -> str:
        return os.path.join(self.exec_root, *components)


class Test:
    # The folder of `%t` while jlit runs the test; each cell of a matrix and each variant has its own.
    jlit_output_folder: str | None = None

    def __init__(
        self,
        suite: TestSuite,
        path_in_suite: Sequence[str],
        config: TestingConfig,
        file_path: str | None = None,
        gtest_json_file: str | None = None,
    ) -> None:
        self.suite = suite
        self.path_in_suite = path_in_suite
        self.config = config
        self.file_path = file_path
        self.gtest_json_file = gtest_json_file
        self.requires: list[str] = []
        self.unsupported: list[str] = []
        self.xfails: list[str] = []
        self.xfail_not = False
        self.unsupported_not = False
        self.exclude_xfail = False
        retries = host.options["litConfig"]["maxRetriesPerTest"]
        self.allowed_retries = int(getattr(config, "test_retry_attempts", retries) or 0)
        self.result: Result | None = None
        self.previous_failure = False
        self.previous_elapsed = 0.0

    def setResult(self, result: Result) -> None:
        """Applies XFAIL to the result."""
        self.result = result
        try:
            if self.isExpectedToFail():
                result.code = {PASS: XPASS, FAIL: XFAIL}.get(result.code, result.code)
        except ValueError as error:
            result.code, result.output = UNRESOLVED, str(error)

    def isFailure(self) -> bool:
        return self.result is not None and self.result.code.isFailure

    def getFullName(self) -> str:
        return f"{self.suite.config.name} :: {'/'.join(self.path_in_suite)}"

    def getSummaryName(self, printPathRelativeCWD: bool) -> str:
        return os.path.relpath(self.getFilePath()) if printPathRelativeCWD else self.getFullName()

    def getFilePath(self) -> str:
        return self.file_path or self.getSourcePath()

    def getSourcePath(self) -> str:
        return self.suite.getSourcePath(self.path_in_suite)

    def getExecPath(self) -> str:
        return self.suite.getExecPath(self.path_in_suite)

    def isExpectedToFail(self) -> bool:
        features = self.config.available_features
        return not self.xfail_not and ("*" in self.xfails or bool(_select(self.xfails, features)))

    def getMissingRequiredFeaturesFromList(self, features: Iterable[str]) -> list[str]:
        return _select(self.requires, features, holding=False)

    def getMissingRequiredFeatures(self) -> list[str]:
        return self.getMissingRequiredFeaturesFromList(self.config.available_features)

    def getUnsupportedFeatures(self) -> list[str]:
        return [] if self.unsupported_not else _select(self.unsupported, self.config.available_features)

    def getUsedFeatures(self) -> set[str]:
        """The features that the conditions in the test's file name."""
        from lit.BooleanExpression import BooleanExpression
        from lit.TestRunner import _parseKeywords

        parsed = _parseKeywords(self.getSourcePath(), require_script=False)
        conditions = [text for keyword in ("REQUIRES:", "UNSUPPORTED:", "XFAIL:") for text in parsed[keyword] or ()]
        tokens = (token for text in conditions if text != "*" for token in BooleanExpression.tokenize(text))
        return {str(token) for token in tokens if BooleanExpression.isMatchExpression(token)}

    def isWithinFeatureLimits(self) -> bool:
        """Whether it runs here, but would not without the features of `limit_to_features`."""
        limit = set(self.config.limit_to_features)
        others = set(self.config.available_features) - limit
        return not limit or (
            not self.getMissingRequiredFeatures() and bool(self.getMissingRequiredFeaturesFromList(others))
        )


def _select(conditions: list[str], features: Iterable[str], holding: bool = True) -> list[str]:
    from lit.BooleanExpression import BooleanExpression

    known = set(features)
    return [text for text in conditions if BooleanExpression.evaluate(text, known) == holding]


replaced.remember(__name__)
