"""Substitutions that turn a tool's name into its path."""

from __future__ import annotations

import os
import re

from jlit_bridge.builtin_tools import is_builtin
from lit.util import which

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lit.llvm.config import LLVMConfig

# lit keeps only patterns that are one word between `\b`s, with nothing but punctuation around it.
_ONE_WORD = re.compile(r"\W*?\\b(?P<name>\S+)\\b\W*")
_PIPE = r"\| "


class FindTool:
    """A command that comes from the param of its name, or else from the search folders."""

    def __init__(self, name: str) -> None:
        self.name = name

    def resolve(self, config: LLVMConfig, dirs: str) -> str | None:
        command: str | None = config.lit_config.params.get(self.name)
        if command is None:
            command = which(self.name, dirs)
            if is_builtin(self.name, command, config.config, config.lit_config):
                return self.name
            if command is not None:
                config.config.jlit_tools[self.name] = command
        if command and self.name == "llc" and os.environ.get("LLVM_ENABLE_MACHINE_VERIFIER") == "1":
            return f"{command} -verify-machineinstrs"
        return command


class ToolSubst:
    """Replaces the word `key`, unless a character of `pre` precedes it or one of `post` follows.

    `unresolved` says what happens when the tool is missing: `warn` substitutes the path where it
    should be, `ignore` leaves the word alone, `break` abandons the whole list, `fatal` the run.
    """

    def __init__(
        self,
        key: str,
        command: str | FindTool | None = None,
        pre: str | None = ".-^/\\<",
        post: str | None = "-.",
        verbatim: bool = False,
        unresolved: str = "warn",
        extra_args: Sequence[str] | None = None,
        launcher: str | None = None,
    ) -> None:
        self.key = key
        self.command = FindTool(key) if command is None else command
        self.unresolved = unresolved
        self.extra_args = extra_args
        self.launcher = launcher
        self.was_resolved = False
        self.regex = key if verbatim else _guard("?<!", pre) + _bounded(key) + _guard("?!", post)

    def resolve(self, config: LLVMConfig, search_dirs: str) -> tuple[str, str, str] | None:
        """The pattern, the pipe that the pattern consumes if any, and the command."""
        word = _ONE_WORD.fullmatch(self.regex)
        if not word:
            return None
        command = self.command
        found = command.resolve(config, search_dirs) if isinstance(command, FindTool) else command
        if found:
            line = " ".join([*filter(None, [self.launcher]), str(found), *(self.extra_args or ())])
            self.was_resolved = True
        else:
            stand_in = self._missing(word["name"], config, search_dirs)
            if stand_in is None:
                return None
            line = stand_in
        return self.regex, "| " if self.regex.startswith(_PIPE) else "", line

    def _missing(self, name: str, config: LLVMConfig, search_dirs: str) -> str | None:
        message = f"Did not find {name} in {search_dirs}"
        if self.unresolved == "fatal":
            config.lit_config.fatal(message)
        if self.unresolved == "warn":
            config.lit_config.note(message)
            return os.path.join(config.config.llvm_tools_dir, name)
        if self.unresolved not in ("ignore", "break"):
            raise ValueError(f"unresolved is warn, ignore, break or fatal, not {self.unresolved!r}")
        return None


def _guard(kind: str, characters: str | None) -> str:
    return f"({kind}({'|'.join(map(re.escape, characters))}))" if characters else ""


def _bounded(key: str) -> str:
    """The key up to its last letter, with `\\b` around all but a leading sign such as `%`."""
    word = re.search(r"\w(.*\w)?", key)
    if not word:
        raise ValueError(f"the tool name {key!r} holds no word")
    return rf"{key[: word.start()]}\b{word.group()}\b"
