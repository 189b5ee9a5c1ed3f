// Compiles a kernel for real, and checks that the architecture decides the code:
// data-centre GPUs run 64 lanes in step, and graphics ones 32.

// REQUIRES: amdgcn

// DEFINE: %{assembly} = %clang %nogpu --cuda-device-only -O2 -S %S/Inputs/kernel.hip -o -

// RUN: %{assembly} --offload-arch=gfx90a | FileCheck %s --check-prefix=COMPUTE
// COMPUTE: .amdgcn_target "amdgcn-amd-amdhsa--gfx90a"
// COMPUTE: .amdhsa_kernel twice
// COMPUTE: .wavefront_size: 64

// RUN: %{assembly} --offload-arch=gfx1030 | FileCheck %s --check-prefix=GRAPHICS
// GRAPHICS: .amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
// GRAPHICS: .amdhsa_kernel twice
// GRAPHICS: .wavefront_size: 32
