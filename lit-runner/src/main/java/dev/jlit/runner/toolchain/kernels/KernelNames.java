package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.toolchain.kernels.VendorTools.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Demangles the names of kernels, and knows which of their parts a build makes up. */
final class KernelNames {
  /** Namespaces that stand for a source file's hash, or for CCCL's version and targets. */
  private static final Pattern BUILD_NAMESPACE =
      Pattern.compile("\\b(?:_INTERNAL_\\w+|(?:CUB|THRUST)_\\d{6}_\\w+|_V_\\d{6}(?:_\\w+)?)::");

  /** What nvcc and clang add to a static kernel's symbol, to keep it apart in a device link. */
  private static final Pattern STATIC_MARK =
      Pattern.compile(
          "^__nv_static_\\d+__\\w+?_(?=_Z)|(?:\\.|__)(?:intern|static)(?:\\.|__)[0-9a-f]+");

  private KernelNames() {}

  static void demangle(List<KernelDraft> kernels, VendorTools tools, Path scratch)
      throws IOException {
    Map<String, String> names = new HashMap<>();
    kernels.forEach(kernel -> names.computeIfAbsent(kernel.symbol, KernelNames::stable));
    List<String> mangled =
        names.keySet().stream().filter(symbol -> stable(symbol).matches("_Z[\\w$.]+")).toList();
    if (!mangled.isEmpty()) {
      Path list =
          Files.write(scratch.resolve("symbols"), mangled.stream().map(names::get).toList());
      List<String> plain = new ArrayList<>();
      tools.run(Tool.DEMANGLER, List.of("@" + list), scratch, plain::add);
      if (plain.size() != mangled.size()) {
        throw new IOException(
            "the demangler gave " + plain.size() + " names for " + mangled.size());
      }
      for (int i = 0; i < mangled.size(); i++) {
        names.put(mangled.get(i), plain.get(i).replaceFirst("^void ", ""));
      }
    }
    kernels.forEach(kernel -> kernel.name = names.getOrDefault(kernel.symbol, kernel.symbol));
  }

  /** A symbol without the hash that a build gave it. */
  static String stable(String symbol) {
    boolean marked = symbol.contains("static") || symbol.contains("intern");
    return marked ? STATIC_MARK.matcher(symbol).replaceAll("") : symbol;
  }

  /** A demangled name as any build and either demangler would spell it. */
  static String plain(String name) {
    return BUILD_NAMESPACE.matcher(name).replaceAll("").replace(" >", ">");
  }
}
