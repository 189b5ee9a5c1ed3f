#!/usr/bin/env python3
"""Starts the jlit launcher beside this file, for CMake, which runs LLVM_EXTERNAL_LIT through Python."""

import os
import signal
import subprocess
import sys
from pathlib import Path


def start(arguments: list[str]) -> None:
    launcher = str(Path(__file__).resolve().with_name("jlit"))
    # As under lit, configs run in the Python that the build chose.
    os.environ.setdefault("JLIT_PYTHON", sys.executable)
    if sys.platform == "win32":
        sys.exit(subprocess.call([launcher + ".cmd", *arguments]))
    # Python ignores these two, and an ignored signal would stay ignored in every test.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(launcher, [launcher, *arguments])


def config_map() -> list[str]:
    """The target of a single folder names a source path, and the build's llvm-lit knows its site config."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "CMakeCache.txt").is_file():
            for script in folder.glob("bin/llvm-lit*"):
                if script.stem == "llvm-lit" and b"builtin_parameters['config_map']" in script.read_bytes():
                    return [f"-Dconfig_map={script}"]
    return []


if __name__ == "__main__":
    start([*config_map(), *sys.argv[1:]])
