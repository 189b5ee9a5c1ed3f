// Each requested architecture gets exactly one device job.

// DEFINE: %{jobs} = %clang -### %nogpu -c %s
// DEFINE: %{check} = FileCheck %s --implicit-check-not='"-target-cpu" "sm_'

// RUN: %{jobs} --offload-arch=sm_75 --offload-arch=sm_80 2>&1 | %{check} --check-prefixes=SM75,SM80

// A repeat adds nothing.
// RUN: %{jobs} --offload-arch=sm_80 --offload-arch=sm_80 2>&1 | %{check} --check-prefix=SM80

// A later flag takes back one architecture, or all so far.
// RUN: %{jobs} --offload-arch=sm_75 --offload-arch=sm_80 --no-offload-arch=sm_80 2>&1 \
// RUN:   | %{check} --check-prefix=SM75
// RUN: %{jobs} --offload-arch=sm_75 --no-offload-arch=all --offload-arch=sm_80 2>&1 \
// RUN:   | %{check} --check-prefix=SM80

// SM75: "-target-cpu" "sm_75"
// SM80: "-target-cpu" "sm_80"

// An unknown one is an error, which `not` turns into success.
// RUN: not %clang %nogpu --offload-arch=sm_7 -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unsupported CUDA gpu architecture: sm_7
