"""Decides between jlit's FileCheck, not, count and split-file, and those that a config found."""

from __future__ import annotations

import os

from jlit_bridge import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lit.LitConfig import LitConfig
    from lit.TestingConfig import TestingConfig

NAMES = ("FileCheck", "not", "count", "split-file")
LLVM_VERSION = 22


def is_builtin(name: str, path: str | None, config: TestingConfig, lit_config: LitConfig) -> bool:
    """Whether jlit's own command stands in for the one at `path`, which may be missing."""
    if name not in NAMES or host.options["toolChoice"] == "EXTERNAL":
        return False
    if path is None or host.options["toolChoice"] == "BUILTIN":
        return True
    folder = os.path.dirname(os.path.realpath(path))
    key = (folder, config.jlit_folder)
    if key not in lit_config.jlit_external_reasons:
        reason = _reason_to_prefer(folder, config)
        if reason and (folder, reason) not in _announced(lit_config):
            text = f"using LLVM's tools in {folder}, which {reason}; --builtin-tools overrides this"
            host.report("NOTE", text)
        lit_config.jlit_external_reasons[key] = reason
    return not lit_config.jlit_external_reasons[key]


def external_tools(config: TestingConfig, lit_config: LitConfig) -> list[str]:
    """The built-ins that give way to a program in a folder that the config put on PATH."""
    if host.options["toolChoice"] == "EXTERNAL":
        return list(NAMES)
    original = host.options["environment"]["PATH"].split(os.pathsep)
    added = [f for f in config.environment.get("PATH", "").split(os.pathsep) if f not in original]
    if not added:
        return []
    from lit.util import which

    path = os.pathsep.join(added)
    return [name for name in NAMES if not is_builtin(name, which(name, path), config, lit_config)]


def _announced(lit_config: LitConfig) -> set[tuple[str, str]]:
    return {(folder, reason) for (folder, _), reason in lit_config.jlit_external_reasons.items()}


def _reason_to_prefer(folder: str, config: TestingConfig) -> str:
    if any(folder == tree or folder.startswith(tree + os.sep) for tree in _own_trees(config)):
        return "are part of the suite's own build"
    if _version(folder) > LLVM_VERSION:
        return f"are newer than LLVM {LLVM_VERSION}"
    return ""


def _own_trees(config: TestingConfig) -> list[str]:
    """The suite's exec root, and every build folder that holds it."""
    folder = os.path.realpath(config.test_exec_root or config.jlit_folder)
    trees = [folder]
    while folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
        if any(os.path.exists(os.path.join(folder, f)) for f in ("CMakeCache.txt", "build.ninja")):
            trees.append(folder)
    return trees


def _version(folder: str) -> int:
    """The LLVM release of a folder of tools; 0 if it is unknown."""
    import re

    # Distributions put the release in the path, which saves starting a program.
    found = re.search(r"^/usr/lib(?:64)?/llvm-?(\d+)/bin$", folder)
    if not found:
        from lit.util import executeCommand, which

        program = which("FileCheck", folder)
        try:
            output = executeCommand([program, "--version"])[0] if program else ""
        except OSError:
            return 0
        found = re.search(r"LLVM version (\d+)", output)
    return int(found.group(1)) if found else 0
