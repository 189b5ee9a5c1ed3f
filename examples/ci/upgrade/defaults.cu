// The GPU and the C++ standard that we get when we name none. Clang 19 has newer ones.

// RUN: %device -E -P %s -o - | FileCheck %s --check-prefix=ARCH
// RUN: %device -E -P %s -o - | FileCheck %s --check-prefix=STANDARD
// RUN: %device -E -P %s -o - -std=c++14 | FileCheck %s --check-prefix=STANDARD

// ARCH: arch = 350;
int arch = __CUDA_ARCH__;

// STANDARD: standard = 201402L;
long standard = __cplusplus;
