# What differs on Windows. .ci/windows runs these tests under Wine, with jlit and with LLVM's lit.
import sys

import lit.formats
import lit.llvm

config.name = "windows"
config.suffixes = [".test"]
config.excludes = ["Inputs"]
config.test_format = lit.formats.ShTest()
config.lit_tools_dir = lit_config.params["tools"]
config.host_triple = config.target_triple = "x86_64-pc-windows-msvc"
lit.llvm.initialize(lit_config, config)
config.substitutions.append(("%python", f'"{sys.executable}" -S'))
