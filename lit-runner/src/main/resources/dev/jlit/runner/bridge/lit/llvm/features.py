"""The features that follow from the host, the target triple and the build's settings."""

from __future__ import annotations

import os
import re
import sys

from lit.TestingConfig import TestingConfig

_SYSTEMS = {
    "aix": "system-aix",
    "cygwin": "system-cygwin",
    "darwin": "system-darwin",
    "freebsd": "system-freebsd",
    "linux": "system-linux",
    "netbsd": "system-netbsd",
    "sunos": "system-solaris",
    "win32": "system-windows",
    "zos": "system-zos",
}

# Of each table, the first pattern that matches the start of the target triple applies.
_PLATFORMS = {r"x86_64.*-apple": "x86_64-apple", r"x86_64.*-linux": "x86_64-linux"}
_ARCHITECTURES = {
    r"i.86": "target-x86",
    r"x86_64": "target-x86_64",
    r"aarch64|arm64": "target-aarch64",
    r"arm": "target-arm",
    r"ppc64le.*-linux": "target=powerpc64le-linux",
    r"riscv64-.*-elf": "target-riscv64",
    # As under lit, something must follow "elf".
    r"riscv32-.*-elf.": "target-riscv32",
    r"loongarch64": "target-loongarch64",
}

_SANITIZERS = {
    "Address": "asan",
    "HWAddress": "hwasan",
    "Memory": "msan",
    "MemoryWithOrigins": "msan",
    "Thread": "tsan",
    "Undefined": "ubsan",
}

_FLAGS = {"have_zlib": "zlib", "have_zstd": "zstd", "reverse_iteration": "reverse_iteration"}


def user_is_root() -> bool:
    return hasattr(os, "getuid") and os.getuid() == 0


def default_features(config: TestingConfig) -> set[str]:
    host = getattr(config, "host_triple", None)
    target = getattr(config, "target_triple", None)
    features = {f"host={host}", f"target={target}"}
    features.update(name for start, name in _SYSTEMS.items() if sys.platform.startswith(start))
    if sys.platform != "win32":
        features.add("symlinks")
    if not user_is_root():
        features.add("non-root-user")
    if host and host == target:
        features.add("native")
    for table in (_PLATFORMS, _ARCHITECTURES):
        matching = [name for start, name in table.items() if re.match(start, target or "")]
        features.update(matching[:1])
    sanitizers = (getattr(config, "llvm_use_sanitizer", None) or "").split(";")
    features.update(_SANITIZERS[name] for name in sanitizers if name in _SANITIZERS)
    features.update(name for flag, name in _FLAGS.items() if getattr(config, flag, None))
    return features
