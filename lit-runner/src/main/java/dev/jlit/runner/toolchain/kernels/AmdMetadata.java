package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.result.Kernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the list of kernels that AMDGCN assembly ends with, and {@code llvm-readelf} prints. */
final class AmdMetadata {
  private static final Pattern FIELD = Pattern.compile("(\\s*(?:- )?)\\.(\\w+):\\s*(.*?)\\s*");
  private static final Pattern TARGET =
      Pattern.compile(
          "(?:amdhsa\\.target:|\\.amdgcn_target|Flags:).*?\\b(gfx[\\w-]+)((?::\\w+[+-])*)");
  private static final String REQUIRED_SIZE = "reqd_workgroup_size";

  /** What a kernel asks of the hardware, which its descriptor says and the list does not. */
  record Descriptor(int registers, boolean paired) {}

  /** The fields of one kernel. */
  final class Entry {
    private final Map<String, String> fields = new HashMap<>();
    private int requiredThreads = 1;

    String symbol() {
      return fields
          .getOrDefault("symbol", fields.getOrDefault("name", ""))
          .replaceFirst("\\.kd$", "");
    }

    int waveSize() {
      return "32".equals(fields.get("wavefront_size")) ? 32 : 64;
    }

    KernelDraft toDraft(@Nullable Descriptor descriptor, OptionalInt blockSize) {
      KernelDraft kernel = new KernelDraft(symbol(), architecture);
      kernel.registers = number("vgpr_count");
      kernel.scalarRegisters = number("sgpr_count");
      kernel.stack = number("private_segment_fixed_size");
      kernel.dynamicStack = "true".equals(fields.get("uses_dynamic_stack"));
      kernel.shared = number("group_segment_fixed_size");
      if (number("vgpr_spill_count") != null) {
        kernel.spills =
            new Kernel.Spills(null, null, number("vgpr_spill_count"), number("sgpr_spill_count"));
      }
      Integer bound = number("max_flat_workgroup_size");
      if (descriptor != null && bound != null && kernel.registers != null) {
        boolean required = fields.containsKey(REQUIRED_SIZE);
        int largest = required ? requiredThreads : Math.min(bound, blockSize.orElse(bound));
        int smallest = required || blockSize.isPresent() ? largest : 1;
        int registers = Math.max(descriptor.registers, kernel.registers);
        kernel.occupancy =
            new AmdOccupancy(waveSize(), registers, descriptor.paired, smallest, largest)
                .of(kernel);
      }
      return kernel;
    }

    private @Nullable Integer number(String field) {
      return AmdMetadata.number(fields.getOrDefault(field, ""));
    }
  }

  final List<Entry> entries = new ArrayList<>();
  @Nullable String architecture;

  private boolean inList;

  /** The column of a kernel's own fields; those of its arguments are further right. */
  private int column;

  private String lastField = "";

  void accept(String line) {
    Matcher target = line.contains("gfx") ? TARGET.matcher(line) : null;
    if (target != null && target.find()) {
      architecture = (target.group(1) + target.group(2)).intern();
    }
    String text = line.strip();
    if (text.startsWith("amdhsa.") || text.equals("...") || text.equals(".end_amdgpu_metadata")) {
      inList = text.equals("amdhsa.kernels:");
      column = -1;
    } else if (inList) {
      readField(line, text);
    }
  }

  private void readField(String line, String text) {
    Matcher field = FIELD.matcher(line);
    if (field.matches() && column < 0 && text.startsWith("- ")) {
      column = field.end(1);
    }
    if (field.matches() && field.end(1) == column) {
      if (text.startsWith("- ")) {
        entries.add(new Entry());
      }
      lastField = field.group(2);
      last().fields.put(lastField, field.group(3).replaceAll("^['\"]|['\"]$", ""));
    } else if (lastField.equals(REQUIRED_SIZE) && text.matches("- \\d{1,4}")) {
      last().requiredThreads *= Integer.parseInt(text.substring(2));
    }
  }

  private Entry last() {
    return entries.get(entries.size() - 1);
  }

  /** Null for an expression, which only the assembler can work out. */
  static @Nullable Integer number(String text) {
    return text.matches("\\d{1,9}") ? Integer.valueOf(text) : null;
  }
}
