// A build system passes -ccbin, and so do the user's flags. CUDA 9 stopped with a
// fatal error; now nvcc warns, and the last one wins.

// REQUIRES: nvcc-12+
// RUN: %nvcc --dryrun -ccbin overridden-c++ -ccbin %ccbin -c %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=overridden-c++

// CHECK: warning : incompatible redefinition for option 'compiler-bindir'
// CHECK: -c -x c++ {{.*}} -o "ccbin-twice.o"

// The same value twice is no conflict.
// RUN: %nvcc --dryrun -ccbin %ccbin -ccbin %ccbin -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SAME --implicit-check-not=redefinition
// SAME: -c -x c++ {{.*}} -o "ccbin-twice.o"
