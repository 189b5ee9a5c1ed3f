// Machine code for another GPU builds and links, and fails only at launch. PTX for that same GPU
// runs, because the driver compiles it at load.
//
// UNSUPPORTED: sm_{{[567].}}
//
// RUN: %nvcc -gencode arch=compute_75,code=sm_75 %s -o %t.machine
// RUN: not %{gpu} %t.machine | FileCheck %s --check-prefix=NO-IMAGE
// NO-IMAGE: launch: cudaErrorNoKernelImageForDevice
//
// RUN: %nvcc -gencode arch=compute_75,code=compute_75 %s -o %t.ptx
// RUN: %{gpu} %t.ptx | FileCheck %s --check-prefix=PTX
// PTX: launch: cudaSuccess
// PTX-NEXT: written for: 750
//
// RUN: not env CUDA_DISABLE_PTX_JIT=1 CUDA_CACHE_DISABLE=1 %{gpu} %t.ptx \
// RUN:   | FileCheck %s --check-prefix=NO-JIT
// NO-JIT: launch: cudaError{{JitCompilationDisabled|NoKernelImageForDevice}}

#include <cstdio>

__global__ void report(int *architecture) {
#ifdef __CUDA_ARCH__
  *architecture = __CUDA_ARCH__;
#endif
}

int main() {
  int architecture = 0, *on_device = nullptr;
  cudaMalloc(&on_device, sizeof architecture);
  report<<<1, 1>>>(on_device);
  cudaError_t launch = cudaGetLastError();
  printf("launch: %s\n", cudaGetErrorName(launch));
  if (launch != cudaSuccess)
    return 1;
  cudaMemcpy(&architecture, on_device, sizeof architecture, cudaMemcpyDeviceToHost);
  printf("written for: %d\n", architecture);
}
