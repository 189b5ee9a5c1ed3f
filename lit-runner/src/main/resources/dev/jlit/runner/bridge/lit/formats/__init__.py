"""Test formats. They only hold their arguments: jlit finds and runs the tests."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence


class TestFormat:
    pass


class FileBasedTest(TestFormat):
    pass


class ExecutableTest(FileBasedTest):
    pass


class ShTest(FileBasedTest):
    def __init__(
        self,
        execute_external: bool = False,
        extra_substitutions: Iterable[tuple[str, str]] = (),
        preamble_commands: Iterable[str] = (),
    ) -> None:
        self.execute_external = execute_external
        self.extra_substitutions = list(extra_substitutions)
        self.preamble_commands = list(preamble_commands)


class GoogleTest(TestFormat):
    def __init__(
        self,
        test_sub_dirs: str,
        test_suffix: str,
        run_under: str | Sequence[str] = (),
        test_prefix: str | None = None,
    ) -> None:
        self.test_sub_dirs = str(test_sub_dirs).split(";")
        self.test_suffixes = {test_suffix + (".exe" if os.name == "nt" else ""), f"{test_suffix}.py"}
        self.test_prefixes = {test_prefix} if test_prefix else None
        self.run_under = run_under

    def run_under_words(self) -> list[str]:
        if isinstance(self.run_under, str):
            import shlex

            return shlex.split(self.run_under)
        return [str(word) for word in self.run_under or ()]


# lit spreads these classes over three submodules, by whose names configs also reach them.
base = googletest = shtest = sys.modules[__name__]
sys.modules.update({f"{__name__}.{name}": base for name in ("base", "googletest", "shtest")})
