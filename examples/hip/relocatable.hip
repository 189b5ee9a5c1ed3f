// With -fgpu-rdc, device code stays bitcode in the object file, so that kernels
// can call functions of other files. lld runs only when the program is linked.

// RUN: %clang -### %nogpu --offload-arch=gfx90a -fgpu-rdc -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=COMPILE --implicit-check-not=-fcuda-include-gpubinary

// COMPILE:      "-cc1" "-triple" "amdgcn-amd-amdhsa"
// COMPILE-SAME: "-emit-llvm-bc"
// COMPILE-SAME: "-target-cpu" "gfx90a"
// COMPILE-SAME: "-o" "[[BITCODE:[^"]+]]"
// COMPILE-NEXT: "-cc1" "-triple" "x86_64-unknown-linux-gnu"
// COMPILE-SAME: "-o" "[[HOST:[^"]+]]"
// COMPILE-NEXT: clang-offload-bundler
// COMPILE-SAME: "-output=relocatable.o" "-input=[[BITCODE]]" "-input=[[HOST]]"

// For -###, the object only has to exist.
// RUN: touch %t.o
// RUN: %clang -### %nogpu --offload-arch=gfx90a -fgpu-rdc --hip-link -no-hip-rt %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LINK

// The bundler runs twice; the second time is for the device.
// LINK:      "-unbundle"
// LINK-NEXT: "-output=[[DEVICE:[^"]+]]" "-unbundle"
// LINK-NEXT: lld{{(-[0-9]+)?}}" "-flavor" "gnu"
// LINK-SAME: "-plugin-opt=mcpu=gfx90a"
// LINK-SAME: "-o" "[[CODE:[^"]+]]" "[[DEVICE]]"
// LINK-NEXT: clang-offload-bundler
// LINK-SAME: "-input=[[CODE]]"
