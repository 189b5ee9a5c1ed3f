"""jlit knows a test by its path, so it must not take two tests that share a path for one."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lit.Test import Test


class Listings:
    """The tests that formats have listed. Inputs may overlap, so one test can come up again."""

    def __init__(self) -> None:
        self._first: dict[tuple[str, ...], tuple[Test, str]] = {}

    def rival_of(self, test: Test, asked: str) -> Test | None:
        """Another test with the same path. `asked` is the folder or the file whose tests were asked for."""
        suite, parts = test.suite, test.path_in_suite
        key = (suite.name, *map(os.path.normpath, (suite.getSourcePath(parts), suite.getExecPath(parts))))
        first, first_asked = self._first.setdefault(key, (test, asked))
        asked_again = asked == first_asked or _is_file_in(asked, first_asked) or _is_file_in(first_asked, asked)
        if asked_again and first.getFullName() == test.getFullName():
            return None
        return None if type(first) is type(test) and vars(first) == vars(test) else first


def _is_file_in(path: str, folder: str) -> bool:
    return os.path.dirname(path) == folder and not os.path.isdir(path)
