package dev.jlit.runner.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasuredNoiseTest {
  @ParameterizedTest
  @CsvSource({
    "3 in 0.12s, 3 in 0.17s, 3 in 11.5s, 4 in 0.12s",
    "sum 1.0e-03, sum -1.2e-04, sum 7, sum NaN",
    "at 0x7ffc12 size 8, at 0x7ffd9a size 8, at 0x55aa00 size 8, at 0x7ffc12 size 9",
    "wrote x/tmpa_b.o, wrote x/tmpqrs.o, wrote x/tmp_z_.o, wrote y/tmpqrs.o",
    "took   9 ms, took  10 ms, took 100 ms, took 9 h",
    "on Mon Jan 2 ok, on Tue 3 ok, on Friday ok, on Tue 3 bad"
  })
  void onlyTheWordsThatVariedAreLeftOut(String first, String second, String same, String changed) {
    String template = MeasuredNoise.between(first, second);
    assertThat(MeasuredNoise.matches(template, first)).as(template).isTrue();
    assertThat(MeasuredNoise.matches(template, second)).as(template).isTrue();
    assertThat(MeasuredNoise.matches(template, same)).as(template).isTrue();
    assertThat(MeasuredNoise.matches(template, changed)).as(template).isFalse();
  }

  @Test
  void aThirdRunWidensATemplate() {
    String template = MeasuredNoise.between(MeasuredNoise.between("1 2 3", "7 2 3"), "1 2 9");
    assertThat(template).isEqualTo("<varies:number> 2 <varies:number>");
    assertThat(MeasuredNoise.count(template)).isEqualTo(2);
  }

  @Test
  void eachSideMayHaveMeasuredOtherWords() {
    assertThat(MeasuredNoise.agree("<varies:number> 2 3", "1 2 <varies:number>")).isTrue();
    assertThat(MeasuredNoise.agree("<varies:number> 2 3", "1 5 <varies:number>")).isFalse();
  }

  @Test
  void labelsKeepTheirIdentityUnderNewNumbers() {
    assertThat(new LocalLabels().rename("jne .LBB7_4; jmp .LBB7_2; .LBB7_4:"))
        .isEqualTo(new LocalLabels().rename("jne .LBB0_3; jmp .LBB0_1; .LBB0_3:"))
        .isNotEqualTo(new LocalLabels().rename("jne .LBB0_3; jmp .LBB0_1; .LBB0_1:"));
  }
}
