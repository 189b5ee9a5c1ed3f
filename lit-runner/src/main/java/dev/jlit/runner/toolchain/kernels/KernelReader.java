package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;

/** Reads the kernels of any file that a GPU compiler writes. Thread-safe. */
public final class KernelReader implements AutoCloseable {
  private static final int HEAD_BYTES = 512;

  private final TemporaryFolder temporary;
  private final VendorTools tools;
  private final Listings listings;
  private final OptionalInt blockSize;

  /**
   * Makes a scratch folder, which lasts until this is closed.
   *
   * @param folder where relative entries of PATH start
   * @param compilers beside which the vendors' tools may lie
   * @param blockSize for occupancy, in place of each kernel's launch bound or best size
   * @param listings gets the machine code that is read
   */
  public KernelReader(
      Map<String, String> environment,
      Path folder,
      List<Path> compilers,
      OptionalInt blockSize,
      Listings listings,
      ProcessScope scope) {
    temporary = new TemporaryFolder(environment);
    tools = new VendorTools(environment, folder, compilers, scope);
    this.listings = listings;
    this.blockSize = blockSize;
  }

  /** Whether an output that starts like this, one character for each byte, is worth reading. */
  public static boolean mayHaveFigures(String start) {
    return DeviceImages.isBinary(start)
        ? DeviceImages.isContainer(start)
        : start.contains("Function properties for ") || start.contains(".amdhsa_kernel ");
  }

  /** The same for PTX, which has figures only once ptxas has run. */
  public static boolean mayBePtx(String start) {
    return !DeviceImages.isBinary(start)
        && start.contains(".target sm_")
        && start.contains(".entry ");
  }

  /**
   * The kernels of a file, if it has any.
   *
   * @param withCode says whose machine code and PTX to read too, which takes far longer
   * @throws IOException also for a damaged file, and for a tool that is missing or fails
   */
  public List<Kernel> read(Path file, Predicate<Kernel> withCode) throws IOException {
    Path scratch = Files.createDirectory(temporary.newPath());
    try {
      Ptx ptx = new Ptx(tools, scratch);
      Path whole = file.toAbsolutePath();
      List<KernelDraft> drafts =
          isBinary(whole) ? readBinary(whole, scratch, ptx) : readText(whole, ptx);
      KernelNames.demangle(drafts, tools, scratch);
      List<KernelDraft> chosen =
          drafts.stream().filter(it -> withCode.test(it.toKernel())).toList();
      readCode(chosen);
      ptx.addDigests(chosen);
      return drafts.stream().map(KernelDraft::toKernel).toList();
    } finally {
      FileTrees.delete(scratch);
    }
  }

  /** The same for what can be read only once, such as a pipe. */
  public List<Kernel> read(InputStream input, Predicate<Kernel> withCode) throws IOException {
    Path copy = temporary.newPath();
    try {
      Files.copy(input, copy);
      return read(copy, withCode);
    } finally {
      Files.deleteIfExists(copy);
    }
  }

  @Override
  public void close() {
    temporary.delete(message -> {});
  }

  private static boolean isBinary(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return DeviceImages.isBinary(Slice.of(channel).text(0, HEAD_BYTES));
    }
  }

  private List<KernelDraft> readBinary(Path file, Path scratch, Ptx ptx) throws IOException {
    DeviceImages images = DeviceImages.of(file, tools, scratch);
    List<KernelDraft> kernels = new ArrayList<>();
    for (Path binary : images.nvidia) {
      kernels.addAll(Cubins.read(binary, tools, scratch, blockSize));
      ptx.mayBeIn(binary);
    }
    kernels.addAll(CodeObjects.read(images.amd, tools, scratch, blockSize));
    if (kernels.stream().anyMatch(kernel -> kernel.unlinked)) {
      // A static library may hold a kernel both before and after its device link.
      Set<String> linked = new HashSet<>();
      kernels.stream()
          .filter(it -> !it.unlinked)
          .forEach(it -> linked.add(it.architecture + it.symbol));
      kernels.removeIf(it -> it.unlinked && linked.contains(it.architecture + it.symbol));
    }
    if (images.onlyPtx != null && !kernels.isEmpty()) {
      // Left out, these would keep any budget.
      Set<String> compiled = new HashSet<>();
      kernels.forEach(it -> compiled.add(it.symbol));
      ptx.uncompiled(images.onlyPtx).stream()
          .filter(it -> !compiled.contains(it.symbol))
          .forEach(kernels::add);
    }
    return kernels;
  }

  private List<KernelDraft> readText(Path file, Ptx ptx) throws IOException {
    PtxasLog log = new PtxasLog();
    AmdAssembly assembly = new AmdAssembly(blockSize);
    Ptx.Header header = new Ptx.Header();
    VendorTools.readLines(
        file,
        line -> {
          log.accept(line);
          assembly.accept(line);
          header.accept(line);
        });
    if (header.hasKernels()) {
      return ptx.assemble(file, header, blockSize);
    }
    List<KernelDraft> kernels = new ArrayList<>(log.kernels(blockSize));
    kernels.addAll(assembly.kernels());
    return kernels;
  }

  private void readCode(List<KernelDraft> kernels) throws IOException {
    Map<Path, List<KernelDraft>> byImage = new LinkedHashMap<>();
    for (KernelDraft kernel : kernels) {
      if (kernel.image != null) {
        byImage.computeIfAbsent(kernel.image, image -> new ArrayList<>()).add(kernel);
      }
    }
    try {
      List.copyOf(byImage.entrySet()).parallelStream().forEach(this::readImage);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void readImage(Map.Entry<Path, List<KernelDraft>> image) {
    try {
      MachineCode.read(image.getKey(), image.getValue(), tools, listings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
