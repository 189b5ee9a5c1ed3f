package dev.jlit.runner.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import java.util.UUID;

/** A machine whose GPUs are folders. Their UUIDs are new each time, so tests never meet. */
final class StandInGpus {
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
    program("nvidia-smi", list.toString());
    program("rocminfo", "exit 1");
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
