// -gencode says which PTX to generate (arch) and what to keep of it (code): machine
// code for sm_NN, and the PTX itself, for later GPUs, for compute_NN.
// --dryrun prints the steps without running them.

// REQUIRES: nvcc-12+
// RUN: %nvcc --dryrun -ccbin %ccbin -c %s \
// RUN:   -gencode arch=compute_75,code=sm_75 -gencode 'arch=compute_80,code=[sm_80,compute_80]' 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=--image3

// CHECK:      cicc" {{.*}} -arch compute_75 {{.*}} -o "[[PTX75:[^"]+]]"
// CHECK-NEXT: ptxas -arch=sm_75 {{.*}} "[[PTX75]]" -o "[[CUBIN75:[^"]+]]"
// CHECK:      cicc" {{.*}} -arch compute_80 {{.*}} -o "[[PTX80:[^"]+]]"
// CHECK-NEXT: ptxas -arch=sm_80 {{.*}} "[[PTX80]]" -o "[[CUBIN80:[^"]+]]"

// These three images and no other.
// CHECK-NEXT: fatbinary
// CHECK-SAME: "--image3=kind=elf,sm=75,file=[[CUBIN75]]"
// CHECK-SAME: "--image3=kind=elf,sm=80,file=[[CUBIN80]]"
// CHECK-SAME: "--image3=kind=ptx,sm=80,file=[[PTX80]]"
