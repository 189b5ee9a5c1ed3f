"""The tables behind `use_clang`."""

from __future__ import annotations

import os

# Variables that would make clang's output depend on the user's machine.
UNSAFE_VARIABLES = (
    "CINDEXTEST_PREAMBLE_FILE",
    "COMPILER_PATH",
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "C_INCLUDE_PATH",
    "LIBCLANG_BGPRIO_EDIT",
    "LIBCLANG_BGPRIO_INDEX",
    "LIBCLANG_CODE_COMPLETION_LOGGING",
    "LIBCLANG_LOGGING",
    "LIBCLANG_NOTHREADS",
    "LIBCLANG_OBJTRACKING",
    "LIBCLANG_RESOURCE_USAGE",
    "LIBCLANG_TIMING",
    "LIBRARY_PATH",
    "OBJCPLUS_INCLUDE_PATH",
    "OBJC_INCLUDE_PATH",
    "RC_DEBUG_OPTIONS",
    *(() if os.name == "nt" else ("INCLUDE",)),
)

DRIVER_MODES = {"%clang_cpp": "cpp", "%clang_cl": "cl", "%clang_dxc": "dxc", "%clangxx": "g++"}

_STANDARDS = ("98", "11", "14", "17", "20", "23")
_STANDARD_RANGES = ("98-14", "98-", "11-14", "11-", "14-", "17-20", "17-", "20-", "23-")

_MISSPELLINGS = {
    "clang": "%clang",
    "clang++": "%clangxx",
    "clang-cc": "%clang_cc1",
    "clang-cl": "%clang_cl",
    "clang -cc1 -analyze": "%clang_analyze_cc1",
    "clang -cc1": "%clang_cc1",
    "%clang-cc1": "%clang_cc1",
    "%clang-cpp": "%clang_cpp",
    "%clang-cl": "%clang_cl",
}


def standard_substitutions() -> list[tuple[str, str]]:
    """`%std_cxx11-14` and its kin. LIT_CLANG_STD_GROUP counts back from a range's newest."""
    steps_back = int(os.environ.get("LIT_CLANG_STD_GROUP", "0"))
    substitutions = []
    for span in _STANDARD_RANGES:
        oldest, newest = (_STANDARDS.index(end or _STANDARDS[-1]) for end in span.split("-"))
        chosen = _STANDARDS[newest - steps_back % (newest - oldest + 1)]
        substitutions.append((f"%std_cxx{span}", f"-std=c++{'2b' if chosen == '23' else chosen}"))
    return substitutions


def misspelling_traps() -> list[tuple[str, str]]:
    """Turns a bare `clang`, which may be another build's, into a command that explains and fails."""
    return [
        (" " + wrong.replace("+", r"\+") + " ", f'"*** write {right} here, not this name ***"')
        for wrong, right in _MISSPELLINGS.items()
    ]
