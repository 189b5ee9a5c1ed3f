// GCC moves an `omp target` region into a function, main._omp_fn.0, and compiles
// it for the host and for the GPU. When the GPU's copy is missing, the build still
// succeeds, and users see "target function wasn't mapped" at run time. Running the
// program here would prove nothing: without a GPU it falls back to the host.

// The amdgcn image is data inside the program; NAME.kd is its descriptor of a kernel.
// RUN: %gcc -fopenmp -foffload=amdgcn-amdhsa %s -o %t
// RUN: strings %t | FileCheck %s --match-full-lines --check-prefix=OFFLOADED
// OFFLOADED: main._omp_fn.0.kd

// The control: without offloading there is only the host's copy.
// RUN: %gcc -fopenmp -foffload=disable %s -o %t.host
// RUN: strings %t.host | FileCheck %s --match-full-lines --check-prefix=HOST --implicit-check-not=_omp_fn.0.kd
// HOST: main._omp_fn.0

int main(void) {
  int answer = 0;
#pragma omp target map(tofrom : answer)
  answer = 42;
  return answer != 42;
}
