// A CUDA file is compiled twice, for the GPU and for the host. -### prints the
// jobs without running them, one per line, on standard error.

// RUN: %clang -### %nogpu --offload-arch=sm_80 -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=DEVICE,HOST

// Either side alone. --implicit-check-not rejects any job that no check claims.
// RUN: %clang -### %nogpu --offload-arch=sm_80 --cuda-device-only -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DEVICE --implicit-check-not='"-cc1"'
// RUN: %clang -### %nogpu --offload-arch=sm_80 --cuda-host-only -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=HOST --implicit-check-not='"-cc1"' --implicit-check-not=ptxas

// DEVICE:      "-cc1" "-triple" "nvptx64-nvidia-cuda"
// DEVICE-SAME: "-aux-triple" "x86_64-unknown-linux-gnu"
// DEVICE-SAME: "-fcuda-is-device"
// DEVICE-SAME: "-target-cpu" "sm_80"

// HOST:        "-cc1" "-triple" "x86_64-unknown-linux-gnu"
// HOST-NOT:    "-fcuda-is-device"
// HOST-SAME:   "-x" "cuda"
