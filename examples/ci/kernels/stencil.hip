// These keep more values alive than there are registers, so their spills depend on the compiler.

// RUN: %clang -x hip -nogpulib -nogpuinc --offload-arch=gfx90a --cuda-device-only -O2 -S %s -o %t.s
// RUN: FileCheck %s < %t.s

// CHECK-COUNT-6: .amdhsa_kernel
template <typename T, int N> __attribute__((global)) void stencil(T *x, int n) {
  T *column = x + __builtin_amdgcn_workitem_id_x();
  T v[N];
#pragma unroll
  for (int i = 0; i < N; i++) v[i] = column[i * n];
  for (int round = 0; round < n; round++) {
#pragma unroll
    for (int i = 0; i < N; i++) v[i] = v[i] * v[(i + 7) % N] + v[(i + 3) % N];
  }
#pragma unroll
  for (int i = 0; i < N; i++) column[i * n] = v[i];
}

template __attribute__((global)) void stencil<float, 40>(float *, int);
template __attribute__((global)) void stencil<float, 48>(float *, int);
template __attribute__((global)) void stencil<float, 64>(float *, int);
template __attribute__((global)) void stencil<double, 32>(double *, int);
template __attribute__((global)) void stencil<double, 40>(double *, int);
template __attribute__((global)) void stencil<double, 48>(double *, int);
