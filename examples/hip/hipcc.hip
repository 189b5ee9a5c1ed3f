// hipcc wraps clang. The architectures given to it must be the ones in the object,
// whatever GPU the build machine has.

// REQUIRES: hipcc, objcopy, clang-offload-bundler

// Without HIP_PLATFORM, hipcc picks nvcc where that is installed.
// RUN: env HIP_PLATFORM=amd %hipcc --offload-arch=gfx908 --offload-arch=gfx1030 -c %s -o %t.o
// RUN: %objcopy --dump-section .hip_fatbin=%t.bundle %t.o
// RUN: %clang-offload-bundler -list -type=o -input=%t.bundle > %t.list

// RUN: FileCheck %s --match-full-lines < %t.list
// RUN: count 3 < %t.list
// CHECK-DAG: hipv4-amdgcn-amd-amdhsa--gfx908
// CHECK-DAG: hipv4-amdgcn-amd-amdhsa--gfx1030

#include <hip/hip_runtime.h>

__global__ void twice(float *x) { x[threadIdx.x] *= 2; }
