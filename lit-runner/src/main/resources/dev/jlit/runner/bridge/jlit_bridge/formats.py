"""Tells the formats that jlit has in Java from those whose Python code must run."""

from __future__ import annotations

import sys

from jlit_bridge.values import pairs, strings
from lit.formats import GoogleTest, ShTest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHELL_METHODS = {name: getattr(ShTest, name) for name in ("execute", "getTestsInDirectory", "getTestsForPath")}
_GTEST_HOOKS = ("execute", "getTestsInDirectory", "get_num_tests", "prepareCmd")


def describe(form: Any, gtest_sharding: bool) -> dict[str, Any]:
    if form is None:
        return {"kind": "none"}
    name = type(form).__name__
    if isinstance(form, GoogleTest):
        hooks = [hook for hook in _GTEST_HOOKS if hasattr(form, hook)]
        if hooks:
            reason = f"jlit runs GoogleTest in Java, so it cannot call {name}.{hooks[0]}"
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


def _is_unchanged(form: ShTest) -> bool:
    return not getattr(sys.modules.get("lit.TestRunner"), "jlit_patched", False) and all(
        getattr(getattr(form, name), "__func__", None) is ours for name, ours in _SHELL_METHODS.items()
    )
