// A target region runs on the device. GCC's runtime falls back to the host without a word, and
// gives the same sum there, so the region itself has to say where it ran.
//
// A recent ptxas no longer knows GCC's default architecture, so it is not asked to verify the PTX.
// RUN: %gcc -O2 -fopenmp -foffload=nvptx-none -foffload-options=-Wa,--no-verify %s -o %t
// RUN: %{gpu} %t | FileCheck %s -DPLACE=device
//
// RUN: %gcc -O2 -fopenmp -foffload=disable %s -o %t.host
// RUN: %{gpu} %t.host | FileCheck %s -DPLACE=host

// CHECK: sum 499500 on the [[PLACE]]

#include <omp.h>
#include <stdio.h>

int main(void) {
  int sum = 0, on_host = 1;
#pragma omp target map(tofrom : sum, on_host)
  {
    on_host = omp_is_initial_device();
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < 1000; i++)
      sum += i;
  }
  printf("sum %d on the %s\n", sum, on_host ? "host" : "device");
}
