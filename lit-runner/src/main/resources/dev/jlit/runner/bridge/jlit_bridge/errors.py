"""Turns a config's exception into one line."""

from __future__ import annotations

import os
import traceback

from lit.LitConfig import LitConfig, is_library_file


def describe(error: BaseException, config_file: str, lit_config: LitConfig) -> str:
    """Gives `file:line: cause`, at the innermost place that the user wrote."""
    if lit_config.debug:
        traceback.print_exception(type(error), error, error.__traceback__)
    place = config_file
    for frame in traceback.extract_tb(error.__traceback__):
        if not is_library_file(frame.filename):
            place = f"{frame.filename}:{frame.lineno}"
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, SystemExit):
        cause = f"the config called sys.exit({error.code!r}), so no test has run"
    elif isinstance(error, SyntaxError) and os.path.isfile(error.filename or ""):
        place = f"{error.filename}:{error.lineno}"
        cause = f"{type(error).__name__}: {error.msg}"
    return f"{place}: {' '.join(cause.splitlines())}"
