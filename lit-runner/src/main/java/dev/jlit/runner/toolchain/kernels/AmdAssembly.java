package dev.jlit.runner.toolchain.kernels;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the kernels of AMDGCN assembly. A bundle has that of several targets in one file. */
final class AmdAssembly {
  private static final Pattern FACT =
      Pattern.compile(
          "\\s*(?:\\.amdhsa_|; )(kernel|next_free_vgpr|workgroup_processor_mode|codeLenInByte"
              + "|NumVGPRsForWavesPerEU|Function info)\\b[\\s:=]*(\\S*).*");

  private final OptionalInt blockSize;
  private final List<KernelDraft> kernels = new ArrayList<>();
  private final Map<String, Map<String, String>> facts = new HashMap<>();
  private @Nullable AmdMetadata metadata;
  private Map<String, String> current = new HashMap<>();

  AmdAssembly(OptionalInt blockSize) {
    this.blockSize = blockSize;
  }

  void accept(String line) throws IOException {
    if (line.contains(".amdgcn_target")) {
      finishTarget();
      metadata = new AmdMetadata();
    }
    if (metadata == null) {
      return;
    }
    metadata.accept(line);
    Matcher fact = FACT.matcher(line);
    if (!fact.matches()) {
      return;
    } else if (fact.group(1).equals("kernel")) {
      current = facts.computeIfAbsent(fact.group(2).replace("\"", ""), symbol -> new HashMap<>());
    } else if (fact.group(1).equals("Function info")) {
      current = new HashMap<>();
    } else {
      current.putIfAbsent(fact.group(1), fact.group(2));
    }
  }

  List<KernelDraft> kernels() throws IOException {
    finishTarget();
    return kernels;
  }

  private void finishTarget() throws IOException {
    for (AmdMetadata.Entry entry :
        metadata == null ? List.<AmdMetadata.Entry>of() : metadata.entries) {
      Map<String, String> known = facts.getOrDefault(entry.symbol(), Map.of());
      facts.remove(entry.symbol());
      // The directive is an expression if the kernel calls a function.
      Integer registers = AmdMetadata.number(known.getOrDefault("next_free_vgpr", ""));
      if (registers == null) {
        registers = AmdMetadata.number(known.getOrDefault("NumVGPRsForWavesPerEU", ""));
      }
      boolean paired = !"0".equals(known.get("workgroup_processor_mode"));
      KernelDraft kernel =
          entry.toDraft(
              registers == null ? null : new AmdMetadata.Descriptor(registers, paired), blockSize);
      kernel.codeSize = AmdMetadata.number(known.getOrDefault("codeLenInByte", ""));
      kernels.add(kernel);
    }
    if (!facts.isEmpty()) {
      throw Slice.damaged("it has no metadata for " + facts.keySet().iterator().next());
    }
    metadata = null;
  }
}
