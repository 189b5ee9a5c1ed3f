// A program runs on a GPU newer than it was built for only if its fat binary also
// holds PTX. Clang 20 stopped putting it there by default.

// RUN: %clang -### %nogpu --offload-arch=sm_80 -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,%if clang-20+ %{WITHOUT%} %else %{WITH%}

// The flags mean the same in every version.
// RUN: %clang -### %nogpu --offload-arch=sm_80 --cuda-include-ptx=all -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,WITH
// RUN: %clang -### %nogpu --offload-arch=sm_80 --no-cuda-include-ptx=all -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,WITHOUT

// CHECK:       "-cc1" "-triple" "nvptx64-nvidia-cuda"
// CHECK-SAME:  "-o" "[[PTX:[^"]+]]"
// CHECK:       fatbinary"
// WITH-SAME:   file=[[PTX]]"
// WITHOUT-NOT: [[PTX]]
