// The GPU's compiler runs at link time, so an architecture given when compiling
// has to travel there inside the object file.

// RUN: mkdir %t && cd %t
// RUN: %gcc -fopenmp -foffload=amdgcn-amdhsa -foffload-options=-march=gfx906 -c %s -o main.o
// RUN: %gcc -fopenmp -foffload=amdgcn-amdhsa -save-temps main.o -o main
// RUN: FileCheck %s < main.xamdgcn-amdhsa.mkoffload.1.s

// CHECK: .amdgcn_target "amdgcn-unknown-amdhsa--gfx906
// CHECK: .amdhsa_kernel main._omp_fn.0

int main(void) {
#pragma omp target
  ;
}
