package dev.jlit.runner.ci.drift;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.toolchain.kernels.KernelReader;
import dev.jlit.runner.toolchain.kernels.Listings;
import dev.jlit.runner.util.IoErrors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Reads the kernels in a command's outputs.
 *
 * @param compilers beside which the vendors' tools may lie
 */
record KernelScan(
    Map<String, String> environment,
    List<Path> compilers,
    ProcessScope scope,
    ReadLimits limits,
    ObservationStore store) {

  ObservedKernels of(String printed, List<Printed.Content> streams, Collection<Path> files) {
    List<Printed.Content> outputs = new ArrayList<>(streams);
    outputs.add(() -> new ByteArrayInputStream(printed.getBytes(UTF_8)));
    files.stream()
        .filter(file -> Files.isRegularFile(file) && !file.startsWith("/dev"))
        .forEach(file -> outputs.add(() -> Files.newInputStream(file)));
    return outputs.stream().map(this::of).reduce(ObservedKernels.NONE, ObservedKernels::plus);
  }

  private ObservedKernels of(Printed.Content output) {
    try (InputStream input = output.open()) {
      String start = new String(input.readNBytes(limits.textBytes()), ISO_8859_1);
      boolean isPtx = limits.readsMachineCode() && KernelReader.mayBePtx(start);
      if (!isPtx && !KernelReader.mayHaveFigures(start)) {
        return ObservedKernels.NONE;
      }
      String digest = digest(output);
      ObservedKernels kernels = store.kernels.get(digest);
      if (kernels == null) {
        kernels = read(output, limits.readsMachineCode());
        // Many tests make PTX where there is no ptxas, and compare it well enough as text.
        kernels = isPtx ? new ObservedKernels(kernels.found(), kernels.whole(), null) : kernels;
        store.kernels.put(digest, kernels);
      }
      return kernels;
    } catch (IOException toldByTheOutputReader) {
      return new ObservedKernels(List.of(), false, null);
    }
  }

  private String digest(Printed.Content output) throws IOException {
    StringBuilder digests = new StringBuilder();
    try (InputStream input = output.open()) {
      long length = 0;
      for (byte[] piece = input.readNBytes(1 << 20);
          piece.length > 0;
          piece = input.readNBytes(1 << 20)) {
        length += piece.length;
        if (length > limits.digestBytes()) {
          throw new ReadLimits.TooLongException();
        }
        digests.append(Listings.digest(piece));
      }
    }
    return digests.toString();
  }

  private ObservedKernels read(Printed.Content output, boolean withCode) {
    Path folder = Path.of("").toAbsolutePath();
    try (KernelReader reader =
            new KernelReader(
                environment, folder, compilers, OptionalInt.empty(), store.listings, scope);
        InputStream input = output.open()) {
      return new ObservedKernels(reader.read(input, kernel -> withCode), true, null);
    } catch (IOException e) {
      limits.stopIfCancelled();
      // Scratch files have other names each time.
      String why = IoErrors.describe(e).replaceAll("[^\\s']*lit-tmp-[^\\s']*", "...");
      ObservedKernels figures = withCode ? read(output, false) : null;
      return figures != null && figures.whole()
          ? new ObservedKernels(figures.found(), true, "machine code: " + why)
          : new ObservedKernels(List.of(), false, "kernels: " + why);
    }
  }
}
