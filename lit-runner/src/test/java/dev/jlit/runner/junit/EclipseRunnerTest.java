package dev.jlit.runner.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Plays Eclipse's side of the conversation with its real test runner, which VS Code uses too. */
class EclipseRunnerTest {
  private static final int PATIENCE_MILLIS = 120_000;

  @TempDir Path root;

  @LitSuite(".")
  private static class Engine {}

  static class Dynamic {
    @TestFactory
    Stream<DynamicNode> tests() {
      return LitTests.of(Path.of("."));
    }
  }

  static class Annotated {
    @LitTest(".")
    void tests() {}
  }

  /**
   * A row of the JUnit view. Its name is {@code METHOD(CLASS)} if Eclipse can open and rerun it.
   */
  private record Row(String number, String name, boolean isLeaf, String label, String uniqueId) {
    static Row parse(String message) {
      String[] fields = message.substring("%TSTTREE".length()).split("(?<!\\\\),", -1);
      return new Row(fields[0], fields[1], fields[2].equals("false"), fields[6], fields[8]);
    }
  }

  private record Conversation(List<String> messages) {
    List<Row> rows() {
      return messages.stream().filter(line -> line.startsWith("%TSTTREE")).map(Row::parse).toList();
    }

    List<Row> leaves() {
      return rows().stream().filter(Row::isLeaf).toList();
    }

    List<Row> failed() {
      return leaves().stream()
          .filter(
              row -> messages.stream().anyMatch(m -> m.startsWith("%FAILED " + row.number + ",")))
          .toList();
    }
  }

  @BeforeEach
  void writeSuite() {
    new Workspace(root)
        .withToml()
        .write("a.test", "RUN: echo add r1 | FileCheck %s", "CHECK: add r2")
        .write("sub/b.test", "RUN: echo");
  }

  @Test
  void itGetsTheTreeTheFailuresAndAClassForEachLeafAndRerunsOne() throws Exception {
    List<Class<?>> styles = List.of(Engine.class, Dynamic.class, Annotated.class);
    List<String> names = new ArrayList<>(List.of("-classNames"));
    styles.forEach(style -> names.add(style.getName()));
    Conversation all = converse(names);
    assertThat(all.rows()).map(Row::label).contains("s", "sub", "sub/b.test:1 RUN: echo");
    assertThat(all.messages())
        .containsSequence("%EXPECTS", "add r2", "%EXPECTE", "%ACTUALS", "add r1");
    for (Class<?> style : styles) {
      String suffix = "(" + style.getName() + ")";
      assertThat(all.leaves()).filteredOn(row -> row.name().endsWith(suffix)).hasSize(2);
      assertThat(all.failed()).filteredOn(row -> row.name().endsWith(suffix)).hasSize(1);
    }
    for (Row leaf : all.failed()) {
      String test = leaf.name().replaceFirst("(.*)[(](.*)[)]", "$2:$1");
      Conversation again = converse(List.of("-test", test, "-uniqueId", leaf.uniqueId()));
      assertThat(again.failed()).map(Row::label).containsExactly(leaf.label());
      assertThat(again.leaves()).hasSize(1);
    }
  }

  private Conversation converse(List<String> selection) throws IOException, InterruptedException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server.setSoTimeout(PATIENCE_MILLIS);
      List<String> argv = Workspace.command();
      argv.set(argv.size() - 1, "org.eclipse.jdt.internal.junit.runner.RemoteTestRunner");
      argv.addAll(List.of("-version", "3", "-host", server.getInetAddress().getHostAddress()));
      argv.addAll(List.of("-port", Integer.toString(server.getLocalPort())));
      argv.addAll(
          List.of("-testLoaderClass", "org.eclipse.jdt.internal.junit5.runner.JUnit5TestLoader"));
      argv.addAll(selection);
      Process runner =
          new ProcessBuilder(argv)
              .directory(root.toFile())
              .redirectErrorStream(true)
              .redirectOutput(root.resolve("runner.log").toFile())
              .start();
      try (Socket socket = server.accept()) {
        socket.setSoTimeout(PATIENCE_MILLIS);
        String said = new String(socket.getInputStream().readAllBytes(), UTF_8);
        assertThat(said).as(new Workspace(root).read("runner.log")).contains("%RUNTIME");
        return new Conversation(said.lines().toList());
      } finally {
        runner.destroyForcibly().waitFor();
      }
    }
  }
}
