// A build script loses the -L in front of a library folder. The driver does not
// mind: it hands the folder to the linker as an input file.

// RUN: mkdir -p %t/sycl-libs
// RUN: %clang -### -fsycl --offload-arch=sm_75 -nogpulib %s %t/sycl-libs 2>&1 | FileCheck %s --check-prefix=INPUT
// INPUT:      clang-linker-wrapper
// INPUT-SAME: "{{/[^"]*}}/sycl-libs"

// With -L it is a place to search, and not an input.
// RUN: %clang -### -fsycl --offload-arch=sm_75 -nogpulib %s -L%t/sycl-libs 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SEARCH --implicit-check-not=sycl-libs
// SEARCH:      clang-linker-wrapper
// SEARCH-SAME: "-L{{[^"]*}}/sycl-libs"

// Only a real link fails, and each linker has its own words for it. (These link
// the host's side alone, since the device's needs a SYCL runtime.)
// RUN: %clang -c %s -o %t/main.o
// DEFINE: %{link} = not %clang %t/main.o %t/sycl-libs -o %t/main

// RUN: %{link} -fuse-ld=bfd 2>&1 | FileCheck %s --check-prefix=BFD
// BFD: sycl-libs: file format not recognized

// RUN: %if ld.gold %{ %{link} -fuse-ld=gold 2>&1 | FileCheck %s --check-prefix=GOLD %}
// GOLD: sycl-libs: pread failed: Is a directory

// RUN: %if ld.lld %{ %{link} -fuse-ld=lld 2>&1 | FileCheck %s --check-prefix=LLD %}
// LLD: cannot open {{.*}}sycl-libs: Is a directory

int main() {}
