// -save-temps splits each compilation into steps, and names the files between
// them after the source, the target and the architecture.

// RUN: %clang -### %nogpu --offload-arch=sm_80 -save-temps -c %s 2>&1 | FileCheck %s

// Device: preprocess, compile to bitcode, generate PTX, assemble, pack.
// CHECK:      "-triple" "nvptx64-nvidia-cuda" {{.*}}"-E"
// CHECK-SAME: "-o" "[[DEVICE:save-temps-cuda-nvptx64-nvidia-cuda-sm_80]].cui"
// CHECK-NEXT: "-emit-llvm-bc" {{.*}} "-o" "[[DEVICE]].bc" "-x" "cuda-cpp-output" "[[DEVICE]].cui"
// CHECK-NEXT: "-S" {{.*}} "-o" "[[DEVICE]].s" "-x" "ir" "[[DEVICE]].bc"
// CHECK-NEXT: ptxas" {{.*}} "[[DEVICE]].s"
// CHECK-NEXT: fatbinary" {{.*}} "--create" "[[FATBIN:[^"]+]]"

// Host: the fat binary goes into the step that generates code.
// CHECK-NEXT: "-triple" "x86_64-unknown-linux-gnu" {{.*}}"-E"
// CHECK-SAME: "-o" "[[HOST:save-temps-host-x86_64-unknown-linux-gnu]].cui"
// CHECK-NEXT: "-emit-llvm-bc" {{.*}} "-fcuda-include-gpubinary" "[[FATBIN]]"
// CHECK-SAME: "-o" "[[HOST]].bc" "-x" "cuda-cpp-output" "[[HOST]].cui"
// CHECK-NEXT: "-S" {{.*}} "-o" "[[HOST]].s" "-x" "ir" "[[HOST]].bc"
// CHECK-NEXT: "-cc1as" {{.*}} "-o" "save-temps.o" "[[HOST]].s"
