package dev.jlit.runner.rewrite.repair;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.rewrite.generate.Generator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckRepairTest {
  private Workspace suite;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    suite = new Workspace(folder).withToml("strict = false", "excludes = ['Inputs']");
    suite.write("Inputs/checks", "");
  }

  /** The new checks, or "refused: " and the reason. */
  private String update(String checks, String input, String options) {
    suite.write("a.test", "RUN: FileCheck %S/Inputs/checks < %S/Inputs/input " + options);
    List<Update> updates = new ArrayList<>();
    try {
      Files.write(suite.path("Inputs/checks"), checks.getBytes(UTF_8));
      Files.write(suite.path("Inputs/input"), input.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try (Session run = Session.open(suite.path(""), suite.options())) {
      new Updater(run, suite.path(""), new Generator())
          .updateAll(
              run.run(run.selected(), TestEvents.NONE), (test, update) -> updates.add(update));
    }
    assertThat(updates).as(checks).hasSize(1);
    if (updates.get(0) instanceof Update.Refused refused) {
      assertThat(suite.read("Inputs/checks")).isEqualTo(checks);
      return "refused: " + refused.reason();
    }
    return suite.read("Inputs/checks");
  }

  private String update(String checks, String input) {
    return update(checks, input, "");
  }

  private void assertRefused(String checks, String input, String reason) {
    assertThat(update(checks, input)).as(checks).startsWith("refused: ").contains(reason);
  }

  @Test
  void capturesRegexesAndBlanksStay() {
    assertThat(update("é CHECK:\t[[R:%r[0-9]+]]  =  add\ti32 {{.*}}, 1  \n", "%r5 = add i64 %x, 2"))
        .isEqualTo("é CHECK:\t[[R:%r[0-9]+]]  =  add\ti64 {{.*}}, 2  \n");
  }

  @Test
  void aByteOrderMarkAndLineEndsStay() {
    assertThat(update("\uFEFF; CHECK: level 1\r\n; CHECK: end", "level 2\nend\n"))
        .isEqualTo("\uFEFF; CHECK: level 2\r\n; CHECK: end");
    assertThat(update("; CHECK: top\r\n; CHECK-NEXT: end", "top\r\nnew\r\nend\r\n"))
        .isEqualTo("; CHECK: top\r\n; CHECK-NEXT: new\r\n; CHECK-NEXT: end");
  }

  @Test
  void aValueIsTakenWhole() {
    assertThat(
            update("CHECK: \"-target-cpu\" \"sm_52\"", "\"-target-cpu\" \"gfx90a:xnack+\" \"-o\""))
        .isEqualTo("CHECK: \"-target-cpu\" \"gfx90a:xnack+\"");
    assertThat(update("CHECK: \"-O2\"", "\"-c\" \"-O3\"")).isEqualTo("CHECK: \"-O3\"");
    assertThat(update("CHECK: .version 8.6", ".version 6.0")).isEqualTo("CHECK: .version 6.0");
    assertThat(update("CHECK: .version 6.0", ".version 8.6")).isEqualTo("CHECK: .version 8.6");
    assertThat(update("CHECK: 6.0 is the version", "8.6 is the version"))
        .isEqualTo("CHECK: 8.6 is the version");
    assertThat(update("CHECK: release 12.4", "release 13.0.88, done"))
        .isEqualTo("CHECK: release 13.0.88");
    assertThat(update("CHECK-COUNT-2: level 1", "level 2\nlevel 2"))
        .isEqualTo("CHECK-COUNT-2: level 2");
  }

  @Test
  void theValueOfAnOptionMayGetShorterIfItsEndIsChecked() {
    String check = "CHECK: \"-targets=x86_64-unknown-linux-gnu,gfx906\"";
    assertThat(update(check, "\"-targets=x86_64-unknown-linux,gfx906\""))
        .isEqualTo(check.replace("-gnu", ""));
    assertRefused(
        "CHECK: -target=x86_64-unknown-linux-gnu", "-target=x86_64-unknown-linux", "lose");
  }

  @Test
  void aValueBesideATemporaryPathMayChange() {
    assertThat(update("CHECK: --image=sm=52,file={{.*}}", "--image=sm=60,file=/tmp/a.o"))
        .isEqualTo("CHECK: --image=sm=60,file={{.*}}");
  }

  @Test
  void outputThatLooksLikeARegexOrAVariableStaysText() {
    assertThat(update("CHECK: tensor values = 1 done", "tensor values = [[1]] done"))
        .isEqualTo("CHECK: tensor values = {{\\[}}[1]] done");
    assertThat(update("CHECK: tensor values = 1 done", "tensor values = {{1}} done"))
        .isEqualTo("CHECK: tensor values = {{\\{}}{1}} done");
    assertThat(update("CHECK{LITERAL}: tensor values = 1 done", "tensor values = [[1]] done"))
        .isEqualTo("CHECK{LITERAL}: tensor values = [[1]] done");
  }

  @Test
  void aWordMayBecomeAnUnlikeOneWhereOnlyOneLineCanBeMeant() {
    assertThat(update("CHECK: op sub", "op add\n")).isEqualTo("CHECK: op add");
    assertThat(update("CHECK: top\nCHECK-NEXT: load r1", "top\nfetch r1\nend\n"))
        .isEqualTo("CHECK: top\nCHECK-NEXT: fetch r1");
    assertRefused("CHECK: sub r1", "mov r3\nadd r1\nret\n", "too unlike");
    assertRefused("CHECK: top\nCHECK-NEXT: sub r1", "top\nadd r1, r2\n", "too unlike");
  }

  @Test
  void whatIsNotClearIsRefused() {
    assertRefused("CHECK-NOT: bad", "bad", "never changed");
    assertRefused("CHECK: add x, 1", "add x, 2\nadd x, 3", "more than one part");
    assertRefused("CHECK: value is {{[0-9]+}} now", "value is x now", "a regex or a variable");
    assertRefused("CHECK: \"-fcuda-is-device\"", "\"-fcuda-is-host\"", "is absent");
    assertRefused("CHECK: output file /tmp/a.o", "output file /tmp/b.o", "temporary path");
    assertRefused("CHECK: alpha beta gamma", "alpha beta\u001b gamma", "printable");
    assertRefused("CHECK: alpha beta gamma", "alpha RUN: beta gamma", "part of the test");
    assertRefused("CHECK: line 2\nCHECK: line 1", "line 1\nline 2\n", "before the previous match");
    assertRefused("CHECK: TODO", "cvta.to.global.u64", "checks:1");
  }

  @Test
  void aCheckNeverOnlyLosesText() {
    assertRefused("CHECK: first second third", "first second", "only lose");
    assertRefused("CHECK: .param .u64 .ptr k_param_0", ".param .u64 k_param_0", "only lose");
    assertRefused("CHECK: .param .u64 .ptr k_param_0", ".param .b64 k_param_0", "only lose");
    assertRefused("CHECK: ld.global.nc.u32 r1", "ld.global.u32 r1", "only lose");
    assertRefused("CHECK: .version 8.6{{.*}}", ".version 6.0", "only lose");
    assertRefused("CHECK: store value [out], 3;", "store value [out], %r1;", "check a number");
    assertRefused("CHECK: return value;", "return value", "only lose");
  }

  @Test
  void aNegativeCheckIsNeverLeftUnableToFire() {
    for (String not : List.of("CHECK-NOT: ld.b32", "B-NOT: ld.b{{32|64}}", "CHECK-NOT: st.b32")) {
      assertRefused("CHECK: ld.b32 r1\n" + not, "ld.u32 r1", "checks:2");
    }
    assertThat(update("CHECK: ld.b32 r1", "ld.u32 r1", "--implicit-check-not=ld.b32"))
        .contains("might never fire");
    assertThat(update("CHECK: ld.b32 r1\nCHECK-NOT: ld.", "ld.u32 r1"))
        .isEqualTo("CHECK: ld.u32 r1\nCHECK-NOT: ld.");
  }

  @Test
  void newTextNeverSwallowsWhatIsForbidden() {
    assertThat(
            update("CHECK: alpha beta gamma", "alpha beta bad gamma", "--implicit-check-not=bad"))
        .contains("forbids the new text");
    assertRefused("CHECK: top\nCHECK-NOT: bad\nCHECK-NEXT: end", "top\nbad\nend", "checks:2");
  }

  @Test
  void insertedLinesGetChecks() {
    assertThat(update("; CHECK: top\n; CHECK-NEXT:   end\n", "top\n\tmov\t[[a]]\n\nend\n"))
        .isEqualTo(
            "; CHECK: top\n; CHECK-NEXT:   mov {{\\[}}[a]]\n; CHECK-EMPTY:\n; CHECK-NEXT:   end\n");
    String strict = "--strict-whitespace --match-full-lines";
    assertThat(update("CHECK:top\nCHECK-NEXT: end\n", "top\n  a  b\n end\n", strict))
        .isEqualTo("CHECK:top\nCHECK-NEXT:  a  b\nCHECK-NEXT: end\n");
    assertRefused("CHECK: top\nCHECK-NEXT: end", "top\nwarning: odd\nend", "error or warning");
    assertRefused("CHECK: top\nCHECK-NEXT: end", "top\nin /tmp/x.o\nend", "temporary path");
    assertRefused("CHECK: top\nf(); // CHECK-NEXT: end", "top\nnew\nend", "no check can be put");
  }

  @Test
  void checksOfRemovedLinesGoOnlyWhereTheirNeighboursMeet() {
    String chain = "CHECK: top\nCHECK-NEXT: push\nCHECK-NEXT: call\nCHECK-NEXT: end\n";
    assertThat(update(chain, "top\ncall\nend\n"))
        .isEqualTo(chain.replace("CHECK-NEXT: push\n", ""));
    assertThat(update(chain, "top\nend\n")).isEqualTo("CHECK: top\nCHECK-NEXT: end\n");
    assertRefused(chain, "top\npush\ncall\nother\n", "checks:4");
    assertRefused(chain, "top\ncall\npush\nend\n", "may have moved");
    assertRefused("CHECK: top\nCHECK: push\nCHECK: end", "top\nend", "checks:2");
    assertRefused(chain.replace("push", "push [[R:r.]]"), "top\ncall\nend", "defines a variable");
  }

  @Test
  void aDamagedChainBecomesTheChainOfTheNewOutput() {
    Random random = new Random(16);
    for (int round = 0; round < 20; round++) {
      StringBuilder before = new StringBuilder("CHECK: top\n");
      StringBuilder input = new StringBuilder("top\n");
      for (int i = 0; i < 60; i++) {
        String line = word(random) + " " + word(random) + ", ";
        int damage = i % 4 == 1 ? random.nextInt(4) : 3;
        before.append(damage == 0 ? "" : "CHECK-NEXT: " + line + "1\n");
        input.append(damage == 1 ? "" : line + (damage == 2 ? "2\n" : "1\n"));
      }
      String after = "CHECK: " + input.toString().strip().replace("\n", "\nCHECK-NEXT: ") + "\n";
      assertThat(update(before.toString(), input.toString())).isEqualTo(after);
    }
  }

  private static String word(Random random) {
    StringBuilder word = new StringBuilder();
    random.ints(6, 'a', 'z').forEach(word::appendCodePoint);
    return word.toString();
  }
}
