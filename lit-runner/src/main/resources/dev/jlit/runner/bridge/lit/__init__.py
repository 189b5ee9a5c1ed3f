"""The part of lit's Python API that configs and test formats use, written for jlit."""

import sys

__versioninfo__ = (22, 1, 0)
__version__ = "22.1.0"

_MODULES = ("formats", "llvm", "util", "BooleanExpression", "LitConfig", "Test", "TestingConfig", "TestRunner")


def __getattr__(name: str) -> object:
    # Under lit these are loaded already, so configs use them after a bare `import lit`.
    if name not in _MODULES:
        raise AttributeError(f"jlit does not provide lit.{name}")
    __import__(f"lit.{name}")
    return sys.modules[f"lit.{name}"]
