"""Helpers for finding and running programs."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
    from typing import Any

    from lit.LitConfig import LitConfig
    from lit.TestingConfig import TestingConfig


def pythonize_bool(value: object) -> bool:
    """Reads a truth value as CMake writes it."""
    if value is None or isinstance(value, (bool, int, float)):
        return bool(value)
    if str(value).lower() in ("1", "true", "on", "yes"):
        return True
    if str(value).lower() in ("", "0", "false", "off", "no"):
        return False
    raise ValueError(f'"{value}" is not a valid boolean')


def to_string(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def to_bytes(value: str | bytes) -> bytes:
    return value if isinstance(value, bytes) else value.encode()


def make_word_regex(word: str) -> str:
    return rf"\b{word}\b"


def usable_core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def abs_path_preserve_drive(path: str) -> str:
    return os.path.abspath(path) if os.name == "nt" else os.path.realpath(path)


def mkdir_p(path: str) -> None:
    os.makedirs(path or os.curdir, exist_ok=True)


def listdir_files(
    dirname: str,
    suffixes: Iterable[str] | None = None,
    exclude_filenames: Collection[str] | None = None,
    prefixes: Iterable[str] | None = None,
) -> Iterator[str]:
    endings = ("",) if suffixes is None else tuple(suffixes)
    starts = ("",) if prefixes is None else tuple(prefixes)
    for name in os.listdir(dirname):
        wanted = name.endswith(endings) and name.startswith(starts) and not name.startswith(".")
        excluded = name in (exclude_filenames or ())
        if wanted and not excluded and not os.path.isdir(os.path.join(dirname, name)):
            yield name


def which(command: str, paths: str | None = None) -> str | None:
    """Finds a file, executable or not, in a PATH-like list of folders."""
    if os.path.isabs(command) and os.path.isfile(command):
        return os.path.normcase(os.path.normpath(command))
    if paths is None:
        paths = os.environ.get("PATH", "")
    endings = ["", *os.environ.get("PATHEXT", "").split(";")] if os.name == "nt" else [""]
    for folder in (paths or os.defpath).split(os.pathsep):
        for ending in endings:
            candidate = os.path.join(folder, command) + ending
            if os.path.isfile(candidate):
                return os.path.normcase(os.path.abspath(candidate))
    return None


def checkToolsPath(dir: str, tools: Iterable[str]) -> bool:
    return all(os.path.exists(os.path.join(dir, tool)) for tool in tools)


def whichTools(tools: Iterable[str], paths: str) -> str | None:
    names = list(tools)
    return next((f for f in paths.split(os.pathsep) if checkToolsPath(f, names)), None)


class ExecuteCommandTimeoutException(Exception):
    def __init__(self, msg: str, out: str, err: str, exitCode: int) -> None:
        super().__init__(msg)
        self.msg = msg
        self.out = out
        self.err = err
        self.exitCode = exitCode


def executeCommand(
    command: str | Sequence[str],
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
    input: str | bytes | None = None,
    timeout: float = 0,
    redirect_stderr: bool = False,
) -> tuple[str, str, int]:
    """Runs a program, and returns its output, its error output and its exit status."""
    import subprocess

    errors = subprocess.STDOUT if redirect_stderr else subprocess.PIPE
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=errors) as child:
        try:
            out, err = child.communicate(to_bytes(input or b""), timeout or None)
        except subprocess.TimeoutExpired as late:
            killProcessAndChildren(child.pid)
            message = f"Reached timeout of {timeout} seconds"
            so_far = to_string(late.stdout or b""), to_string(late.stderr or b"")
            raise ExecuteCommandTimeoutException(message, *so_far, child.wait()) from None
    return to_string(out), to_string(err or b""), child.returncode


def memoize(f: Callable[..., Any]) -> Callable[..., Any]:
    """Remembers a function's results. Its arguments may be lists and dictionaries."""
    known: list[tuple[object, Any]] = []

    def remembering(*args: object, **kwargs: object) -> Any:
        key = _snapshot((args, kwargs))
        for seen, result in known:
            if seen == key:
                return result
        known.append((key, f(*args, **kwargs)))
        return known[-1][1]

    return remembering


def _snapshot(value: object) -> object:
    if isinstance(value, dict):
        return {key: _snapshot(item) for key, item in value.items()}
    return [_snapshot(item) for item in value] if isinstance(value, (list, tuple)) else value


@memoize
def runCommandCached(lit_config: LitConfig, cmd: Any, allow_failure: bool, **kwargs: Any) -> Any:
    """A probe's output. If it fails, that is fatal or gives None."""
    import subprocess

    try:
        return subprocess.run(cmd, check=True, capture_output=True, **kwargs).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        if not allow_failure:
            said = to_string(getattr(error, "stderr", "")).strip()
            lit_config.fatal(f"cannot run {cmd}: {error} {said}".strip())
        return None


def get_windows_extended_path(path: str) -> str:
    """The spelling in which Windows takes a path of over 260 characters."""
    prefix = "\\\\?\\"
    if os.name != "nt" or path.startswith(prefix):
        return path
    whole = os.path.abspath(path)
    return prefix + ("UNC" + whole[1:] if whole.startswith("\\\\") else whole)


def killProcessAndChildren(pid: int) -> None:
    import contextlib
    import signal

    if os.name == "nt":
        executeCommand(["taskkill", "/F", "/T", "/PID", str(pid)])
        return
    parents = _parents()
    doomed = [pid]
    for process in doomed:
        doomed.extend(child for child, parent in parents.items() if parent == process)
        with contextlib.suppress(OSError):
            os.kill(process, signal.SIGKILL)


def _parents() -> dict[int, int]:
    """The parent of each process."""
    import contextlib

    parents = {}
    if not os.path.exists("/proc/self/stat"):
        rows = executeCommand(["ps", "-A", "-o", "pid=", "-o", "ppid="])[0].splitlines()
        return {int(row.split()[0]): int(row.split()[1]) for row in rows}
    if os.readlink("/proc/self") != str(os.getpid()):
        return {}  # Another namespace's numbers would name the wrong processes.
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as file:
            parents[int(name)] = int(file.read().rpartition(b")")[2].split()[1])
    return parents


def killProcessAndChildrenIsSupported() -> tuple[bool, str]:
    """Configs ask this to learn whether timeouts work, which under jlit they always do."""
    return True, ""


def isMacOSTriple(target_triple: str) -> bool:
    return "darwin" in target_triple or "macos" in target_triple


def isAIXTriple(target_triple: str) -> bool:
    return "aix" in target_triple


def addAIXVersion(target_triple: str) -> str:
    """Completes a triple that ends in `aix` with the release of the AIX that this runs on."""
    if not target_triple.endswith("aix") or not sys.platform.startswith("aix"):
        return target_triple
    level = executeCommand(["oslevel", "-s"])[0]
    return f"{target_triple}{level[0]}.{level[1]}.{int(level[5:7])}.0"


def _xcrun(option: str) -> str | None:
    try:
        out, _, status = executeCommand(["xcrun", option, "--sdk", "macosx"])
    except OSError:
        return None
    return out.strip() if status == 0 else None


def usePlatformSdkOnDarwin(config: TestingConfig, lit_config: LitConfig) -> None:
    sdk = _xcrun("--show-sdk-path") if isMacOSTriple(config.target_triple) else None
    if sdk:
        lit_config.note(f"using SDKROOT: {sdk!r}")
        config.environment["SDKROOT"] = sdk


def findPlatformSdkVersionOnMacOS(config: TestingConfig, lit_config: LitConfig) -> str | None:
    return _xcrun("--show-sdk-version") if isMacOSTriple(config.target_triple) else None
