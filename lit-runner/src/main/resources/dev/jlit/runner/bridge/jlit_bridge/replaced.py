"""Notices what configs replace in those of lit's modules whose work jlit usually does in Java."""

from __future__ import annotations

import sys

# By dotted name: a module or a class, and its attributes as jlit wrote them.
_originals: dict[str, tuple[object, dict[str, object]]] = {}

# jlit reports tests without asking Python.
_NEVER_CALLED = ("getSummaryName", "getFilePath", "getUsedFeatures")

# All that lit would ask of a test of GoogleTest's, which has no REQUIRES or UNSUPPORTED.
_USED_FOR_GTEST = (
    "Test",
    "Result",
    "__init__",
    "setResult",
    "isFailure",
    "isExpectedToFail",
    "getFullName",
    "getSourcePath",
    "getExecPath",
)


def remember(module_name: str) -> None:
    """A module calls this as its last statement."""
    module = sys.modules[module_name]
    _originals[module_name] = (module, dict(vars(module)))
    for name, value in vars(module).items():
        if isinstance(value, type) and value.__module__ == module_name:
            _originals[f"{module_name}.{name}"] = (value, dict(vars(value)))


def names() -> list[str]:
    """The dotted names of what has been replaced or added."""
    return [
        f"{prefix}.{name}"
        for prefix, (owner, original) in _originals.items()
        for name, value in vars(owner).items()
        if (value is not original[name] if name in original else not name.startswith("_"))
    ]


def never_called() -> str | None:
    return _first_of(_NEVER_CALLED)


def used_for_gtest() -> str | None:
    return _first_of(_USED_FOR_GTEST)


def _first_of(attributes: tuple[str, ...]) -> str | None:
    return next((name for name in names() if name.rpartition(".")[2] in attributes), None)
