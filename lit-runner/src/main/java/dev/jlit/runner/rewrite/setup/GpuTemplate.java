package dev.jlit.runner.rewrite.setup;

/** A first suite for a GPU compiler. None needs a GPU, and only nvcc needs a toolkit. */
public enum GpuTemplate {
  CUDA(
      "saxpy.cu",
      """
      # Gives %clang, and features such as clang-19+. Choose another with -Dclang=clang-19.
      [tools.clang]

      # With these two from the CUDA toolkit, the kernel is held to a budget.
      [tools.ptxas]
      optional = true
      [tools.cuobjdump]
      optional = true

      [substitutions]
      # No CUDA toolkit, and the same host target on every machine.
      "%nogpu" = "-nogpulib -nogpuinc --cuda-feature=+ptx70 --target=x86_64-linux-gnu"
      "%ptx" = "--cuda-device-only -O2 -S -o -"
      """,
      """
      // RUN: %clang %nogpu %ptx --offload-arch=sm_70 %s | FileCheck %s --check-prefixes=CHECK,SM70
      // RUN: %clang %nogpu %ptx --offload-arch=sm_80 %s | FileCheck %s --check-prefixes=CHECK,SM80
      // RUN: %clang %nogpu -### -c --offload-arch=sm_80 %s 2>&1 | FileCheck %s --check-prefix=JOBS
      // RUN: %if ptxas && cuobjdump %{ %clang %nogpu %ptx --offload-arch=sm_80 %s | jlit kernels - --max-stack 0 %}

      #define __global__ __attribute__((global))

      extern "C" __global__ void saxpy(float a, const float *x, float *y) {
        int i = __nvvm_read_ptx_sreg_tid_x();
        y[i] += a * x[i];
      }
      """),
  HIP(
      "saxpy.hip",
      """
      # Gives %clang, and features such as clang-19+. Choose another with -Dclang=clang-19.
      [tools.clang]

      [substitutions]
      # No ROCm, and the same host target on every machine.
      "%nogpu" = "-nogpulib -nogpuinc --target=x86_64-linux-gnu"
      "%amdgcn" = "--cuda-device-only -O2 -S -o -"
      """,
      """
      // RUN: %clang %nogpu %amdgcn --offload-arch=gfx90a %s | FileCheck %s --check-prefixes=CHECK,GFX90A
      // RUN: %clang %nogpu %amdgcn --offload-arch=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,GFX1100
      // RUN: %clang %nogpu -### -c --offload-arch=gfx90a %s 2>&1 | FileCheck %s --check-prefix=JOBS
      // RUN: %clang %nogpu %amdgcn --offload-arch=gfx90a %s | jlit kernels - --max-stack 0 --min-occupancy 8

      #define __global__ __attribute__((global))

      extern "C" __global__ void saxpy(float a, const float *x, float *y) {
        int i = __builtin_amdgcn_workitem_id_x();
        y[i] += a * x[i];
      }
      """),
  NVCC(
      "saxpy.cu",
      """
      # Gives %nvcc, and features such as nvcc-12+. Choose another with -Dnvcc=PATH.
      [tools.nvcc]
      """,
      """
      // RUN: %nvcc -ptx -arch=sm_80 %s -o - | FileCheck %s --check-prefixes=CHECK,SM80
      // RUN: %nvcc -ptx -arch=sm_86 %s -o - | FileCheck %s --check-prefixes=CHECK,SM86
      // RUN: %nvcc --dryrun -c -arch=sm_80 %s 2>&1 | FileCheck %s --check-prefix=JOBS
      // RUN: %nvcc -cubin -Xptxas -v -arch=sm_80 %s -o %t.cubin 2>&1 | jlit kernels - --max-stack 0 --max-registers 32

      extern "C" __global__ void saxpy(float a, const float *x, float *y) {
        int i = threadIdx.x;
        y[i] += a * x[i];
      }
      """);

  private final String testName;
  private final String tools;
  private final String test;

  GpuTemplate(String testName, String tools, String test) {
    this.testName = testName;
    this.tools = tools;
    this.test = test;
  }

  String testName() {
    return testName;
  }

  String config() {
    String suffix = testName.substring(testName.indexOf('.'));
    return "suffixes = [\"" + suffix + "\"]\ntimeout = 120  # seconds for each test\n\n" + tools;
  }

  String test() {
    return "// After a change to the code or the RUN lines, run: jlit generate FILE\n" + test;
  }
}
