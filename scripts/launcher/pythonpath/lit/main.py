"""lit's entry point, which hands over to jlit. Without an __init__.py, this folder hides no other lit."""

from __future__ import annotations

import json
import os
import runpy
import sys
from pathlib import Path

ON_PYTHONPATH = Path(__file__).resolve().parents[1]


def main(builtin_params: dict[str, object] | None = None) -> None:
    """Does not return. The command line's params override the built-in ones."""
    for name in sys.modules:
        if name.startswith("lit.") and name != __name__:
            sys.exit(f"jlit: error: {sys.argv[0]} uses {name} itself, and jlit would not see what it changed there")
    params = [f"-D{name}={_as_text(name, value)}" for name, value in (builtin_params or {}).items()]
    # A test that starts lit should get lit.
    others = [folder for folder in os.environ.pop("PYTHONPATH", "").split(os.pathsep) if not _is_ours(folder)]
    if any(others):
        os.environ["PYTHONPATH"] = os.pathsep.join(others)
    # Configs may import from where the launcher does.
    os.environ["JLIT_LAUNCHER_PATH"] = os.pathsep.join(os.path.abspath(f) for f in sys.path if not _is_ours(f))
    runpy.run_path(str(ON_PYTHONPATH.parents[1] / "jlit.py"))["start"]([*params, *sys.argv[1:]])


def _as_text(name: str, value: object) -> str:
    if name == "config_map" and isinstance(value, dict):
        # jlit can read the map from this script, which keeps rerun commands short.
        in_script = getattr(sys.modules["__main__"], "config_map", None) is value
        is_llvm_lit = in_script and Path(sys.argv[0]).stem == "llvm-lit"
        return os.path.abspath(sys.argv[0]) if is_llvm_lit else json.dumps(value, default=os.fspath)
    if not isinstance(value, (str, os.PathLike)):
        sys.exit(f"jlit: error: {sys.argv[0]} sets the param {name} to {value!r}, but a param is a string")
    return str(value)


def _is_ours(folder: str) -> bool:
    return Path(folder).resolve() == ON_PYTHONPATH
