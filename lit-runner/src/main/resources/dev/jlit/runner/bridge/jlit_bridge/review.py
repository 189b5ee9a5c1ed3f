"""For `jlit migrate`: finds where a config can turn out differently on another run or machine."""

from __future__ import annotations

import ast
from typing import Any

_STATEMENTS = {
    ast.If: "a condition",
    ast.IfExp: "a condition",
    ast.BoolOp: "a condition",
    ast.While: "a condition",
    ast.Try: "a 'try'",
}

# Anything else that is imported may look at the machine.
_PURE_MODULES = {"lit", "lit.formats", "lit.util", "os", "os.path", "pathlib", "re", "shlex", "sys"}
_PURE_MODULES |= {"lit.llvm", "lit.llvm.subst", "shutil"}

# These find programs and describe the host. The outcome works as it is, and says what it found.
_LOOKUPS = {"which": "a search for a program", "initialize": "lit.llvm's features"}
_PURE_LLVM_METHODS = {"add_err_msg_substitutions", "add_tool_substitutions", "with_environment"}

_NAMES = {
    "a param without a plain default": {"params", "substitute"},
    "a look at the environment": {"environ", "getenv", "getcwd", "expanduser", "expandvars"},
    "a look at the machine": {"platform", "uname", "executable", "cpu_count", "usable_core_count"},
    "a look at files": {"exists", "isfile", "isdir", "glob", "listdir", "open", "walk"},
    "a change to files": {"mkdir", "makedirs", "rmdir", "symlink", "write_text", "read_text"},
    "a call of a program": {"system", "popen", "executeCommand"},
    "a use of another config": {"load_config", "exec"},
}


def review(file: str) -> dict[str, Any]:
    with open(file, "rb") as source:
        pending: list[ast.AST] = [ast.parse(source.read(), file)]
    params: dict[str, str] = {}
    decisions: dict[int, str] = {}
    lookups: dict[int, str] = {}
    while pending:
        node = pending.pop()
        param = _param_with_default(node)
        if param and params.setdefault(*param) == param[1]:
            continue
        what = _decision(node)
        if what:
            decisions.setdefault(getattr(node, "lineno", 1), what)
        if isinstance(node, ast.Call) and _name(node.func) in _LOOKUPS:
            lookups[node.lineno] = _LOOKUPS[_name(node.func)]
        pending.extend(ast.iter_child_nodes(node))
    return {
        "params": dict(sorted(params.items())),
        "decisions": [f"{file}:{line}: {what}" for line, what in sorted(decisions.items())],
        "lookups": [f"{file}:{line}: {what}" for line, what in sorted(lookups.items())],
    }


def _param_with_default(node: ast.AST) -> tuple[str, str] | None:
    """Matches `lit_config.params.get("name", "default")`."""
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute):
        return None
    if node.func.attr != "get" or getattr(node.func.value, "attr", "") != "params":
        return None
    texts = [a.value for a in node.args if isinstance(a, ast.Constant) and isinstance(a.value, str)]
    return (texts[0], texts[1]) if len(texts) == len(node.args) == 2 else None


def _decision(node: ast.AST) -> str | None:
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        names = [alias.name for alias in node.names]
        modules = [node.module or "."] if isinstance(node, ast.ImportFrom) else names
        return next((f"a use of {m}" for m in modules if m not in _PURE_MODULES), None)
    for kind, what in _STATEMENTS.items():
        if isinstance(node, kind):
            return what
    if isinstance(node, ast.Attribute) and _name(node.value) == "llvm_config":
        return None if node.attr in _PURE_LLVM_METHODS else f"a use of llvm_config.{node.attr}"
    if isinstance(node, ast.Attribute) and _name(node.value) == "shutil":
        return None if node.attr == "which" else f"a use of shutil.{node.attr}"
    return next((what for what, known in _NAMES.items() if _name(node) in known), None)


def _name(node: ast.AST) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))
