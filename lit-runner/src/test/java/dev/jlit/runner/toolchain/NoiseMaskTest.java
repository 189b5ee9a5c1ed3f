package dev.jlit.runner.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NoiseMaskTest {
  private final NoiseMask noise =
      NoiseMask.USUAL
          .folder("/tmp/src", "<suite>")
          .installOf("/opt/llvm-22/bin/clang")
          .installOf("/usr/bin/ld");

  @ParameterizedTest
  @CsvSource({
    "/tmp/a-sm_70-4a0f29.s, <tmp>/a-sm_70-*.s",
    "/tmp/a-0264a9-4a82ad.mcin, <tmp>/a-*.mcin",
    "-cuid=8ecf032, -cuid=<hash>",
    "/tmp/a-f89f1a/a-gfx906.out, <tmp>/a-*/a-gfx906.out",
    "-fresolution=/tmp/ccuy57jY.res, -fresolution=<tmp>/cc*.res",
    "tmpxft_0000372d_00000000-6_a.ptx, tmpxft_*_a.ptx",
    "-I/tmp/src/tmp/x, -I<suite>/tmp/x",
    "/opt/llvm-22/lib/clang/22/include, <install>/lib/clang/<version>/include",
    "-cuid=1040030446470537, -cuid=<hash>",
    "/tmp/my file-4a0f29.o: undefined, <tmp>/my file-*.o: undefined",
    ".asciz \"f\" # string offset=86, .asciz \"f\" # string offset=<address>",
    "==4711== no leaks, ==*== no leaks",
    "ptxas info    : Compile time = 2.310 ms, ptxas info    : Compile time = <time>",
    "__hip_cuid_62a7f0c1d9e3b845:, __hip_cuid_<hash>:",
    "'#3 0x00007f3a1c2b4d50 main', '#3 <address> main'"
  })
  void whatDiffersBetweenRunsIsMasked(String text, String masked) {
    assertThat(noise.mask(text)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/usr/lib /var/tmp/x /tmpfs /opt/llvm-220",
        "residual 1.000000000000001e-03 checksum df5cb71f7b1353aac39c2b59ae45fa4a",
        "mask 0x7f3a1c2b4d50 in /data/run-202401.csv after 12 ms if a==12==b",
        "-cuid=abcd -target-cpu gfx906 a-gfx90a.o",
        "0x3FF0000000000000 0x7fffffffffff 0d4000000000000000 18446744073709551615"
      })
  void constantsAndOtherFoldersStay(String text) {
    assertThat(noise.mask(text)).isEqualTo(text);
  }

  @Test
  void aSpanSaysWhereTheNoiseIsAndWhatItIs() {
    assertThat(noise.spans("-o /tmp/a-4a0f29.s"))
        .containsExactly(
            new NoiseMask.Span(3, 7, NoiseMask.Kind.FOLDER, "<tmp>"),
            new NoiseMask.Span(10, 16, NoiseMask.Kind.NAME, "*"));
  }

  @Test
  void onlyTheVersionOfASignatureGoes() {
    assertThat(NoiseMask.withoutSignature("producer: \"Debian clang version 22.1.3 (1)\", opt: 1"))
        .isEqualTo("producer: \"<version>\", opt: 1");
  }

  @Test
  void aMaskedTextIsMaskedNoFurther() {
    String once = noise.mask("/tmp/src/tmp/a-4a0f29.s >/tmp/out");
    assertThat(noise.mask(once)).isEqualTo(once).endsWith("><tmp>/out");
  }
}
