"""What a project has added to its own copy of lit. All that jlit has or refuses itself stays jlit's."""

from __future__ import annotations

import os
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

config_files: list[str] = []

_OURS = os.path.join(os.path.dirname(os.path.dirname(__file__)), "lit")

# Where projects keep the package, seen from a config's folder or one above it.
_PLACES = ("lit/lit", "lit", "utils/lit/lit", "llvm/utils/lit/lit")

# jlit does the work of these in Java, so a config must not get copies that nothing uses.
_REFUSED = {"DiffUpdater", "LitTestCase", "ProgressBar", "ShCommands", "ShUtil", "TestTimes", "builtin_commands"}
_REFUSED |= {"cl_arguments", "discovery", "display", "main", "reports", "run", "worker"}


def _package() -> str | None:
    """The copy on Python's path, where its launcher puts it, or else the one nearest to a config."""
    for folder in sys.path:
        if _is_copy(os.path.join(folder, "lit")) and "-packages" not in os.path.basename(folder):
            return os.path.join(folder, "lit")
    for config in reversed(config_files):
        below = os.path.abspath(config)
        while (folder := os.path.dirname(below)) != below:
            for package in (os.path.join(folder, place) for place in _PLACES):
                # Anyone may write to a folder above, such as /tmp.
                if _is_copy(package) and os.stat(package).st_uid == os.stat(config).st_uid:
                    return package
            below = folder
    return None


def _is_copy(package: str) -> bool:
    return package != _OURS and os.path.isfile(os.path.join(package, "formats", "__init__.py"))


class Finder:
    """Last among Python's finders, so it is asked only for the modules that jlit lacks."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        *parents, last = name.split(".")
        if parents[:1] != ["lit"] or (parents == ["lit"] and last in _REFUSED) or not (package := _package()):
            return None
        from importlib.machinery import PathFinder

        return PathFinder.find_spec(name, [os.path.join(package, *parents[1:])])


def added_format(name: str) -> object:
    """The module or the definition of this name among the copy's formats."""
    import glob
    import importlib

    if not name.startswith("_") and (package := _package()):
        if Finder.find_spec(f"lit.formats.{name}"):
            return importlib.import_module(f"lit.formats.{name}")
        definition = re.compile(rf"^(?:(?:class|def) +{name}\b|{name} *=)".encode(), re.MULTILINE)
        for file in sorted(glob.glob(os.path.join(glob.escape(package), "formats", "*.py"))):
            with open(file, "rb") as source:
                if definition.search(source.read()):
                    return getattr(_module_of(file), name)
    raise AttributeError(f"lit.formats has no {name}, in jlit or in a copy of lit near the config")


def _module_of(file: str) -> object:
    import importlib.util

    stem = os.path.basename(file).removesuffix(".py")
    if stem not in ("__init__", "base", "googletest", "shtest"):
        return importlib.import_module(f"lit.formats.{stem}")
    name = f"lit.formats.own_{stem}"  # jlit has a module of the plain name.
    spec = importlib.util.spec_from_file_location(name, file, submodule_search_locations=None)
    if name not in sys.modules and spec and spec.loader:
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]
