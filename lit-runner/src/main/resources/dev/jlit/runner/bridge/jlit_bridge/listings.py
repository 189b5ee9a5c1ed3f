"""jlit knows a test by its name, so it must not take two tests that share a name for one."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lit.Test import Test


def identify(test: Test) -> tuple[str, str | None]:
    """The test's file, and its full name if that is not the usual one."""
    file, name = "/".join(test.path_in_suite), test.getFullName()
    if name == f"{test.suite.name} :: {file}":
        return file, None
    if not isinstance(name, str) or not name.strip() or "\n" in name:
        raise ValueError(f"getFullName gives {name!r} for {file}, which is not a name on one line")
    return file, name


class Listings:
    """The tests that formats have listed. Inputs may overlap, so one test can come up again."""

    def __init__(self) -> None:
        self._first: dict[tuple[str | None, ...], tuple[Test, str]] = {}

    def has_rival(self, test: Test, own_name: str | None, asked: str) -> bool:
        """Whether jlit would take an earlier test for this one. `asked` is the folder or file that was listed."""
        suite, parts = test.suite, test.path_in_suite
        places = map(os.path.normpath, (suite.getSourcePath(parts), suite.getExecPath(parts)))
        first, first_asked = self._first.setdefault((suite.name, own_name, *places), (test, asked))
        asked_again = asked == first_asked or _is_file_in(asked, first_asked) or _is_file_in(first_asked, asked)
        return not asked_again and (type(first) is not type(test) or vars(first) != vars(test))


def _is_file_in(path: str, folder: str) -> bool:
    return os.path.dirname(path) == folder and not os.path.isdir(path)
