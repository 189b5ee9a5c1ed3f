"""With this folder on PYTHONPATH, every launcher of lit starts jlit, such as a build's llvm-lit.

Launchers put their own lit first on the path, so its `lit.main` is replaced as it is imported.
"""

from __future__ import annotations

import importlib.util
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

HERE = os.path.dirname(os.path.abspath(__file__))


class MainFinder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [os.path.join(HERE, "lit")]) if name == "lit.main" else None


def run_hidden_namesake() -> None:
    """The system or a virtual environment may have a sitecustomize too."""
    folders = [os.path.abspath(folder) for folder in sys.path]
    spec = PathFinder.find_spec("sitecustomize", folders[folders.index(HERE) + 1 :])
    if spec and spec.loader:
        sys.modules[__name__] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[__name__])


sys.meta_path.insert(0, MainFinder)
run_hidden_namesake()
