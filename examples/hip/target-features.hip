// A target id is a processor and its features. The compiler gets them apart, and
// the bundle keeps them together so that the runtime can pick the right code.

// RUN: %clang -### %nogpu --offload-arch=gfx90a:xnack+ -c %s 2>&1 | FileCheck %s

// CHECK:      "-target-cpu" "gfx90a"
// CHECK-SAME: "-target-feature" "+xnack"
// CHECK:      clang-offload-bundler
// CHECK-SAME: ,hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+"

// With and without a feature, both would suit one GPU, so clang refuses.
// RUN: not %clang %nogpu --offload-arch=gfx908 --offload-arch=gfx908:xnack+ -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=AMBIGUOUS
// AMBIGUOUS: error: invalid offload arch combinations: 'gfx908' and 'gfx908:xnack+'
