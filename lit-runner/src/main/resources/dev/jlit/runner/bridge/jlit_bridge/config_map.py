"""The `config_map` param, which sends a config in the source tree to its build's site config."""

from __future__ import annotations

import json
import os

from lit.LitConfig import LitConfig


def mapped(file: str, lit_config: LitConfig) -> str:
    """The config to load in place of `file`."""
    params = lit_config.params
    if isinstance(params["config_map"], str):
        _parse(params["config_map"], lit_config)
    wanted = _canonical(file)
    for source, site in params["config_map"].items():
        if _canonical(source) == wanted:
            return os.path.abspath(str(site))
    return file


def _parse(value: str, lit_config: LitConfig) -> None:
    """On the command line, the map is a JSON object or the `llvm-lit` script that holds it."""
    if value.startswith("{"):
        lit_config.params["config_map"] = json.loads(value)
        return
    import runpy

    defaults = runpy.run_path(value).get("builtin_parameters", {})
    if "config_map" not in defaults:
        lit_config.fatal(f"config_map: {value} is not a build's llvm-lit script")
    del lit_config.params["config_map"]
    lit_config.params.update({**defaults, **lit_config.params})


def _canonical(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))
