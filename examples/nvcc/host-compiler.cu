// Compiles for real, and checks that the chosen host compiler wrote the object.
// Each nvcc accepts only some versions of it: 12.9 and 13.0 both refuse clang 22.

// A compiler signs its objects in the .comment section. Ask it for the signature...
// REQUIRES: nvcc-12+
// RUN: %ccbin -x c++ -c /dev/null -o %t.plain.o
// RUN: readelf --string-dump=.comment %t.plain.o > %t.signatures

// ...and look for the same in nvcc's object, after the kernel's fat binary.
// RUN: %nvcc -ccbin %ccbin -arch=sm_80 -c %s -o %t.o
// RUN: readelf --sections --wide --string-dump=.comment %t.o >> %t.signatures
// RUN: FileCheck %s < %t.signatures

// CHECK:      String dump of section '.comment':
// CHECK-NEXT: ] [[SIGNATURE:.+]]
// CHECK:      .nv_fatbin PROGBITS
// CHECK:      String dump of section '.comment':
// CHECK-NEXT: ] [[SIGNATURE]]

__global__ void twice(float *x) { x[threadIdx.x] *= 2; }
