"""Has jlit substitute and run the commands of a script."""

from __future__ import annotations

import opcode
import os
import re
import sys

from jlit_bridge import host, values
from jlit_bridge.builtin_tools import external_tools
from jlit_bridge.directives import (
    CommandDirective,
    SubstDirective,
    buildPdbgCommand,
    split_label,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from lit.LitConfig import LitConfig
    from lit.Test import Test

_PLACE = re.compile(r" at line (\d{1,9})$")


class PathText(str):
    """The value of `%s` or its kin, which stays one word whatever it holds."""


class Command(str):
    """A substituted command that remembers its origin. Changing it gives a plain string."""

    written: str
    protected: str


class Outcome(tuple):  # type: ignore[type-arg]
    """Output, errors, exit status and timeout. lit 23 added a fifth item, for its updaters."""

    def __getitem__(self, index: Any) -> Any:
        return None if index == 4 else super().__getitem__(index)

    def __iter__(self) -> Iterator[Any]:
        # Suites unpack either four or five, so this gives as many as the caller's code names.
        caller = sys._getframe(1)
        instruction = tuple(caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2])
        wants_five = instruction == (opcode.opmap["UNPACK_SEQUENCE"], 5)
        return iter([*super().__iter__(), *[None] * wants_five])


def substitute(script: Iterable[object], rules: Iterable[Any], features: Iterable[str], limit: int | None) -> list[str]:
    script = list(script)
    expanded = host.call("substitute", **substitution_of(script, rules, features, limit))
    commands: list[str] = []
    for origin, (text, protected) in zip(map(_step, commands_in(script)), expanded):
        done = Command(buildPdbgCommand(origin["label"], text) if origin["label"] else text)
        done.written, done.protected = origin["written"], protected
        commands.append(done)
    return commands


def commands_in(script: Iterable[Any]) -> list[str]:
    """The script without its definitions."""
    return [_command_of(item) for item in script if not isinstance(item, SubstDirective)]


def _command_of(item: Any) -> Any:
    return item.command if isinstance(item, CommandDirective) else item


def substitution_of(
    script: Iterable[object],
    rules: Iterable[Any],
    features: Iterable[str],
    limit: int | None,
    paths: dict[str, str] | None = None,
) -> dict[str, Any]:
    """Describes a substitution for jlit to make. With a test's `paths`, the built-in ones follow the rules."""
    steps = []
    for item in script:
        if isinstance(item, SubstDirective):
            kind = "DEFINE" if item.new_subst else "REDEFINE"
            steps.append({"kind": kind, "line": item.start_line_number, "name": item.name, "text": item.value})
        else:
            step = _step(_command_of(item))
            steps.append({"kind": "RUN", "line": step["line"], "text": step["text"]})
    return {
        "steps": steps,
        "rules": [_rule(rule) for rule in rules],
        "features": values.strings(features),
        "limit": limit,
        "paths": paths,
    }


def _rule(rule: Any) -> dict[str, Any]:
    if len(rule) == 2 and isinstance(rule[1], PathText) and isinstance(rule[0], str):
        return {"pattern": rule[0], "replacement": rule[1], "path": True}
    pattern, template = values.pair(rule)
    return {"pattern": pattern, "replacement": template}


def script_of(
    test: Test,
    lit_config: LitConfig,
    commands: Iterable[str],
    external: bool,
    temporary_base: str,
    folder: str | None,
) -> dict[str, Any]:
    """Describes a script for jlit to run, with the test's config as it is now."""
    return {
        "lines": [_step(command) for command in commands],
        "folder": os.path.abspath(folder or os.curdir),
        "scriptFile": os.path.abspath(f"{temporary_base}.script"),
        "environment": values.environment(test.config),
        "pipefail": bool(test.config.pipefail),
        "external": bool(external),
        "externalTools": external_tools(test.config, lit_config),
        "coldStart": values.cold_start(test.config),
        "suiteFolders": values.roots(test.config),
    }


def _step(command: object) -> dict[str, Any]:
    if not isinstance(command, str):
        raise TypeError(f"a command is a string, not {command!r}")
    label, text = split_label(command)
    place = _PLACE.search(label)
    return {
        "label": label,
        "line": int(place[1]) if place else 0,
        "written": getattr(command, "written", text),
        "text": getattr(command, "protected", text),
    }
