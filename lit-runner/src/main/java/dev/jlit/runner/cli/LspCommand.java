package dev.jlit.runner.cli;

import dev.jlit.runner.lsp.EditorServer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "lsp",
    sortOptions = false,
    description = "Serves an editor, by the Language Server Protocol on standard input and output.",
    footer = "No config is evaluated and no test is run until the editor trusts the workspace.")
final class LspCommand implements Callable<Integer> {
  @Option(
      names = "--site",
      paramLabel = "TESTS=BUILD",
      description = "The site config for the folder TESTS is in the folder BUILD.")
  Map<Path, Path> sites = new LinkedHashMap<>();

  @Option(names = "--stdio", description = "Talk on standard input and output, as it always does.")
  boolean stdio;

  @Option(
      names = "--clientProcessId",
      paramLabel = "PID",
      description = "Exit when this process has.")
  @Nullable Long clientProcessId;

  private final Host host;
  private final SettingOptions flags;

  LspCommand(Host host, SettingOptions flags) {
    this.flags = flags;
    this.host = host;
  }

  @Override
  @SuppressWarnings("try")
  public Integer call() {
    // The protocol has its own stream, which a library's stray line must not reach.
    System.setOut(host.err());
    EditorServer server = new EditorServer(flags.runOptions(host), sites);
    if (clientProcessId != null) {
      server.endWith(clientProcessId);
    }
    try (Signals signals = new Signals(server::hangUp);
        server) {
      return server.serve(System.in, host.out()) ? Main.PASSED : Main.FAILED;
    }
  }
}
