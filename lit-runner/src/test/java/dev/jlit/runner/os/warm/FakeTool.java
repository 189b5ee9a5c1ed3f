package dev.jlit.runner.os.warm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A small C program whose library is slow to load, and which reports all that it can see of its
 * start.
 */
record FakeTool(Path folder) {
  static final String LIBRARY = "libLLVM-fake.so";

  /** Builds {@code tool}, its library, a second version of that in {@code new/}, and a plugin. */
  static FakeTool build(Path folder) throws IOException {
    for (String source : List.of("tool.c", "library.c", "plugin.c", "large.c")) {
      try (InputStream text = FakeTool.class.getResourceAsStream(source)) {
        Files.copy(text, folder.resolve(source));
      }
    }
    FakeTool tool = new FakeTool(folder);
    tool.shell(
        """
        mkdir new
        CC -shared -fPIC -pthread -DVERSION='"old"' library.c -o LIBRARY
        CC -shared -fPIC -pthread -DVERSION='"new"' library.c -o new/LIBRARY
        CC -shared -fPIC plugin.c -o plugin.so
        CC -pthread tool.c -L. -l:LIBRARY -ldl -Wl,--enable-new-dtags,-rpath,'$ORIGIN' -o tool
        """
            .replace("CC", compiler())
            .replace("LIBRARY", LIBRARY));
    return tool;
  }

  /** The command that builds a tool with the library's code inside. */
  static String linkStatically() {
    return compiler() + " -pthread -DVERSION='\"own\"' tool.c library.c -ldl -o tool";
  }

  static String compiler() {
    return Tools.require("cc", "clang", "clang-22").toString();
  }

  /** A copy that a test may damage. */
  FakeTool copyTo(Path other) {
    shell("cp -R . '" + other + "'");
    return new FakeTool(other);
  }

  Path program() {
    return folder.resolve("tool");
  }

  String shell(String script) {
    Programs.Captured done =
        Programs.capture(List.of("sh", "-ec", script), folder, System.getenv(), new ProcessScope());
    assertThat(done.status()).as(done.stderr()).isZero();
    return done.stdout();
  }

  /** The holders of this tool that exist now, whichever process started them. */
  List<ProcessHandle> holders() {
    return ProcessHandle.allProcesses().filter(this::isHolder).toList();
  }

  private boolean isHolder(ProcessHandle process) {
    try {
      String words = Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"));
      return words.startsWith(program() + "\0is\0held\0by\0jlit");
    } catch (IOException gone) {
      return false;
    }
  }
}
