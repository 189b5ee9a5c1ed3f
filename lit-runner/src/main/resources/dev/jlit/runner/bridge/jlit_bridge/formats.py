"""Tells the formats that jlit has in Java from those whose Python code must run."""

from __future__ import annotations

import sys

from jlit_bridge import replaced
from jlit_bridge.values import pairs, strings
from lit.formats import GoogleTest, ShTest, TestFormat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHELL_METHODS = {name: getattr(ShTest, name) for name in ("execute", "getTestsInDirectory", "getTestsForPath")}
_TEST_OF_PATH = TestFormat.getTestsForPath
_GTEST_HOOKS = ("execute", "getTestsInDirectory", "get_num_tests", "prepareCmd")


def describe(form: Any, gtest_sharding: bool) -> dict[str, Any]:
    if form is None:
        return {"kind": "none"}
    name = type(form).__name__
    if isinstance(form, GoogleTest):
        hooks = [f"{name}.{hook}" for hook in _GTEST_HOOKS if hasattr(form, hook)]
        if changed := next(iter(hooks), None) or replaced.used_for_gtest() or _own_codes():
            reason = f"jlit runs GoogleTest in Java, so it cannot call {changed}"
            return {"kind": "refused", "reason": reason}
        return {
            "kind": "gtest",
            "subFolders": form.test_sub_dirs,
            "suffixes": strings(form.test_suffixes),
            "prefixes": strings(form.test_prefixes or ()),
            "runUnder": form.run_under_words(),
            "python": sys.executable,
            "sharded": gtest_sharding,
        }
    if not isinstance(form, ShTest):
        return {"kind": "python", "name": name}
    # A subclass need not call the constructor.
    return {
        "kind": "shell" if _is_unchanged(form) else "python",
        "name": name,
        "external": bool(getattr(form, "execute_external", False)),
        "substitutions": pairs(getattr(form, "extra_substitutions", ())),
        "preamble": [str(command) for command in getattr(form, "preamble_commands", ())],
    }


def _own_codes() -> str | None:
    tests = sys.modules.get("lit.Test")
    return "lit.Test.ResultCode.isFailure" if tests and tests.jlit_has_own_codes() else None


def _is_unchanged(form: ShTest) -> bool:
    if getattr(sys.modules.get("lit.TestRunner"), "jlit_patched", False) or replaced.names() or _own_codes():
        return False
    return TestFormat.getTestsForPath is _TEST_OF_PATH and all(
        getattr(getattr(form, name), "__func__", None) is ours for name, ours in _SHELL_METHODS.items()
    )
