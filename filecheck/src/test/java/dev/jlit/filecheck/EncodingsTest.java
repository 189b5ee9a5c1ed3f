package dev.jlit.filecheck;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class EncodingsTest {
  private static final String MARK = "\uFEFF";

  private static final List<UnaryOperator<String>> DISGUISES =
      List.of(
          text -> MARK + text,
          text -> text.replace("\n", "\r\n"),
          text -> text.replace("\n", "\r"),
          text -> MARK + text.replace("\n", "\r").stripTrailing());

  private static final List<String> CHECKS =
      List.of(
          "CHECK: {{^}}one{{$}}\nCHECK-NEXT: {{^}}two 2{{$}}\n",
          "CHECK-NOT: {{^}}one\n",
          "CHECK-NOT: {{^}}two\n",
          "CHECK: one{{.*}}two\n",
          "CHECK: one\nCHECK-NOT: [[@LINE]]\n",
          "CHECK: two [[#N:]]\nCHECK-NEXT: [[#N+1]]\n");

  private static final String INPUT = "one\ntwo 2\n3\n";

  private static List<Object> verdict(String checks, String input) {
    Result result = FileCheck.compile(checks, Options.defaults()).check(input);
    return List.of(result.status(), result.failures().stream().map(Failure::check).toList());
  }

  private static InputStream utf16(String text, Charset order) {
    return new ByteArrayInputStream((MARK + text).getBytes(order));
  }

  @Test
  void aByteOrderMarkOrOtherLineEndsChangeNoVerdict() {
    for (String checks : CHECKS) {
      for (UnaryOperator<String> disguise : DISGUISES) {
        assertThat(verdict(checks, disguise.apply(INPUT))).isEqualTo(verdict(checks, INPUT));
        assertThat(verdict(disguise.apply(checks), INPUT)).isEqualTo(verdict(checks, INPUT));
      }
    }
  }

  @Test
  void checksThatMentionTheMarkSeeIt() {
    assertThat(verdict("CHECK: " + MARK + "one", MARK + INPUT)).contains(Result.Status.PASSED);
    assertThat(verdict("CHECK-NOT: " + MARK, MARK + INPUT)).contains(Result.Status.FAILED);
  }

  @Test
  void aCarriageReturnAmongNewlinesStaysAByte() {
    assertThat(verdict("CHECK: 10%{{.}}20%", "10%\r20%\n")).contains(Result.Status.PASSED);
  }

  @Test
  void utf16InputIsRefusedRatherThanPassingEveryNegativeCheck() throws IOException {
    FileCheck checks = FileCheck.compile("CHECK-NOT: error", Options.defaults());
    for (Charset order : List.of(UTF_16LE, UTF_16BE)) {
      Result result = checks.check("log", utf16("error\n", order), OutputStream.nullOutputStream());
      assertThat(result.status()).isEqualTo(Result.Status.ERROR);
      assertThat(result.diagnostic()).contains("'log' is UTF-16");
    }
  }

  @Test
  void aUtf16CheckFileIsRefusedEvenWhenNoDirectiveIsNeeded() {
    Options options = Options.builder().implicitCheckNot("warning").build();
    assertThatThrownBy(() -> FileCheck.compile("checks", utf16("CHECK: a\n", UTF_16LE), options))
        .isInstanceOf(InvalidChecksException.class)
        .hasMessageContaining("'checks' is UTF-16");
  }
}
