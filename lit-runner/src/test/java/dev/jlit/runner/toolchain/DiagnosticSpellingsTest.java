package dev.jlit.runner.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticSpellingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ERROR   | k.cu(3): error #20013-D: calling a constexpr __host__ function
          ERROR   | k.cu(1): catastrophic error: cannot open source file "a.h"
          WARNING | k.cu(3): warning #177-D: variable "u" was declared but never referenced
          ERROR   | ptxas p.ptx, line 3; error   : Unknown symbol '%r1'
          WARNING | ptxas warning : Value of threads per SM for entry k is out of range
          ERROR   | nvcc fatal   : Unsupported gpu architecture 'sm_1'
          ERROR   | ld.lld: error: undefined symbol: f
          ERROR   | a.c:(.text+0x5): undefined reference to `f'
          ERROR   | b.c:(.text+0x0): multiple definition of `main'; b.o:b.c:(.text+0x0): first defined here
          ERROR   | /usr/bin/ld: cannot find -lnope: No such file or directory
          ERROR   | a.cc:2:1: sorry, unimplemented: non-trivial designated initializers not supported
          ERROR   | a.obj : error LNK2019: unresolved external symbol f
          ERROR   | s.c:1:44: runtime error: signed integer overflow
          ERROR   | ==11258==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x602000000014
          ERROR   | SUMMARY: ThreadSanitizer: data race a.c:4 in main
          ERROR   | ========= Invalid __global__ write of size 4 bytes
          ERROR   | Memory access fault by GPU node-1 (Agent handle: 0x1) on address 0x2.
          ERROR   | terminate called after throwing an instance of 'std::bad_alloc'
          ERROR   | CMake Error at CMakeLists.txt:3 (project):
          WARNING | CMake Warning (dev) in CMakeLists.txt:
          WARNING | a.c:1:1: warning: this will be an error: soon
          REMARK  | a.c:1:1: remark: VGPRs: 8 [-Rpass-analysis=kernel-resource-usage]
                  | ptxas info    : Used 8 registers
                  | 1 error detected in the compilation of "k.cu".
                  | call void @error(i32 1)
                  | the old: cannot be restored
          """)
  void eachToolsSpellingHasItsSeverity(Diagnostic.@Nullable Severity severity, String line) {
    assertThat(Diagnostic.in(line).map(Diagnostic::severity).orElse(null)).isEqualTo(severity);
  }

  @Test
  void anOutputsErrorsHoldTheirOwnLinesAndNoQuotedSource() {
    List<String> cmake =
        List.of("CMake Error at CMakeLists.txt:3 (project):", "  No CUDA compiler.");
    assertThat(Diagnostics.errors(List.of(cmake.get(0), cmake.get(1), "-- Configuring incomplete")))
        .isEqualTo(cmake);
    assertThat(
            Diagnostics.errors(List.of("a.c:7:1: warning: unused", "    7 | puts(\"error: x\");")))
        .isEmpty();
  }
}
