"""Lets a custom format import lit's runner, so that only its own tests are refused."""

import sys
import types
from typing import NoReturn


def __getattr__(name: str) -> object:
    if name.startswith("__"):
        raise AttributeError(name)

    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise NotImplementedError(f"jlit runs tests in Java, so it has no lit.TestRunner.{name}")

    return refuse


class _Unpatchable(types.ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("__"):
            raise NotImplementedError(
                f"jlit runs tests in Java, so replacing lit.TestRunner.{name} would have no effect"
            )
        super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Unpatchable
