// For each architecture, cc1 compiles and lld links a code object. The bundler
// packs them, and the host job embeds the bundle. Captures follow the files.

// RUN: %clang -### %nogpu --offload-arch=gfx906 --offload-arch=gfx90a -c %s 2>&1 | FileCheck %s

// CHECK:      "-cc1" "-triple" "amdgcn-amd-amdhsa"
// CHECK-SAME: "-target-cpu" "gfx906"
// CHECK-SAME: "-o" "[[OBJECT1:[^"]+]]"
// CHECK-NEXT: lld{{(-[0-9]+)?}}" "-flavor" "gnu"
// CHECK-SAME: "-plugin-opt=mcpu=gfx906"
// CHECK-SAME: "-o" "[[CODE1:[^"]+]]" "[[OBJECT1]]"

// CHECK-NEXT: "-cc1" "-triple" "amdgcn-amd-amdhsa"
// CHECK-SAME: "-target-cpu" "gfx90a"
// CHECK-SAME: "-o" "[[OBJECT2:[^"]+]]"
// CHECK-NEXT: lld{{(-[0-9]+)?}}" "-flavor" "gnu"
// CHECK-SAME: "-plugin-opt=mcpu=gfx90a"
// CHECK-SAME: "-o" "[[CODE2:[^"]+]]" "[[OBJECT2]]"

// CHECK-NEXT: clang-offload-bundler
// CHECK-SAME: ,hipv4-amdgcn-amd-amdhsa--gfx906,
// CHECK-SAME: hipv4-amdgcn-amd-amdhsa--gfx90a"
// CHECK-SAME: "-input=[[CODE1]]" "-input=[[CODE2]]" "-output=[[BUNDLE:[^"]+]]"

// CHECK-NEXT: "-cc1" "-triple" "x86_64-unknown-linux-gnu"
// CHECK-SAME: "-fcuda-include-gpubinary" "[[BUNDLE]]"
