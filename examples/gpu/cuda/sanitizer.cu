// compute-sanitizer finds a write one element past the end, and is silent once that is fixed.
//
// REQUIRES: compute-sanitizer
//
// RUN: %nvcc -arch=native -lineinfo %s -o %t
// RUN: not %{gpu} %compute-sanitizer --error-exitcode 1 %t 33 | FileCheck %s
// RUN: %{gpu} %compute-sanitizer --error-exitcode 1 %t 32 | FileCheck %s --check-prefix=CLEAN

// CLEAN: ERROR SUMMARY: 0 errors

#include <cstdlib>

// CHECK: Invalid __global__ write of size 4
// CHECK-NEXT: fill{{.*}}sanitizer.cu:[[@LINE+2]]
// CHECK-NEXT: by thread (32,0,0)
__global__ void fill(int *values) { values[threadIdx.x] = 1; }

int main(int, char **argv) {
  int *values = nullptr;
  cudaMalloc(&values, 32 * sizeof(int));
  fill<<<1, atoi(argv[1])>>>(values);
  cudaDeviceSynchronize();
  cudaFree(values);
}
