// Follows the device code from cc1 through ptxas and fatbinary into the host job.
// The temporary files have random names: [[NAME:regex]] captures one where it is
// written, and [[NAME]] requires the same text where it is read.

// Clang 22 changed how it describes an image to fatbinary.
// RUN: %clang -### %nogpu --offload-arch=sm_80 --cuda-include-ptx=sm_80 -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,%if clang-22+ %{IMAGE3%} %else %{PROFILE%}

// CHECK:        "-cc1" "-triple" "nvptx64-nvidia-cuda"
// CHECK-SAME:   "-o" "[[PTX:[^"]+]]"

// CHECK-NEXT:   ptxas"
// CHECK-SAME:   "--gpu-name" "sm_80" "--output-file" "[[CUBIN:[^"]+]]" "[[PTX]]"

// CHECK-NEXT:   fatbinary"
// CHECK-SAME:   "--create" "[[FATBIN:[^"]+]]"
// IMAGE3-SAME:  "--image3=kind=elf,sm=80,file=[[CUBIN]]"
// IMAGE3-SAME:  "--image3=kind=ptx,sm=80,file=[[PTX]]"
// PROFILE-SAME: "--image=profile=sm_80,file=[[CUBIN]]"
// PROFILE-SAME: "--image=profile=compute_80,file=[[PTX]]"

// CHECK-NEXT:   "-cc1" "-triple" "x86_64-unknown-linux-gnu"
// CHECK-SAME:   "-fcuda-include-gpubinary" "[[FATBIN]]"
