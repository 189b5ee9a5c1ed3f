package dev.jlit.runner.lsp;

import static dev.jlit.runner.lsp.ScriptedEditor.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrustTest {
  private Workspace workspace;

  @BeforeEach
  void writeTest(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder.toRealPath()).write("a.test", "RUN: touch %S/ran %own");
  }

  @Test
  void aPythonConfigWaitsForTrust() throws Exception {
    workspace.withPython(
        "open(__file__.replace('lit.cfg.py', 'evaluated'), 'w').close()",
        "config.substitutions.append(('%own', 'expanded'))");
    assertOnlyTrustEvaluates();
  }

  @Test
  void aProbeWaitsForTrust() throws Exception {
    workspace.withToml(
        "[tools.sh]",
        "version_args = ['-c', 'touch evaluated; echo version 1.0']",
        "[substitutions]",
        "'%own' = 'expanded'");
    assertOnlyTrustEvaluates();
  }

  private void assertOnlyTrustEvaluates() throws Exception {
    try (ScriptedEditor editor = new ScriptedEditor(workspace, false)) {
      editor.open("a.test");
      editor.save();
      editor.changedOnDisk("lit.toml");
      assertThat(editor.diagnostics()).isEmpty();
      assertThat(editor.hover("RUN")).contains("%own", "not known");
      assertThatThrownBy(() -> editor.click(0)).hasMessageContaining("trust the workspace");
      Command list = new Command("", EditorCommands.LIST, List.of(editor.uri()));
      assertThatThrownBy(() -> await(editor.execute(list)))
          .hasMessageContaining("trust the workspace");
    }
    assertThat(workspace.path("evaluated")).doesNotExist();
    try (ScriptedEditor editor = new ScriptedEditor(workspace, false)) {
      editor.open("a.test");
      editor.trust();
      editor.awaitHover("RUN", "expanded");
    }
    assertThat(workspace.path("evaluated")).exists();
    assertThat(workspace.path("ran")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.test", "mine/../a.test", "mine/link/a.test", "mine/below.test"})
  void trustEndsAtTheWorkspace(String test) throws Exception {
    workspace.withPython(
        "open(__file__.replace('lit.cfg.py', 'evaluated'), 'w').close()",
        "config.substitutions.append(('%own', 'expanded'))");
    workspace.write("mine/below.test", "RUN: touch %S/../ran %own");
    Files.createSymbolicLink(workspace.path("mine/link"), Path.of(".."));
    InitializeParams hello = new InitializeParams();
    hello.setWorkspaceFolders(List.of(folder("mine")));
    try (ScriptedEditor editor = new ScriptedEditor(workspace, true, Map.of(), hello)) {
      editor.open(test);
      assertThatThrownBy(() -> editor.click(0)).hasMessageContaining("outside the workspace");
      Command list = new Command("", EditorCommands.LIST, List.of(editor.uri()));
      assertThatThrownBy(() -> await(editor.execute(list)))
          .hasMessageContaining("outside the workspace");
      assertThat(workspace.path("evaluated")).doesNotExist();
      assertThat(workspace.path("ran")).doesNotExist();

      editor.addToWorkspace(folder(""));
      editor.awaitHover("RUN", "expanded");
    }
  }

  private WorkspaceFolder folder(String name) {
    return new WorkspaceFolder(workspace.path(name).toUri().toString(), name);
  }

  @Test
  void aFaultyConfigIsNamedAndReadAgainOnceItChanges() throws Exception {
    workspace.withToml("nonsense = 1");
    try (ScriptedEditor editor = new ScriptedEditor(workspace, true)) {
      editor.open("a.test");
      for (int tries = 0; tries < 3000 && editor.diagnostics().isEmpty(); tries++) {
        Thread.sleep(20);
      }
      assertThat(editor.diagnostics().get(0).getMessage()).contains("lit.toml:3", "nonsense");
      workspace.withToml("[substitutions]", "'%own' = 'expanded'");
      editor.changedOnDisk("lit.toml");
      editor.awaitHover("RUN", "expanded");
    }
  }

  @Test
  void aTestFindsTheSiteConfigOfItsBuild() throws Exception {
    Tools.require("python3");
    workspace.write("src/b.test", "RUN: true %own");
    workspace.write(
        "build/lit.site.cfg.py",
        "import lit.formats, os",
        "config.name = 's'",
        "config.suffixes = ['.test']",
        "config.test_format = lit.formats.ShTest()",
        "config.test_exec_root = os.path.dirname(__file__)",
        "config.test_source_root = os.path.dirname(config.test_exec_root) + '/src'",
        "config.substitutions.append(('%own', 'expanded'))");
    Map<Path, Path> sites = Map.of(Path.of("src"), Path.of("build"));
    try (ScriptedEditor editor = new ScriptedEditor(workspace, true, sites)) {
      editor.open("src/b.test");
      editor.awaitHover("RUN", "expanded");
      assertThat(editor.click(0)).isEqualTo("PASS");
      assertThat(editor.lenses().get(0).getTitle()).isEqualTo("Run test: PASS");
    }
  }

  @Test
  void nothingButTheProtocolReachesStandardOutput() throws Exception {
    workspace.withPython(
        "import os, sys", "print('noise')", "os.system('echo noise; cat')", "sys.stdin.read()");
    workspace.write("a.test", "RUN: echo noise", "RUN: sh -c 'cat; echo noise'");
    Workspace.Started started = workspace.start("lsp");
    try (OutputStream in = started.process().getOutputStream()) {
      send(
          in,
          "initialize",
          1,
          Map.of("capabilities", Map.of(), "initializationOptions", Map.of("trusted", true)));
      Object run = Map.of("uris", List.of(workspace.path("a.test").toUri().toString()));
      send(
          in,
          "workspace/executeCommand",
          2,
          Map.of("command", "jlit.run", "arguments", List.of(run)));
      Workspace.await(() -> workspace.read(started.out().toString()).contains("\"id\":2"));
    }
    Workspace.Output output = started.finish();
    assertThat(output.out())
        .contains("\"result\":\"PASS\"")
        .matches("(Content-Length: \\d+\r\n\r\n\\{[^\r\n]*})+");
    assertThat(output.status()).as("after no shutdown").isEqualTo(1);
  }

  private static void send(OutputStream in, String method, int id, Object params)
      throws IOException {
    byte[] body =
        new Gson()
            .toJson(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params))
            .getBytes(UTF_8);
    in.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
    in.write(body);
    in.flush();
  }
}
