"""Finds the Unix tools that LLVM's tests need on Windows."""

from __future__ import annotations

import os
import sys

from lit.LitConfig import LitConfig
from lit.TestingConfig import TestingConfig
from lit.util import checkToolsPath

_TOOLS = [f"{name}.exe" for name in ("cmp", "diff", "echo", "grep", "sed")]

# Programs misbehave without these.
VARIABLES = ["PLATFORM", "SystemDrive", "SystemRoot", "TEMP", "TMP"]


def tools_folder(lit_config: LitConfig, config: TestingConfig) -> str | None:
    """The one that `config.lit_tools_dir` names, or else one on PATH, or else Git's."""
    named = getattr(config, "lit_tools_dir", None)
    found = lit_config.getToolsPath(named, config.environment["PATH"], _TOOLS)
    return found or next((folder for folder in _folders_of_git() if checkToolsPath(folder, _TOOLS)), None)


def _folders_of_git() -> list[str]:
    folders: list[str] = []
    if sys.platform == "win32":
        import contextlib
        import winreg

        for owner in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
            access = winreg.KEY_READ | winreg.KEY_WOW64_64KEY
            with contextlib.suppress(OSError), winreg.OpenKey(owner, r"SOFTWARE\GitForWindows", 0, access) as key:
                folders.append(winreg.QueryValueEx(key, "InstallPath")[0])
    return [os.path.join(folder, "usr", "bin") for folder in folders]
