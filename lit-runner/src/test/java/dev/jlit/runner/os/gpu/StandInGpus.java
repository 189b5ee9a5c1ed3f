package dev.jlit.runner.os.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** A machine whose GPUs are folders. Their UUIDs are new each time, so tests never meet. */
final class StandInGpus {
  private static final String NO_DEVICES = "echo No devices were found; exit 6";

  final Workspace workspace;
  private final Path root;
  private final String stem = "GPU-" + UUID.randomUUID().toString().replace("-", "");

  /** One NVIDIA card for each compute capability. */
  StandInGpus(Path root, String... capabilities) {
    this.root = root;
    workspace = new Workspace(root).variable("PATH", root.resolve("bin") + ":/usr/bin:/bin");
    StringBuilder list = new StringBuilder("touch '" + root + "/probed'\n");
    for (int i = 0; i < capabilities.length; i++) {
      list.append("echo '%d, %s, %s, Card %3$s'\n".formatted(i, uuid(i), capabilities[i]));
    }
    program("nvidia-smi", capabilities.length > 0 ? list.toString() : NO_DEVICES);
    program("rocminfo", "echo ROCk module is NOT loaded, possibly no GPU devices; exit 1");
    program(
        "use",
        "# Runs a command with its devices marked as taken, and fails if one of them is.",
        "cd '" + root + "' || exit",
        "held=$(echo \"${CUDA_VISIBLE_DEVICES:?}\" | sed 's/"
            + stem
            + "//g; s/[0-9]/held&/g; s/,/ /g')",
        "mkdir $held && \"$@\" && rmdir $held");
    program("await", "until [ -e '" + root + "'/\"$1\" ]; do sleep 0.05; done");
  }

  /** A command that prints one GPU as rocminfo does. */
  static String agent(int number, String architecture, String uuid) {
    return "printf 'Agent %d\\n  Name: %s\\n  Uuid: %s\\n  Device Type: GPU\\n'"
        .formatted(number, architecture, uuid);
  }

  /** Runs the suite. */
  List<ResultCode> codes() {
    return workspace.run(workspace.options()).tests().stream().map(TestResult::code).toList();
  }

  String uuid(int index) {
    return stem + index;
  }

  boolean has(String file) {
    return root.resolve(file).toFile().exists();
  }

  void program(String name, String... lines) {
    workspace.write("bin/" + name, "#!/bin/sh", String.join("\n", lines));
    assertThat(workspace.path("bin/" + name).toFile().setExecutable(true)).isTrue();
  }
}
