#!/usr/bin/env python3
"""Starts the jlit launcher beside this file, for CMake, which runs LLVM_EXTERNAL_LIT through Python."""

import os
import signal
import subprocess
import sys
from pathlib import Path


def main() -> None:
    launcher = str(Path(__file__).resolve().with_name("jlit"))
    # As under lit, configs run in the Python that the build chose.
    os.environ.setdefault("JLIT_PYTHON", sys.executable)
    if sys.platform == "win32":
        sys.exit(subprocess.call([launcher + ".cmd", *sys.argv[1:]]))
    # Python ignores these two, and an ignored signal would stay ignored in every test.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(launcher, [launcher, *sys.argv[1:]])


if __name__ == "__main__":
    main()
