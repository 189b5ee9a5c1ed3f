// Compiles this file for real, and checks the PTX. Without an SDK to ask, clang
// must be told which PTX version to write.

// REQUIRES: nvptx

// RUN: %clang %nogpu --offload-arch=sm_80 -Xclang -target-feature -Xclang +ptx70 \
// RUN:   --cuda-device-only -O2 -S %s -o - | FileCheck %s --implicit-check-not=host_only

// CHECK: .target sm_80

// A multiply and an add are fused, and the result is what gets stored.
// CHECK-LABEL: .entry axpy(
// CHECK:       fma.rn.f32 [[SUM:%[a-z0-9]+]],
// CHECK-NEXT:  st.global.{{[bf]}}32 [{{.+}}], [[SUM]];
extern "C" __attribute__((global)) void axpy(float a, const float *x, float *y) {
  *y = a * *x + *y;
}

extern "C" void host_only() {}
