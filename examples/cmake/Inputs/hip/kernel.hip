#include <hip/hip_runtime.h>

__global__ void twice(float *x) { x[threadIdx.x] *= 2; }
