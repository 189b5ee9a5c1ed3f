package dev.jlit.runner.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.os.process.ColdLauncher;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.LineEvents;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.shell.common.ShellLine;
import dev.jlit.runner.shell.common.ShellOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A folder to run scripts in, with three small programs on its PATH and none of LLVM's. */
final class Bench {
  final Path folder;
  final Path bin;
  final Path tmp;
  final ProcessScope scope;
  final Map<String, String> environment = new HashMap<>();
  final Map<String, JavaCommand> javaCommands = new HashMap<>();
  final Set<String> externalTools = new HashSet<>();
  final Map<String, String> toolsByPath = new HashMap<>();
  List<String> wrapper = List.of();
  Path crossCheck;
  boolean pipefail = true;
  boolean external;
  boolean keepGoing;

  Bench(Path root, String name) throws IOException {
    Tools.require("bash");
    folder = Files.createDirectories(root.resolve(name)).toRealPath();
    bin = Files.createDirectories(root.resolve("bin"));
    tmp = Files.createDirectories(root.resolve("tmp"));
    environment.put("PATH", bin + ":/usr/bin:/bin");
    environment.put("TMPDIR", tmp.toString());
    scope =
        new ProcessScope(
            new TemporaryFolder(
                Map.of("TMPDIR", Files.createDirectories(root.resolve("own")).toString())),
            new ColdLauncher());
    program("args", "for a; do printf '[%s]' \"$a\"; done");
    program("both", "echo out1; echo err1 >&2; echo out2; exit $1");
    program("dies", "kill -KILL $$");
    Files.writeString(folder.resolve("a.txt"), "one\ntwo\n");
    Files.writeString(folder.resolve("b.txt"), "one\nthree\n");
    Files.writeString(folder.resolve("check"), "CHECK: one\nCHECK-NEXT: two\n");
  }

  Path program(String name, String script) throws IOException {
    Path file = Files.writeString(bin.resolve(name), "#!/bin/sh\n" + script + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  ScriptResult run(String... texts) {
    List<ShellLine> lines = new ArrayList<>();
    for (String text : texts) {
      lines.add(new ShellLine(lines.size() + 1, text, text));
    }
    Path script = folder.resolve("Output/test.script");
    return Shell.run(
        lines,
        new ShellOptions(
            folder,
            environment,
            pipefail,
            external,
            script,
            keepGoing,
            wrapper,
            javaCommands,
            externalTools,
            toolsByPath,
            crossCheck,
            false),
        scope,
        LineEvents.NONE);
  }

  /** All that a passing script printed on stdout. */
  String output(String... texts) {
    ScriptResult result = run(texts);
    assertThat(result.ending()).as(result.log()).isEqualTo(Ending.PASSED);
    return stdout(result);
  }

  static String stdout(ScriptResult result) {
    StringBuilder output = new StringBuilder();
    for (RunLineResult line : result.runLines()) {
      line.commands().stream().map(CommandResult::stdout).forEach(output::append);
    }
    return output.toString();
  }

  static List<RunLineResult.Status> statuses(ScriptResult result) {
    return result.runLines().stream().map(RunLineResult::status).toList();
  }
}
