// Looks inside a real object file. An architecture that is missing from the bundle
// shows only at run time, as "no binary for GPU", and only on that GPU.

// REQUIRES: amdgcn, lld, objcopy, clang-offload-bundler

// RUN: %clang -nogpulib -nogpuinc --offload-arch=gfx906 --offload-arch=gfx90a -c %S/Inputs/kernel.hip -o %t.o
// RUN: %objcopy --dump-section .hip_fatbin=%t.bundle %t.o
// RUN: %clang-offload-bundler -list -type=o -input=%t.bundle > %t.list

// The order varies, hence DAG. The third entry is the host's, which is empty.
// RUN: FileCheck %s --match-full-lines < %t.list
// RUN: count 3 < %t.list
// CHECK-DAG: hipv4-amdgcn-amd-amdhsa--gfx906
// CHECK-DAG: hipv4-amdgcn-amd-amdhsa--gfx90a
