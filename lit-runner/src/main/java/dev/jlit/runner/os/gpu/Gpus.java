package dev.jlit.runner.os.gpu;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.Probes.Probe;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.support.JlitException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The GPUs of one config's tests, looked for when a test first asks. Thread-safe. */
public final class Gpus {
  private final Probes probes;
  private final Map<String, String> environment;
  private final Path folder;
  private final @Nullable Integer commandsPerGpu;
  private @Nullable Inventory inventory;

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

  public synchronized Inventory inventory() {
    if (inventory == null) {
      inventory = search();
    }
    return inventory;
  }

  private Inventory search() {
    Optional<Inventory> nvidia =
        ask(NvidiaDevices.TOOL, Device.Vendor.NVIDIA, NvidiaDevices::listed);
    Optional<Inventory> amd = ask(AmdDevices.TOOL, Device.Vendor.AMD, AmdDevices::listed);
    if (nvidia.isPresent()) {
      return amd.map(nvidia.get()::and).orElseGet(nvidia::get);
    }
    // A ROCm that is merely installed says nothing of the devices that CUDA's variable names.
    return amd.filter(found -> !found.candidates().isEmpty() || !namesCudaDevices())
        .map(Inventory.none(NvidiaDevices.TOOL + " is not on PATH")::and)
        .orElseGet(this::fromVariables);
  }

  /** The answer of a tool, if that is installed. */
  private Optional<Inventory> ask(
      String tool,
      Device.Vendor vendor,
      BiFunction<Function<List<String>, Probe>, Map<String, String>, Inventory> reader) {
    if (Programs.find(tool, Programs.pathVariable(environment), folder).isEmpty()) {
      // A dangling link or a file without its mode is what a broken install leaves behind.
      return Stream.of(Programs.pathVariable(environment).split(File.pathSeparator, -1))
          .map(entry -> folder.resolve(entry).resolve(tool))
          .filter(file -> Files.isSymbolicLink(file) || Files.isRegularFile(file))
          .findFirst()
          .map(file -> failed(vendor, file + " cannot be run"));
    }
    Map<String, String> hidingNone = new HashMap<>(environment);
    hidingNone.keySet().removeAll(Set.of(Visibility.CUDA, Visibility.HIP, Visibility.ROCR));
    try {
      return Optional.of(reader.apply(argv -> probes.start(argv, folder, hidingNone), environment));
    } catch (JlitException e) {
      return Optional.of(failed(vendor, String.valueOf(e.getMessage())));
    }
  }

  private Inventory failed(Device.Vendor vendor, String why) {
    return whyAllAreHidden(vendor)
        .map(Inventory::none)
        .orElse(Inventory.failed(vendor, "cannot tell which GPUs there are: " + why));
  }

  /** Where a variable hides them all, it does not matter which there are. */
  private Optional<String> whyAllAreHidden(Device.Vendor vendor) {
    List<String> variables =
        vendor == Device.Vendor.NVIDIA
            ? List.of(Visibility.CUDA)
            : List.of(Visibility.ROCR, Visibility.forHip(environment));
    for (String variable : variables) {
      String value = environment.get(variable);
      if (value != null && Visibility.namesNone(value)) {
        return Optional.of(Visibility.hidesAll(variable, value));
      }
    }
    return Optional.empty();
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
