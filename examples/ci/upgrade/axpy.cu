// A tool that reads our PTX finds float loads by their type. Clang 22 writes them as plain bits.

// RUN: %ptx %s | FileCheck %s --check-prefix=FUSED
// RUN: %ptx %s | FileCheck %s

// FUSED: fma.rn.f32

// CHECK-LABEL: .entry axpy(
// CHECK:       cvta.to.global.u64
// CHECK:       cvta.to.global.u64
// CHECK-NEXT:  ld.global.f32 %f
extern "C" __attribute__((global)) void axpy(float a, const float *x, float *y) {
  *y = a * *x + *y;
}
