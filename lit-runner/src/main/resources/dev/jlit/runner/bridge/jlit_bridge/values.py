"""Turns what configs hold into JSON data, and refuses what has the wrong type."""

from __future__ import annotations

import os
import re

from jlit_bridge import host
from lit.TestingConfig import SubstituteCaptures, TestingConfig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def strings(values: Iterable[object]) -> list[str]:
    return sorted(str(value) for value in values or ())


def pairs(substitutions: Iterable[Any]) -> list[tuple[str, str]]:
    return [pair(entry) for entry in substitutions]


def pair(entry: Any) -> tuple[str, str]:
    """A pattern with its replacement as a template for `re.sub`."""
    if isinstance(entry, str) or len(entry) != 2 or not isinstance(entry[0], (str, re.Pattern)):
        raise TypeError(f"a substitution is a (pattern, replacement) pair, not {entry!r}")
    text = str(entry[1])
    is_template = isinstance(entry[1], SubstituteCaptures)
    return _spelt_out(entry[0]), text if is_template else text.replace("\\", "\\\\")


def _spelt_out(pattern: str | re.Pattern[str]) -> str:
    if isinstance(pattern, str):
        return pattern
    flags = "".join(letter for letter in "aimsx" if pattern.flags & getattr(re, letter.upper()))
    return (f"(?{flags})" if flags else "") + pattern.pattern


def environment(config: TestingConfig) -> dict[str, str]:
    for name, value in config.environment.items():
        if not isinstance(name, str) or not isinstance(value, (str, os.PathLike)):
            raise TypeError(f"config.environment[{name!r}] is {value!r}, not a string")
    return {name: str(value) for name, value in config.environment.items()}


def cold_start(config: TestingConfig) -> bool:
    return bool(getattr(config, "cold_start", False))


def roots(config: TestingConfig) -> list[str]:
    """The folder of the suite's sources, and that in which its tests run."""
    return [os.fspath(root or config.jlit_folder) for root in (config.test_source_root, config.test_exec_root)]


def with_temporary_folder(variables: dict[str, str]) -> dict[str, str]:
    """Points the variables at the run's folder, unless a config has set them.

    As under lit, configs see the user's own, since libc++ caches its probes by the environment.
    """
    users = host.options["environment"]
    ours = host.options["temporaryFolderVariables"].items()
    return {**variables, **{name: path for name, path in ours if path and variables.get(name) == users.get(name)}}


def limits(groups: dict[object, int | None]) -> dict[str, int]:
    for name, limit in groups.items():
        if limit is not None and not 0 < limit < 2**31:
            raise ValueError(f"the parallelism group {name!r} needs a limit of 1 or more, or None")
    return {str(name): int(limit) for name, limit in groups.items() if limit is not None}


def seconds(value: object) -> int:
    if not isinstance(value, int) or not 0 <= value < 2**31:
        raise ValueError(f"maxIndividualTestTime is a whole number of seconds, not {value!r}")
    return int(value)
