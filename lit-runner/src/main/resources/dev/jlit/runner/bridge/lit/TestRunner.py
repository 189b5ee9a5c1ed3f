"""The steps of a shell test, for formats to combine. jlit does the work of each."""

from __future__ import annotations

import os
import sys
import types

from jlit_bridge import commands as _commands
from jlit_bridge import host as _host
from jlit_bridge.directives import (
    CommandDirective,
    ExpandableScriptDirective,
    IntegratedTestKeywordParser,
    ParserKind,
    SubstDirective,
    buildPdbgCommand,
    kPdbgRegex,
    steps_of,
)
from lit import Test

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping, Sequence
    from typing import Any

    from lit.LitConfig import LitConfig

__all__ = [
    "CommandDirective",
    "ExpandableScriptDirective",
    "IntegratedTestKeywordParser",
    "ParserKind",
    "ScriptFatal",
    "SubstDirective",
    "applySubstitutions",
    "buildPdbgCommand",
    "executeScript",
    "executeScriptInternal",
    "executeShTest",
    "getDefaultSubstitutions",
    "getTempPaths",
    "kPdbgRegex",
    "parseIntegratedTestScript",
    "parseIntegratedTestScriptCommands",
]

kIsWindows = os.name == "nt"
jlit_patched = False


class ScriptFatal(Exception):
    """A script could not be run, so it has no exit status."""


def getTempPaths(test: Test.Test) -> tuple[str, str]:
    """The folder of `%t`, and `%t` without its `.tmp`."""
    folder, name = os.path.split(test.getExecPath())
    outputs = test.jlit_output_folder or os.path.join(folder, "Output")
    return outputs, os.path.join(outputs, name)


def getDefaultSubstitutions(
    test: Test.Test, tmpDir: str, tmpBase: str, normalize_slashes: bool = False
) -> list[tuple[str, str]]:
    """The config's substitutions, and then `%s`, `%t` and their kin."""
    built_in = _host.call("defaults", **_paths(test, tmpDir, tmpBase))
    separator = "/" if normalize_slashes else os.sep
    return [
        *test.config.substitutions,
        *((k, _commands.PathText(v.replace(os.sep, separator))) for k, v in built_in.items()),
    ]


def _paths(test: Test.Test, folder: str, base: str) -> dict[str, str]:
    paths = {"source": test.getSourcePath(), "folder": folder, "temporary": f"{base}.tmp"}
    return {key: os.path.abspath(path) for key, path in paths.items()}


def applySubstitutions(
    script: Iterable[object],
    substitutions: Iterable[Any],
    conditions: Mapping[str, object] | Iterable[str] = (),
    recursion_limit: int | None = None,
) -> list[str]:
    return _commands.substitute(script, substitutions, conditions, recursion_limit)


def parseIntegratedTestScriptCommands(source_path: str, keywords: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    """Each line that holds a keyword, as its number, the keyword and the text after that."""
    for found in _host.call("scan", file=os.path.abspath(source_path), keywords=list(keywords)):
        yield found["line"], found["keyword"], found["text"]


def _parseKeywords(
    sourcepath: str,
    additional_parsers: Iterable[IntegratedTestKeywordParser] = (),
    require_script: bool = True,
) -> dict[str, Any]:
    """The value of each keyword. Raises ValueError if a directive is malformed."""
    parsers = list(additional_parsers)
    by_keyword = {parser.keyword: parser for parser in parsers}
    script = _host.call(
        "parse",
        file=os.path.abspath(sourcepath),
        keywords=[parser.keyword for parser in parsers],
        needsRun=bool(require_script),
    )
    for found in script["others"]:
        by_keyword[found["keyword"]].parseLine(found["line"], found["text"])
    return {
        **dict.fromkeys(("RUN:", "DEFINE:", "REDEFINE:"), steps_of(script)),
        "REQUIRES:": script["requires"] or None,
        "UNSUPPORTED:": script["unsupported"] or None,
        "XFAIL:": ["*" if text == "true" else text for text in script["xfails"]] or None,
        "ALLOW_RETRIES:": None if script["retries"] is None else [script["retries"]],
        "END.": script["ended"] or None,
        **{keyword: parser.getValue() for keyword, parser in by_keyword.items()},
    }


def parseIntegratedTestScript(
    test: Test.Test,
    additional_parsers: Iterable[IntegratedTestKeywordParser] = (),
    require_script: bool = True,
) -> list[ExpandableScriptDirective] | Test.Result:
    """Notes the test's conditions on it, and gives its script or the reason not to run it."""
    try:
        parsed = _parseKeywords(test.getSourcePath(), additional_parsers, require_script)
        test.requires += parsed["REQUIRES:"] or []
        test.unsupported += parsed["UNSUPPORTED:"] or []
        test.xfails += parsed["XFAIL:"] or []
        if parsed["ALLOW_RETRIES:"]:
            test.allowed_retries = parsed["ALLOW_RETRIES:"][0]
        limit = [] if test.isWithinFeatureLimits() else list(test.config.limit_to_features)
        missing = test.getMissingRequiredFeatures()
        excluding = [] if missing else test.getUnsupportedFeatures()
        reasons = {"missing": missing, "excluding": excluding, "unmetLimit": limit}
        if any(reasons.values()):
            return Test.Result(Test.UNSUPPORTED, _host.call("whyUnsupported", **reasons))
        if test.exclude_xfail and test.isExpectedToFail():
            return Test.Result(Test.EXCLUDED, "excluding XFAIL tests")
    except ValueError as error:
        return _fault(error)
    return list(parsed["RUN:"] or [])


def executeScriptInternal(
    test: Test.Test,
    litConfig: LitConfig,
    tmpBase: str,
    commands: Iterable[str],
    cwd: str | None,
    debug: bool = True,
) -> tuple[Any, ...]:
    """Runs commands in jlit's shell. With `debug` the output is a log, not the bare output."""
    script = _commands.script_of(test, litConfig, commands, False, tmpBase, cwd)
    ran = _host.call("run", script=script, traced=bool(debug))
    if ran["fatal"]:
        raise ScriptFatal(ran["fatal"])
    return _commands.Outcome((ran["out"], ran["err"], ran["status"], None))


def executeScript(
    test: Test.Test, litConfig: LitConfig, tmpBase: str, commands: Iterable[str], cwd: str | None
) -> tuple[Any, ...]:
    """Runs commands under bash."""
    script = _commands.script_of(test, litConfig, commands, True, tmpBase, cwd)
    ran = _host.call("run", script=script, traced=True)
    return _commands.Outcome((ran["out"], ran["err"], ran["status"], None))


def _runShTest(
    test: Test.Test, litConfig: LitConfig, useExternalSh: bool, script: Iterable[str], tmpBase: str
) -> Test.Result:
    """Takes substituted commands to a verdict, with retries but before XFAIL."""
    return _run(test, litConfig, useExternalSh, script, tmpBase, None)


def _run(
    test: Test.Test,
    litConfig: LitConfig,
    useExternalSh: bool,
    script: Iterable[str],
    tmpBase: str,
    substitution: dict[str, Any] | None,
) -> Test.Result:
    folder = os.path.dirname(test.getExecPath())
    for needed in (folder, os.path.dirname(tmpBase)):
        if not os.path.isdir(needed):
            os.makedirs(needed, exist_ok=True)
    retries = test.allowed_retries
    described = _commands.script_of(test, litConfig, script, useExternalSh, tmpBase, folder)
    try:
        ran = _host.call("runTest", script=described, retries=retries, substitution=substitution)
    except ValueError as error:
        return _fault(error)
    return Test.Result(getattr(Test, ran["code"]), ran["log"], None, ran["attempts"], retries + 1)


def executeShTest(
    test: Test.Test,
    litConfig: LitConfig,
    useExternalSh: bool,
    extra_substitutions: Sequence[tuple[str, str]] = (),
    preamble_commands: Sequence[str] = (),
) -> Test.Result:
    config = test.config
    if config.unsupported:
        return Test.Result(Test.UNSUPPORTED, "Test is unsupported")
    steps = parseIntegratedTestScript(test, require_script=not preamble_commands)
    if isinstance(steps, Test.Result):
        return steps
    if litConfig.noExecute:
        return Test.Result(Test.PASS)
    tmpDir, tmpBase = getTempPaths(test)
    written = [*map(_as_preamble, preamble_commands), *steps]
    features = dict.fromkeys(config.available_features, True)
    limit = config.recursiveExpansionLimit
    if not jlit_patched:  # Nobody will look at the commands, so jlit substitutes and runs them in one exchange.
        rules = [*extra_substitutions, *config.substitutions]
        substitution = _commands.substitution_of(written, rules, features, limit, _paths(test, tmpDir, tmpBase))
        return _run(test, litConfig, useExternalSh, _commands.commands_in(written), tmpBase, substitution)
    try:
        defaults = getDefaultSubstitutions(test, tmpDir, tmpBase, normalize_slashes=useExternalSh)
        script = applySubstitutions(written, [*extra_substitutions, *defaults], features, recursion_limit=limit)
    except ValueError as error:
        return _fault(error)
    return _runShTest(test, litConfig, useExternalSh, script, tmpBase)


def _as_preamble(command: str) -> str:
    return command if command.startswith("%dbg(") else buildPdbgCommand("preamble", command)


def _fault(error: ValueError) -> Test.Result:
    result = Test.Result(Test.UNRESOLVED, str(error))
    result.jlit_line = getattr(error, "line", 0)
    return result


_REPLACEABLE = (
    "_parseKeywords",
    "_runShTest",
    "applySubstitutions",
    "executeShTest",
    "getDefaultSubstitutions",
    "getTempPaths",
    "parseIntegratedTestScript",
)


class _Watched(types.ModuleType):
    """Once a config replaces a step, even a plain ShTest has to go through this module."""

    def __setattr__(self, name: str, value: object) -> None:
        if name in _REPLACEABLE:
            super().__setattr__("jlit_patched", True)
        elif not name.startswith("__"):
            raise NotImplementedError(f"jlit's shell is Java, so replacing lit.TestRunner.{name} would have no effect")
        super().__setattr__(name, value)

    def __getattr__(self, name: str) -> object:
        raise AttributeError(f"jlit does not provide lit.TestRunner.{name}")


sys.modules[__name__].__class__ = _Watched
