// For an NVIDIA GPU, SYCL code is compiled to bitcode, packed with its target's
// name, and embedded in the host's object. Captures follow the files.

// RUN: %clang -### -fsycl --offload-arch=sm_75 -nogpulib --target=x86_64-linux-gnu -c %s 2>&1 | FileCheck %s

// CHECK:      "-cc1" "-triple" "nvptx64-nvidia-cuda"
// CHECK-SAME: "-fsycl-is-device"
// CHECK-SAME: "-emit-llvm-bc"
// CHECK-SAME: "-target-cpu" "sm_75"
// CHECK-SAME: "-o" "[[BITCODE:[^"]+]]"

// CHECK-NEXT: llvm-offload-binary{{(-[0-9]+)?}}" "-o" "[[PACKAGE:[^"]+]]"
// CHECK-SAME: "--image=file=[[BITCODE]],triple=nvptx64-nvidia-cuda,arch=sm_75,kind=sycl"

// CHECK-NEXT: "-cc1" "-triple" "x86_64-unknown-linux-gnu"
// CHECK-SAME: "-fsycl-is-host"
// CHECK-SAME: "-fembed-offload-object=[[PACKAGE]]"
