"""The `llvm_config` object."""

from __future__ import annotations

import errno
import os
import re
import sys

from jlit_bridge.builtin_tools import is_builtin
from lit.LitConfig import LitConfig
from lit.llvm import clang as clang_tables
from lit.llvm.features import default_features, user_is_root
from lit.llvm.subst import FindTool, ToolSubst
from lit.TestingConfig import TestingConfig
from lit.util import executeCommand, pythonize_bool, which

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence

    FeatureRule = Mapping[str, str] | Callable[[str], Iterable[str]]

__all__ = ["LLVMConfig", "user_is_root"]

# With these, programs on z/OS convert between EBCDIC and ASCII.
_ZOS_VARIABLES = {
    "_BPXK_AUTOCVT": "ON",
    "_CEE_RUNOPTS": "FILETAG(AUTOCVT,AUTOTAG) POSIX(ON)",
    **{f"_TAG_REDIR_{stream}": "TXT" for stream in ("IN", "OUT", "ERR")},
}

_SANITIZER_VARIABLES = [
    *(f"{name}SAN_SYMBOLIZER_PATH" for name in ("A", "HWA", "M", "T", "UB")),
    *(f"{name}SAN_OPTIONS" for name in ("A", "HWA", "M", "RT", "T", "UB")),
]


class LLVMConfig:
    """Changes the one config that it was made for, even when a local config calls it."""

    def __init__(self, lit_config: LitConfig, config: TestingConfig) -> None:
        self.lit_config = lit_config
        self.config = config
        shell = os.environ.get("LIT_USE_INTERNAL_SHELL")
        self.use_lit_shell = pythonize_bool(shell) if shell else os.name == "nt"
        config.available_features.update(default_features(config))
        self.with_system_environment(_SANITIZER_VARIABLES)
        if os.name == "nt":
            from lit.llvm import windows

            self.with_system_environment(windows.VARIABLES)
            tools = windows.tools_folder(lit_config, config)
            if tools:
                self.with_environment("PATH", tools, append_path=True)
        if sys.platform == "zos":
            config.environment.update(_ZOS_VARIABLES)
        params = lit_config.params
        if pythonize_bool(params.get("run_long_tests")):
            config.available_features.add("long_tests")
        if pythonize_bool(params.get("use_gmalloc")):
            library = params.get("gmalloc_path", "/usr/lib/libgmalloc.dylib")
            self.with_environment("DYLD_INSERT_LIBRARIES", library)

    # The environment

    def with_environment(self, variable: str, value: str | Iterable[str], append_path: bool = False) -> None:
        """Sets a variable. Despite its name, `append_path` puts folders at the front of a list."""
        environment: dict[str, object] = self.config.environment  # type: ignore[assignment]
        if not append_path:
            environment[variable] = value
            return
        added = [value] if isinstance(value, (str, os.PathLike)) else list(value)
        present = str(environment.get(variable) or "")
        front = dict.fromkeys(_normal(folder) for folder in added)
        rest = [_normal(folder) for folder in present.split(os.pathsep)] if present else []
        environment[variable] = os.pathsep.join([*front, *(f for f in rest if f not in front)])

    def with_system_environment(self, variables: str | Iterable[str], append_path: bool = False) -> None:
        for variable in [variables] if isinstance(variables, str) else variables:
            if os.environ.get(variable):
                self.with_environment(variable, os.environ[variable], append_path)

    def clear_environment(self, variables: Iterable[str]) -> None:
        for variable in variables:
            self.config.environment.pop(variable, None)

    # Asking programs

    def get_process_output(self, command: Sequence[str]) -> tuple[str, str]:
        try:
            out, err, _ = executeCommand(command, env=self.config.environment)
        except OSError as error:
            self.lit_config.fatal(f"cannot run {command[0]}: {error.strerror}")
        return out, err

    def check_process_success(self, command: Sequence[str]) -> bool:
        return executeCommand(command, env=self.config.environment)[2] == 0

    def feature_config(self, features: Sequence[tuple[str, FeatureRule]]) -> None:
        """Adds features by what `llvm-config` answers to each option, one line for each."""
        program = os.path.join(self.config.llvm_tools_dir, "llvm-config")
        out, _ = self.get_process_output([program, *(option for option, _ in features)])
        for (_, rule), answer in zip(features, out.split("\n")):
            if callable(rule):
                self.config.available_features.update(rule(answer))
            else:
                found = (name for pattern, name in rule.items() if re.search(pattern, answer))
                self.config.available_features.update(found)

    def get_clang_builtin_include_dir(self, clang: str) -> str:
        folder = self.get_process_output([clang, "-print-file-name=include"])[0].strip()
        if not folder:
            self.lit_config.fatal(f"{clang} does not say where its own headers are")
        return folder.replace(os.sep, "/")

    def get_clang_has_lsan(self, clang: str | None, triple: str) -> bool:
        if not clang:
            self.lit_config.warning("the suite uses sanitizers, but config.host_cxx is not set")
            return False
        if re.match(r"x86_64.*-apple", triple):
            banner = self.get_process_output([clang, "--version"])[0]
            apple = re.search(r"Apple LLVM version (\d+)\.(\d+)", banner)
            return not apple or (int(apple[1]), int(apple[2])) > (9, 0)
        return "-linux" in triple

    def clang_has_bounds_safety(self, additional_flags: Sequence[str] | None = None) -> bool:
        flags = [*(additional_flags or ()), "-fbounds-safety", "-###"]
        return self.check_process_success([self.config.clang, *flags])

    # Triples

    def normalize_triple(self, triple: str) -> str:
        parts = triple.split("-", 3)
        return "-".join(parts + ["unknown"] * (4 - len(parts)))

    def make_itanium_abi_triple(self, triple: str) -> str:
        arch, vendor, system = self._triple_parts(triple)
        return f"{arch}-{vendor}-windows-gnu" if system.lower() == "windows" else triple

    def make_msabi_triple(self, triple: str) -> str:
        arch, vendor, _ = self._triple_parts(triple)
        if re.match(r"i\d86|x86|amd64", arch) or triple.lower().endswith("-windows-msvc"):
            return f"{arch}-{vendor}-windows-msvc"
        return "i686-pc-windows-msvc"

    def _triple_parts(self, triple: str) -> list[str]:
        parts = triple.split("-")
        if len(parts) < 3:
            self.lit_config.fatal(f"the triple '{triple}' lacks a vendor or a system")
        return parts[:3]

    # Tools

    def add_tool_substitutions(
        self, tools: Iterable[str | ToolSubst], search_dirs: str | Iterable[str] | None = None
    ) -> bool:
        """Adds all the substitutions, or none if a tool marked `break` is missing."""
        folders = search_dirs or [self.config.llvm_tools_dir]
        path = folders if isinstance(folders, str) else os.pathsep.join(folders)
        substitutions = []
        for entry in tools:
            tool = entry if isinstance(entry, ToolSubst) else ToolSubst(entry)
            resolved = tool.resolve(self, path)
            if resolved:
                pattern, pipe, command = resolved
                substitutions.append((pattern, pipe + command))
            elif tool.unresolved == "break":
                return False
        self.config.substitutions.extend(substitutions)
        return True

    def add_err_msg_substitutions(self) -> None:
        names = ("ENOENT", "EISDIR", "EINVAL", "EACCES")
        given = getattr(self.config, "errc_messages", "")
        texts = given.split(";") if given else [os.strerror(getattr(errno, n)) for n in names]
        self.config.substitutions.extend((f"%errc_{n}", f"'{t}'") for n, t in zip(names, texts))

    def use_default_substitutions(self) -> None:
        self.config.substitutions.append(("%python", f'"{sys.executable}"'))
        after_pipe = [
            ToolSubst(rf"\| \b{name}\b", FindTool(name), verbatim=True, unresolved="fatal") for name in ("count", "not")
        ]
        self.add_tool_substitutions([ToolSubst("FileCheck", unresolved="fatal"), *after_pipe])
        self.add_err_msg_substitutions()

    def use_llvm_tool(
        self,
        name: str,
        search_env: str | None = None,
        required: bool = False,
        quiet: bool = False,
        search_paths: Iterable[str] | None = None,
        use_installed: bool = False,
    ) -> str | None:
        """Looks in the variable `search_env`, the build's folders and, if allowed, on PATH."""
        environment = self.config.environment
        tool = environment.get(search_env or "")
        if not tool:
            folders = [self.config.llvm_tools_dir] if search_paths is None else search_paths
            tool = which(name, os.pathsep.join(folders))
        if not tool and use_installed:
            tool = which(name, environment["PATH"])
        if not tool and is_builtin(name, None, self.config, self.lit_config):
            return name
        if not tool:
            if required:
                hint = f"; set {search_env} to its path" if search_env else ""
                self.lit_config.fatal(f"cannot find the program '{name}'{hint}")
            return None
        tool = os.path.normpath(tool)
        self.config.jlit_tools[name] = tool
        if not quiet:
            self.lit_config.note(f"using {name}: {tool}")
        return tool

    def clang_setup(self, additional_tool_dirs: Sequence[str] = ()) -> None:
        """Everything of `use_clang` that does not need the program."""
        config = self.config
        self.clear_environment(clang_tables.UNSAFE_VARIABLES)
        self._use_folders(self._tool_folders("clang", additional_tool_dirs), [])
        for key, setting in (("%llvmshlibdir", "llvm_shlib_dir"), ("%pluginext", "llvm_plugin_ext")):
            if getattr(config, setting, None):
                config.substitutions.append((key, getattr(config, setting)))
        target = config.target_triple and self.normalize_triple(config.target_triple)
        if not target:
            self.lit_config.note("there is no default target triple, so some tests may fail")
        host = "" if config.host_triple.startswith("@") else config.host_triple
        host_flag = host and "--target=" + self.make_itanium_abi_triple(host)
        config.substitutions += [
            ("%itanium_abi_triple", target and self.make_itanium_abi_triple(target)),
            ("%ms_abi_triple", target and self.make_msabi_triple(target)),
            ("%target_itanium_abi_host_triple", host_flag),
            *clang_tables.standard_substitutions(),
        ]

    def use_clang(
        self,
        additional_tool_dirs: Sequence[str] = (),
        additional_flags: Sequence[str] = (),
        required: bool = True,
        use_installed: bool = False,
    ) -> None:
        config = self.config
        self.clang_setup(additional_tool_dirs)
        folders = self._tool_folders("clang", additional_tool_dirs)
        clang = self.use_llvm_tool("clang", "CLANG", required, False, folders, use_installed)
        config.clang = clang
        if clang:
            config.available_features.add("clang")
            headers = self.get_clang_builtin_include_dir(clang)
            commands = {
                "%clang": [clang],
                "%clang_analyze_cc1": ["%clang_cc1", "-analyze", "-setup-static-analyzer"],
                "%clang_cc1": [clang, "-cc1", "-internal-isystem", headers, "-nostdsysteminc"],
            }
            for key, mode in clang_tables.DRIVER_MODES.items():
                commands[key] = [clang, f"--driver-mode={mode}"]
            self.add_tool_substitutions(
                ToolSubst(key, " ".join([*words, *additional_flags])) for key, words in commands.items()
            )
            config.substitutions.append(("%resource_dir", headers))
        config.substitutions.extend(clang_tables.misspelling_traps())

    def use_lld(
        self,
        additional_tool_dirs: Sequence[str] = (),
        required: bool = True,
        use_installed: bool = False,
    ) -> bool:
        """Sets up lld's four drivers, and says whether all were found."""
        folders = self._tool_folders("lld", additional_tool_dirs)
        self._use_folders(folders, ["lld_libs_dir"])
        names = ("ld.lld", "lld-link", "ld64.lld", "wasm-ld")
        paths = {n: self.use_llvm_tool(n, None, required, False, folders, use_installed) for n in names}
        found = {name: path for name, path in paths.items() if path}
        self.config.available_features.update(found)
        for name, path in found.items():
            # After `-flavor ` or `=`, the name is an argument.
            pattern = r"(?<!-flavor\s)(?<!=)" + ToolSubst(name.replace(".", r"\."), path).regex
            self.config.substitutions.append((pattern, path))
        return len(found) == len(names)

    def _tool_folders(self, project: str, additional: Sequence[str]) -> list[str]:
        owners = (self.config.name.lower(), project, "llvm")
        return [*additional, *self._settings(f"{owner}_tools_dir" for owner in owners)]

    def _use_folders(self, tool_folders: list[str], library_settings: list[str]) -> None:
        own = f"{self.config.name.lower()}_libs_dir"
        libraries = self._settings([own, *library_settings, "llvm_shlib_dir", "llvm_libs_dir"])
        variable = "LIBPATH" if sys.platform.startswith("aix") else "LD_LIBRARY_PATH"
        self.with_environment("PATH", tool_folders, append_path=True)
        self.with_environment(variable, libraries, append_path=True)

    def _settings(self, names: Iterable[str]) -> list[str]:
        return [getattr(self.config, name) for name in names if getattr(self.config, name, None)]


def _normal(folder: str) -> str:
    return os.path.normcase(os.path.normpath(folder))
