package dev.jlit.runner.toolchain.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.toolchain.functions.FunctionText;
import dev.jlit.runner.toolchain.functions.Functions;
import dev.jlit.runner.toolchain.kernels.VendorTools.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The PTX of one file's kernels, which is the file itself or lies in its fat binaries. */
final class Ptx {
  private static final Pattern TARGET = Pattern.compile("\\.target\\s+(sm_\\w+)");
  private static final Pattern ENTRY = Pattern.compile("(?:\\.\\w+\\s+)?\\.entry\\s");

  /** Each function is numbered in its labels, so those change when another is added. */
  private static final Pattern NOISE = Pattern.compile("//.*|(?<=BB|__local_depot)\\d+|\\s+");

  /** Tells a module of PTX from other text. */
  static final class Header {
    private boolean begun;
    private boolean isPtx;
    private boolean hasEntry;
    private @Nullable String target;

    void accept(String line) {
      if (!begun && !line.isBlank() && !line.stripLeading().startsWith("//")) {
        begun = true;
        isPtx = line.stripLeading().startsWith(".version");
      } else if (isPtx && !hasEntry) {
        Matcher stated = TARGET.matcher(line.stripLeading());
        target = stated.lookingAt() ? stated.group(1) : target;
        hasEntry = ENTRY.matcher(line.stripLeading()).lookingAt();
      }
    }

    boolean hasKernels() {
      return hasEntry && target != null;
    }
  }

  private final VendorTools tools;
  private final Path scratch;
  private final List<Path> binaries = new ArrayList<>();
  private final List<Path> texts = new ArrayList<>();

  /** For each symbol, a digest for each compute capability. */
  private final Map<String, TreeMap<Integer, String>> digests = new HashMap<>();

  private final StringBuilder module = new StringBuilder();
  private int capability;

  Ptx(VendorTools tools, Path scratch) {
    this.tools = tools;
    this.scratch = scratch;
  }

  void mayBeIn(Path binary) {
    binaries.add(binary);
  }

  /** The kernels that ptxas makes of a module, for the target that it states. */
  List<KernelDraft> assemble(Path file, Header header, OptionalInt blockSize) throws IOException {
    Path cubin = scratch.resolve("assembled.cubin");
    List<String> arguments =
        List.of("-v", "-arch=" + header.target, "-o", cubin.toString(), file.toString());
    PtxasLog log = new PtxasLog();
    tools.run(Tool.PTXAS, arguments, scratch, log::accept).lines().forEach(log::accept);
    Map<String, KernelDraft> logged = new HashMap<>();
    log.kernels(blockSize).forEach(kernel -> logged.put(kernel.symbol, kernel));
    List<KernelDraft> kernels = Cubins.read(cubin, tools, scratch, blockSize);
    kernels.forEach(kernel -> kernel.spills = logged.getOrDefault(kernel.symbol, kernel).spills);
    texts.add(file);
    return kernels;
  }

  /** The kernels of fat binaries that have only PTX. None of their figures is known. */
  List<KernelDraft> uncompiled(Path fatbins) throws IOException {
    List<String> lines = new ArrayList<>();
    tools.run(
        Tool.CUOBJDUMP,
        List.of("-ptx", fatbins.toString()),
        scratch,
        line -> {
          if (line.contains(".target") || line.contains(".entry")) {
            lines.add(line.strip());
          }
        });
    List<KernelDraft> kernels = new ArrayList<>();
    String architecture = null;
    for (String line : lines) {
      Matcher target = TARGET.matcher(line);
      Matcher entry = ENTRY.matcher(line);
      if (target.lookingAt()) {
        architecture = target.group(1);
      } else if (entry.lookingAt()) {
        String symbol = line.substring(entry.end()).strip().replaceFirst("[\\s(].*", "");
        kernels.add(new KernelDraft(symbol, architecture));
      }
    }
    return kernels;
  }

  /** A kernel was made from the newest PTX that its architecture can run. */
  void addDigests(List<KernelDraft> kernels) throws IOException {
    if (kernels.isEmpty()) {
      return;
    }
    for (Path text : texts) {
      VendorTools.readLines(text, this::accept);
    }
    for (Path binary : binaries) {
      tools.run(Tool.CUOBJDUMP, List.of("-ptx", binary.toString()), scratch, this::accept);
    }
    endModule();
    for (KernelDraft kernel : kernels) {
      Map.Entry<Integer, String> source =
          digests
              .getOrDefault(kernel.symbol, new TreeMap<>())
              .floorEntry(NvidiaOccupancy.capability(kernel.architecture));
      kernel.ptx = source == null ? null : source.getValue();
    }
  }

  private void accept(String line) {
    Matcher target = TARGET.matcher(line);
    if (target.lookingAt()) {
      endModule();
      capability = NvidiaOccupancy.capability(target.group(1));
    }
    module.append(line).append('\n');
  }

  private void endModule() {
    for (FunctionText function : Functions.of(module.toString())) {
      String text =
          String.join("\n", function.heading()) + "\n" + String.join("\n", function.body());
      String code = NOISE.matcher(text.replace(function.name(), "")).replaceAll("");
      digests
          .computeIfAbsent(function.name(), symbol -> new TreeMap<>())
          .put(capability, Listings.digest(code.getBytes(UTF_8)));
    }
    module.setLength(0);
  }
}
