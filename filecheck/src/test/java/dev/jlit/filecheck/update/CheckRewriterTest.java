package dev.jlit.filecheck.update;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.FileCheck;
import dev.jlit.filecheck.Options;
import org.junit.jupiter.api.Test;

class CheckRewriterTest {
  private static String rewrite(String checks, String input) throws RefusedUpdateException {
    Failure failure = FileCheck.compile(checks, Options.defaults()).check(input).failures().get(0);
    byte[] file =
        CheckRewriter.rewrite(checks.getBytes(UTF_8), failure, text -> text.contains("/tmp/"));
    String rewritten = new String(file, UTF_8);
    FileCheck.assertMatches(rewritten, input);
    return rewritten;
  }

  private static void assertRefused(String checks, String input, String reason) {
    assertThatThrownBy(() -> rewrite(checks, input)).as(checks).hasMessageContaining(reason);
  }

  @Test
  void capturesRegexesAndBlanksStay() throws RefusedUpdateException {
    assertThat(
            rewrite("é CHECK:\t[[R:%r[0-9]+]]  =  add\ti32 {{.*}}, 1  \n", "%r5 = add i64 %x, 2"))
        .isEqualTo("é CHECK:\t[[R:%r[0-9]+]]  =  add\ti64 {{.*}}, 2  \n");
  }

  @Test
  void aByteOrderMarkAndLineEndsStay() throws RefusedUpdateException {
    assertThat(rewrite("\uFEFF; CHECK: level 1\r\n; CHECK: end", "level 2\nend\n"))
        .isEqualTo("\uFEFF; CHECK: level 2\r\n; CHECK: end");
  }

  @Test
  void aValueIsTakenWhole() throws RefusedUpdateException {
    assertThat(
            rewrite("CHECK: \"-target-cpu\" \"sm_52\"", "\"-target-cpu\" \"gfx90a:xnack+\" \"-o\""))
        .isEqualTo("CHECK: \"-target-cpu\" \"gfx90a:xnack+\"");
    assertThat(rewrite("CHECK: \"-O2\"", "\"-c\" \"-O3\"")).isEqualTo("CHECK: \"-O3\"");
  }

  @Test
  void aValueBesideATemporaryPathMayChange() throws RefusedUpdateException {
    assertThat(rewrite("CHECK: --image=sm=52,file={{.*}}", "--image=sm=60,file=/tmp/a.o"))
        .isEqualTo("CHECK: --image=sm=60,file={{.*}}");
  }

  @Test
  void outputThatLooksLikeARegexOrAVariableStaysText() throws RefusedUpdateException {
    assertThat(rewrite("CHECK: tensor values = 1 done", "tensor values = [[1]] done"))
        .isEqualTo("CHECK: tensor values = {{\\[}}[1]] done");
    assertThat(rewrite("CHECK: tensor values = 1 done", "tensor values = {{1}} done"))
        .isEqualTo("CHECK: tensor values = {{\\{}}{1}} done");
    assertThat(rewrite("CHECK{LITERAL}: tensor values = 1 done", "tensor values = [[1]] done"))
        .isEqualTo("CHECK{LITERAL}: tensor values = [[1]] done");
  }

  @Test
  void whatIsNotClearIsRefused() {
    assertRefused("CHECK-NOT: bad", "bad", "never changed");
    assertRefused("CHECK: add x, 1", "add x, 2\nadd x, 3", "more than one part");
    assertRefused("CHECK: value is {{[0-9]+}} now", "value is x now", "a regex or a variable");
    assertRefused("CHECK: first second third", "first second", "only lose");
    assertRefused("CHECK: \"-fcuda-is-device\"", "\"-fcuda-is-host\"", "is absent");
    assertRefused("CHECK: output file /tmp/a.o", "output file /tmp/b.o", "temporary path");
    assertRefused("CHECK: alpha beta gamma", "alpha beta\u001b gamma", "printable");
    assertRefused("CHECK: alpha beta gamma", "alpha RUN: beta gamma", "part of the test");
    assertRefused("CHECK: line 2\nCHECK: line 1", "line 1\nline 2\n", "before the previous match");
    assertRefused("CHECK: top\nCHECK-NEXT: line 1", "top\nline 0\nline 1\n", "must be on line 2");
  }
}
