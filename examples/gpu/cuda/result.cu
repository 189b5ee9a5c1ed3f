// A kernel computes the right sum, on the one device that it was lent.
//
// RUN: %nvcc -arch=native %s -o %t
// RUN: %{gpu} %t | FileCheck %s

// CHECK: devices: 1
// CHECK-NEXT: status: cudaSuccess
// CHECK-NEXT: sum: 523776

#include <cstdio>

__global__ void add_indices(int *sum) { atomicAdd(sum, blockIdx.x * blockDim.x + threadIdx.x); }

int main() {
  int devices = 0, sum = 0, *on_device = nullptr;
  cudaGetDeviceCount(&devices);
  cudaMalloc(&on_device, sizeof sum);
  cudaMemset(on_device, 0, sizeof sum);
  add_indices<<<4, 256>>>(on_device);
  cudaMemcpy(&sum, on_device, sizeof sum, cudaMemcpyDeviceToHost);
  printf("devices: %d\nstatus: %s\nsum: %d\n", devices, cudaGetErrorName(cudaGetLastError()), sum);
}
