package dev.jlit.runner.device;

import dev.jlit.runner.process.Probes;
import dev.jlit.runner.process.Programs;
import dev.jlit.runner.support.JlitException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The GPUs of one config's tests, looked for when a test first asks. Thread-safe. */
public final class Gpus {
  private final Probes probes;
  private final Map<String, String> environment;
  private final Path folder;
  private final @Nullable Integer commandsPerGpu;
  private @Nullable Inventory inventory;
  private @Nullable JlitException fault;

  /**
   * Starts nothing.
   *
   * @param environment the tests'
   * @param commandsPerGpu null if the config does not say
   */
  public Gpus(
      Probes probes,
      Map<String, String> environment,
      Path folder,
      @Nullable Integer commandsPerGpu) {
    this.probes = probes;
    this.environment = environment;
    this.folder = folder;
    this.commandsPerGpu = commandsPerGpu;
  }

  /** How many commands the config lets share a device, or null if it does not say. */
  public @Nullable Integer commandsPerGpu() {
    return commandsPerGpu;
  }

  /** Throws {@link JlitException} if a vendor's tool hangs or its answer settles nothing. */
  public synchronized Inventory inventory() {
    if (fault != null) {
      throw fault;
    }
    try {
      inventory = inventory == null ? search() : inventory;
      return inventory;
    } catch (JlitException e) {
      fault = e;
      throw e;
    }
  }

  private Inventory search() {
    List<Inventory> answers = new ArrayList<>();
    ask(NvidiaDevices.QUERY, NvidiaDevices::listed, answers);
    ask(AmdDevices.QUERY, AmdDevices::listed, answers);
    if (answers.isEmpty()) {
      return fromVariables();
    }
    List<Device> devices = new ArrayList<>();
    StringJoiner whyNone = new StringJoiner("; ");
    for (Inventory answer : answers) {
      devices.addAll(answer.devices());
      whyNone.add(answer.whyNone());
    }
    return new Inventory(devices, whyNone.toString());
  }

  /** Adds the answer of a tool, if that is installed. */
  private void ask(
      List<String> query,
      BiFunction<String, Map<String, String>, Inventory> reader,
      List<Inventory> answers) {
    String tool = query.get(0);
    if (Programs.find(tool, Programs.pathVariable(environment), folder).isEmpty()) {
      return;
    }
    Map<String, String> hidingNone = new HashMap<>(environment);
    hidingNone.keySet().removeAll(Set.of(Visibility.CUDA, Visibility.HIP, Visibility.ROCR));
    Programs.Captured answer = probes.start(query, folder, hidingNone).await();
    String said =
        (answer.stdout() + answer.stderr())
            .strip()
            .lines()
            .findFirst()
            .orElse("")
            .replaceAll("\\e\\[[\\d;]*m", "");
    if (answer.status() == 0) {
      answers.add(reader.apply(answer.stdout(), environment));
    } else if (query.equals(NvidiaDevices.QUERY) || !namesCudaDevices()) {
      // A ROCm that is merely installed says nothing of the devices that CUDA's variable names.
      answers.add(Inventory.none(tool + " exited with " + answer.status() + ": " + said));
    }
  }

  /** Slurm sets every vendor's variable, so with several the driver's file decides. */
  private boolean namesCudaDevices() {
    return environment.containsKey(Visibility.CUDA)
        && !(namesAmdDevices() && new File("/dev/kfd").exists());
  }

  private boolean namesAmdDevices() {
    return environment.containsKey(Visibility.HIP) || environment.containsKey(Visibility.ROCR);
  }

  private Inventory fromVariables() {
    if (namesCudaDevices()) {
      return NvidiaDevices.unlisted(environment.getOrDefault(Visibility.CUDA, ""));
    }
    return namesAmdDevices()
        ? AmdDevices.unlisted(environment)
        : Inventory.none("neither nvidia-smi nor rocminfo is on PATH");
  }
}
