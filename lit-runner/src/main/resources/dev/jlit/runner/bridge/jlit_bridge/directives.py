"""A test's directives as `lit.TestRunner` shows them. jlit finds, joins and checks them."""

from __future__ import annotations

import enum
import re

from jlit_bridge import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

kPdbgRegex = r"""%dbg\(([^)'"]*)\)([\s\S]*)"""
_LABELLED = re.compile(kPdbgRegex)


def buildPdbgCommand(msg: str, cmd: str) -> str:
    """Gives a command a label for the log."""
    return f"%dbg({msg}) {cmd}"


def split_label(command: str) -> tuple[str, str]:
    found = _LABELLED.fullmatch(command.lstrip())
    return (found[1], found[2]) if found else ("", command)


class ExpandableScriptDirective:
    def __init__(self, start_line_number: int, end_line_number: int, keyword: str) -> None:
        self.start_line_number = start_line_number
        self.end_line_number = end_line_number
        self.keyword = keyword

    def get_location(self) -> str:
        first, last = self.start_line_number, self.end_line_number
        return f"at line {first}" if first == last else f"from line {first} to {last}"


class CommandDirective(ExpandableScriptDirective):
    def __init__(self, start_line_number: int, end_line_number: int, keyword: str, line: str) -> None:
        super().__init__(start_line_number, end_line_number, keyword)
        self.command = line if getattr(line, "written", None) else line.rstrip()


class SubstDirective(ExpandableScriptDirective):
    def __init__(self, start_line_number: int, end_line_number: int, keyword: str, new_subst: bool, line: str) -> None:
        super().__init__(start_line_number, end_line_number, keyword)
        self.new_subst = new_subst
        self.body = line
        self.name, _, self.value = (part.strip() for part in line.partition("="))


def steps_of(script: dict[str, Any], keyword: str = "RUN:") -> list[ExpandableScriptDirective]:
    """The commands and definitions of a script that jlit has parsed."""
    steps: list[ExpandableScriptDirective] = []
    for step in script["steps"]:
        line, text = step["line"], step["text"]
        if step["kind"] == "RUN":
            command = buildPdbgCommand(f"{keyword} at line {line}", text)
            steps.append(CommandDirective(line, step["lastLine"], keyword, command))
        else:
            kind, body = step["kind"], f"{step['name']} = {text}"
            steps.append(SubstDirective(line, line, f"{kind}:", kind == "DEFINE", body))
    return steps


class ParserKind(enum.IntEnum):
    TAG = 0
    COMMAND = 1
    LIST = 2
    SPACE_LIST = 3
    BOOLEAN_EXPR = 4
    INTEGER = 5
    CUSTOM = 6
    DEFINE = 7
    REDEFINE = 8


# jlit reads the lines of these kinds as those of its own keyword.
_READ_AS = {
    ParserKind.COMMAND: "RUN",
    ParserKind.BOOLEAN_EXPR: "REQUIRES",
    ParserKind.DEFINE: "DEFINE",
    ParserKind.REDEFINE: "REDEFINE",
}

_ENDINGS = {**dict.fromkeys(ParserKind, (":",)), ParserKind.TAG: (".",), ParserKind.CUSTOM: (":", ".")}

_ITEMS: dict[ParserKind, Callable[[str], list[Any]]] = {
    ParserKind.LIST: lambda text: [item.strip() for item in text.split(",")],
    ParserKind.SPACE_LIST: str.split,
    ParserKind.INTEGER: lambda text: [int(text)],
}


class IntegratedTestKeywordParser:
    """Collects the lines of a format's own keyword. A list given as `initial_value` is extended."""

    def __init__(
        self,
        keyword: str,
        kind: ParserKind,
        parser: Callable[[int, str, Any], Any] | None = None,
        initial_value: Any = None,
    ) -> None:
        endings = _ENDINGS[kind]
        if not keyword.endswith(endings):
            raise ValueError(f"the keyword {keyword!r} must end in one of {list(endings)}")
        if (parser is None) == (kind == ParserKind.CUSTOM):
            raise ValueError("ParserKind.CUSTOM needs a parser, and no other kind takes one")
        self.keyword = keyword
        self.kind = kind
        self.parser = parser
        self.value = initial_value
        self.parsed_lines: list[tuple[int, str]] = []
        self._pending: list[tuple[int, str]] = []

    def parseLine(self, line_number: int, line: str) -> None:
        self.parsed_lines.append((line_number, line))
        try:
            if self.parser:
                self.value = self.parser(line_number, line, self.value)
            elif self.kind == ParserKind.TAG:
                self.value = self.value or not line.strip()
            elif self.kind in _ITEMS:
                self._extend(_ITEMS[self.kind](line))
            else:
                self._pending.append((line_number, line))
        except ValueError as error:
            raise host.ScriptError(f"{self.keyword} {error}", line_number) from error

    def getValue(self) -> Any:
        if self._pending:
            lines = [{"line": number, "text": text} for number, text in self._pending]
            self._pending = []
            script = host.call("join", keyword=_READ_AS[self.kind], lines=lines)
            self._extend(steps_of(script, self.keyword) or script["requires"])
        return self.value

    def _extend(self, items: list[Any]) -> None:
        if self.value is None:
            self.value = []
        self.value.extend(items)
