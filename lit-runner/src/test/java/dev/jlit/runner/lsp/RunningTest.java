package dev.jlit.runner.lsp;

import static dev.jlit.runner.lsp.ScriptedEditor.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import dev.jlit.runner.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunningTest {
  private static final String RUN = "// RUN: sh %S/tool.sh %S | FileCheck %s";

  private Workspace workspace;
  private ScriptedEditor editor;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    workspace = new Workspace(folder.toRealPath().resolve("a suite")).withToml();
    workspace.write(
        "tool.sh",
        "echo run >> \"$1/runs\"",
        "echo 'target sm_80 with 4 warps'",
        "echo 'mov r7, 1'");
    editor = new ScriptedEditor(workspace, true);
  }

  @AfterEach
  void stop() throws Exception {
    editor.close();
  }

  private void open(String... lines) {
    workspace.write("a.test", (String.join("\r\n", lines) + "\r\n").getBytes(UTF_8));
    editor.open("a.test");
  }

  @Test
  void aMainClassOfTheSuiteRunsAndItsOutputCanBeAccepted() throws Exception {
    workspace
        .withToml("[tools.javap]\nmain = 'com.sun.tools.javap.Main'")
        .write(
            "a.test",
            "RUN: %javap java.lang.Runnable | FileCheck %s",
            "CHECK: public abstract int run();");
    try (ScriptedEditor editor = new ScriptedEditor(workspace, true)) {
      editor.open("a.test");
      editor.awaitHover("RUN", "java -ea com.sun.tools.javap.Main");
      assertThat(editor.click(0)).isEqualTo("FAIL");
      editor.apply(editor.fixesAt(editor.at("CHECK")).get(0).getEdit());
      assertThat(editor.text()).contains("CHECK: public abstract void run();");
    }
  }

  @Test
  void aMismatchIsRecheckedAndAcceptedWithoutRunningTheToolAgain() throws Exception {
    open(RUN, "// CHECK: target sm_70 with 4 warps", "// CHECK: mov [[REG:r[0-9]]]");
    assertThat(editor.click(0)).isEqualTo("FAIL");
    String runs = workspace.read("runs");
    String saved = workspace.read("a.test");
    Diagnostic mismatch = editor.diagnostics().get(0);
    assertThat(editor.diagnostics()).hasSize(1);
    assertThat(editor.textOf(mismatch.getRange())).isEqualTo("target sm_70 with 4 warps");
    assertThat(mismatch.getMessage()).contains("sm_80", "RUN at line 1");
    assertThat(editor.results)
        .singleElement()
        .matches(result -> result.failed() && result.line() == 1);
    assertThat(editor.lenses().get(0).getTitle()).isEqualTo("Run test: FAIL");

    editor.apply(editor.fixesAt(editor.at("sm_70")).get(0).getEdit());
    assertThat(editor.text()).isEqualTo(saved.replace("sm_70", "sm_80"));
    assertThat(editor.diagnostics()).isEmpty();
    assertThat(editor.hover("mov")).contains("matched input 2: mov r7", "REG = r7");
    assertThat(editor.lenses().get(0).getTitle()).isEqualTo("Run test");

    editor.replace("// RUN", "// CHECK: nowhere\r\n// RUN");
    assertThat(editor.diagnostics().get(0).getMessage()).contains("RUN at line 2");
    assertThat(workspace.read("runs")).isEqualTo(runs);
    assertThat(workspace.read("a.test")).isEqualTo(saved);
  }

  @Test
  void theUpdatersGuardsHold() throws Exception {
    open(RUN, "// CHECK-NOT: sm_80");
    editor.click(0);
    assertThat(whyNotAccepted("sm_80")).contains("a negative check is never changed");
  }

  @Test
  void outputFromBeforeAnEditOfTheCodeIsNotAccepted() throws Exception {
    open(RUN, "int code;", "// CHECK: target sm_70 with 4 warps");
    editor.click(0);
    editor.replace("int code", "long code");
    assertThat(whyNotAccepted("sm_70")).isEqualTo(Recheck.STALE);
    editor.replace("tool.sh", "other.sh");
    assertThat(editor.diagnostics()).isEmpty();
  }

  @Test
  void aToolThatFailsIsBlamedInsteadOfTheChecks() throws Exception {
    open("// CHECK: a", "// RUN: sh -c 'echo b; echo broken >&2; exit 3' | FileCheck %s");
    assertThat(editor.click(0)).isEqualTo("FAIL");
    assertThat(editor.diagnostics())
        .singleElement()
        .matches(found -> found.getMessage().contains("broken"));
  }

  @Test
  void aFailureStaysThoughTheRehearsalPasses() throws Exception {
    workspace.write("tool.sh", "echo run >> \"$1/runs\"", "wc -l < \"$1/runs\"");
    open(RUN, "// CHECK: 2");
    assertThat(editor.click(0)).isEqualTo("FAIL");
    assertThat(editor.diagnostics())
        .singleElement()
        .matches(
            found ->
                found.getMessage().startsWith("FAIL in the last run")
                    && found.getRange().getStart().getLine() == 1);
  }

  @Test
  void aLensOnALineStopsThere() throws Exception {
    open("RUN: true", "RUN: false");
    assertThat(editor.click(1)).isEqualTo("PASS");
    assertThat(editor.lenses())
        .extracting(Command::getTitle)
        .containsExactly("Run test", "Run to this line: PASS", "Run to this line");
    assertThat(editor.click(2)).isEqualTo("FAIL");
  }

  @Test
  void anUnsavedBufferIsNotRun() throws Exception {
    open("RUN: true");
    editor.replace("true", "false");
    assertThatThrownBy(() -> editor.click(0)).hasMessageContaining("save a.test first");
    editor.save();
    assertThat(editor.click(0)).isEqualTo("FAIL");
  }

  @Test
  void cancellingTheRequestKillsTheTest() throws Exception {
    workspace.write(
        "tool.sh", "echo $$ > \"$1/new\"", "mv \"$1/new\" \"$1/pid\"", "exec sleep 600");
    open(RUN, "// CHECK: a");
    CompletableFuture<Object> run = editor.execute(editor.lenses().get(0));
    Workspace.await(() -> Files.exists(workspace.path("pid")));
    assertThat(editor.lenses()).extracting(Command::getTitle).containsExactly("Stop");
    run.cancel(true);
    long pid = Long.parseLong(workspace.read("pid").strip());
    Workspace.await(() -> !Workspace.isRunning(pid));
  }

  @Test
  void eachCellOfAMatrixHasItsOwnMismatch() throws Exception {
    workspace.withToml(
        "[params]",
        "arch = 'a1'",
        "[matrix]",
        "arch = ['a1', 'a2']",
        "[substitutions]",
        "'%arch' = '%{arch}'");
    open("RUN: echo the %arch target | FileCheck %s", "CHECK: the a1 target");
    assertThat(editor.click(0)).isEqualTo("1 FAIL, 1 PASS");
    assertThat(editor.diagnostics())
        .singleElement()
        .matches(found -> found.getMessage().endsWith("[arch=a2]"));
    assertThat(editor.fixesAt(editor.at("a1")).get(0).getEdit()).isNull();
  }

  @Test
  void aFolderIsListedAndRun() throws Exception {
    workspace.write("a.test", "RUN: true").write("b/c.test", "RUN: false");
    String uri = workspace.path("").toUri().toString();
    assertThat(await(editor.execute(new Command("", EditorCommands.LIST, List.of(uri)))))
        .asString()
        .contains("a%20suite/a.test", "b/c.test");
    assertThat(
            await(
                editor.execute(
                    new Command("", EditorCommands.RUN, List.of(Map.of("uris", List.of(uri)))))))
        .isEqualTo("1 FAIL, 1 PASS");
  }

  private String whyNotAccepted(String at) throws Exception {
    CodeAction action = editor.fixesAt(editor.at(at)).get(0);
    assertThat(action.getEdit()).isNull();
    return ((JsonElement) action.getCommand().getArguments().get(0)).getAsString();
  }
}
