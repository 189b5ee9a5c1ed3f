package dev.jlit.runner.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.eclipse.lsp4j.Position;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What LSP 3.17 asks of any server. */
class ProtocolTest {
  private static final String AT =
      "{'textDocument':{'uri':'URI'},'position':{'line':%d,'character':9}";

  @TempDir Path root;
  private Workspace workspace;
  private Workspace.Started server;
  private int requests;

  @BeforeEach
  void startSuite() {
    workspace = new Workspace(root).withToml();
  }

  private void send(String fields, String method, String params) throws IOException {
    byte[] body =
        "{'jsonrpc':'2.0',%s'method':'%s','params':%s}"
            .formatted(fields, method, params)
            .replace('\'', '"')
            .replace("URI", workspace.path("a.test").toUri().toString())
            .getBytes(UTF_8);
    OutputStream in = server.process().getOutputStream();
    in.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
    in.write(body);
    in.flush();
  }

  /** All that the server has sent since the request, up to its answer. */
  private String ask(String method, String params) throws Exception {
    int before = output().length();
    String id = "\"id\":" + ++requests + ",";
    send(id, method, params);
    Workspace.await(() -> output().contains(id) && output().endsWith("}"));
    return output().substring(before).replace('"', '\'');
  }

  private String output() {
    return workspace.read(server.out().toString());
  }

  private void open(String text) throws IOException {
    String file = "{'uri':'URI','languageId':'','version':1,'text':'" + text + "'}";
    send("", "textDocument/didOpen", "{'textDocument':" + file + "}");
  }

  @Test
  void nothingIsServedBeforeInitializeOrAfterShutdown() throws Exception {
    server = workspace.start("lsp", "--stdio");
    open("RUN: true");
    assertThat(ask("textDocument/hover", AT.formatted(0) + "}")).contains("-32002");
    assertThat(ask("initialize", "{'capabilities':{}}")).contains("'hoverProvider':true");
    assertThat(ask("textDocument/hover", AT.formatted(0) + "}")).contains("'result':null");
    assertThat(ask("initialize", "{'capabilities':{}}")).contains("-32600");
    assertThat(ask("shutdown", "null")).contains("'result':null");
    assertThat(ask("textDocument/hover", AT.formatted(0) + "}")).contains("-32600");
    send("", "exit", "null");
    assertThat(server.finish().status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theServerEndsWithItsEditor(boolean byOption) throws Exception {
    Process editor = new ProcessBuilder("cat").start();
    server = workspace.start("lsp", byOption ? "--clientProcessId=" + editor.pid() : "--stdio");
    ask("initialize", "{'capabilities':{},'processId':" + (byOption ? null : editor.pid()) + "}");
    editor.destroy();
    assertThat(server.process().waitFor()).isEqualTo(1);
  }

  @Test
  void anEditorThatDeclaresLittleGetsTheOldestForms() throws Exception {
    server = workspace.start("lsp");
    assertThat(ask("initialize", "{'capabilities':{'workspace':{'applyEdit':true}}}"))
        .contains("'renameProvider':true", "'codeActionProvider':true");
    open("RUN: echo | FileCheck %s\\nCHECK: [[X:a]]\\nCHECK-NXET: b");
    assertThat(ask("textDocument/hover", AT.formatted(0) + "}"))
        .contains("plaintext")
        .doesNotContain("```");
    assertThat(ask("textDocument/rename", AT.formatted(1) + ",'newName':'Y'}"))
        .contains("'changes':{'file:")
        .doesNotContain("documentChanges");

    String line = "{'line':2,'character':0}";
    String where =
        "{'textDocument':{'uri':'URI'},'range':{'start':%s,'end':%s},'context':{'diagnostics':[]"
            .formatted(line, line);
    assertThat(ask("textDocument/codeAction", where + ",'only':['source']}}"))
        .contains("'result':[]");
    String fix = ask("textDocument/codeAction", where + "}}");
    String command = fix.substring(fix.indexOf("'command':'jlit.apply'"), fix.lastIndexOf(']'));
    assertThat(ask("workspace/executeCommand", "{" + command))
        .contains("workspace/applyEdit", "'newText':'CHECK-NEXT");
    assertThat(output()).contains("publishDiagnostics").doesNotContainPattern("],\"version\"");
    server.process().getOutputStream().close();
    server.finish();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void eachOfTheThreeLineEndsEndsALine(String end) throws Exception {
    try (ScriptedEditor editor = new ScriptedEditor(workspace, false)) {
      editor.open("a.test", String.join(end, "RUN: FileCheck %s", "CHECK: a", "CHECK-NXET: b", ""));
      editor.apply(editor.fixesAt(new Position(2, 0)).get(0).getEdit());
      assertThat(editor.text()).endsWith("CHECK: a" + end + "CHECK-NEXT: b" + end);
      assertThat(editor.diagnostics()).isEmpty();
    }
  }
}
