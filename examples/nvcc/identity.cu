// Is this nvcc at all? A vendor's wrapper once reported CUDA 11.8, ran clang, and built
// for gfx906 and gfx926 whatever it was asked for. So this test requires no version.
// `jlit jobs` turns the steps into a table, whose first line names their architectures.

// RUN: %nvcc --dryrun -v -ccbin %ccbin -c %s -gencode arch=compute_75,code=sm_75 2>&1 \
// RUN:   | jlit jobs | FileCheck %s

// CHECK: jobs for compute_75, sm_75{{$}}
// CHECK: cicc device compute_75 {{.*}} [[PTX:tmp[0-9]+\.ptx]]
// CHECK-NEXT: ptxas device sm_75 [[PTX]] -> [[CUBIN:tmp[0-9]+\.cubin]]
// CHECK-NEXT: fatbinary [[CUBIN]] ->
