"""What a worker does: it executes one test, or offers one to the config's updaters."""

from __future__ import annotations

import copy
import json
import pickle
import re
import traceback

import lit.BooleanExpression  # Loaded once here, and not again by each worker.
import lit.TestRunner  # noqa: F401
from jlit_bridge import values
from jlit_bridge.errors import describe
from jlit_bridge.session import Session
from lit import Test
from lit.LitConfig import FatalError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def perform(session: Session, job: dict[str, Any]) -> dict[str, Any]:
    try:
        listed = session.test(job["index"], job["test"]["file"], job["test"]["ownName"])
        session.lit_config.jlit_config = listed.config  # A config may hold `lit_config`.
        test = _copy_of(listed)
        session.lit_config.jlit_config = test.config
        test.config.environment = values.with_temporary_folder(test.config.environment)
        test.jlit_output_folder = job["outputFolder"]
        work = _execute if job["op"] == "execute" else _update
        return {"value": work(session, test, job["arguments"])}
    except FatalError as error:
        return {"error": error.message}
    except BaseException as error:
        cause = describe(error, session.current_file, session.lit_config)
        return {"error": f"{cause}\n\n{traceback.format_exc()}"}


def _copy_of(test: Test.Test) -> Test.Test:
    """Formats change `test.config` as they go, and the worker's next test must not see that."""
    try:
        copied: Test.Test = pickle.loads(pickle.dumps(test, pickle.HIGHEST_PROTOCOL))
    except Exception:  # Pickling is faster, but refuses the classes and functions of a config file.
        copied = copy.deepcopy(test)
    return copied


def _execute(session: Session, test: Test.Test, wishes: dict[str, Any]) -> dict[str, Any]:
    config = test.config
    if wishes["features"]:
        config.available_features = {*config.available_features, *wishes["features"]}
    config.substitutions[:0] = [(re.escape(a), b) for a, b in wishes["substitutions"].items()]
    if wishes["timeout"] is not None:
        config.maxIndividualTestTime = wishes["timeout"]
    test.xfails += ["*"] * wishes["xfail"]
    test.xfail_not = test.xfail_not or wishes["xfailNot"]
    test.exclude_xfail = wishes["excludeXfail"]
    test.unsupported_not = wishes["unsupportedNot"]
    result = config.test_format.execute(test, session.lit_config)
    if isinstance(result, tuple):
        result = Test.Result(*result)
    if not isinstance(result, Test.Result) or not isinstance(result.code, Test.ResultCode):
        name = type(config.test_format).__name__
        raise TypeError(f"{name}.execute returned {result!r}, not a lit.Test.Result with a code")
    test.setResult(result)
    result = test.result or result
    if bool(test.isFailure()) != bool(result.code.isFailure):
        raise NotImplementedError(f"jlit goes by the code {result.code.name}, which the test's isFailure contradicts")
    return _describe(result)


def _describe(result: Test.Result) -> dict[str, Any]:
    output = result.output or ""
    return {
        "code": {
            "name": str(result.code.name),
            "label": str(result.code.label),
            "failure": bool(result.code.isFailure),
        },
        "output": output.decode(errors="replace") if isinstance(output, bytes) else str(output),
        "line": getattr(result, "jlit_line", None),
        "metrics": {
            str(name): {"text": value.format(), "json": json.dumps(value.todata())}
            for name, value in sorted(result.metrics.items())
        },
        "micro": {str(name): _describe(part) for name, part in sorted(result.microResults.items())},
    }


def _update(session: Session, test: Test.Test, failure: dict[str, Any]) -> str | None:
    result = Test.Result(Test.FAIL, failure["log"])
    for updater in session.lit_config.test_updaters:
        if said := updater(result, test, failure["commands"]):
            return str(said)
    return None
