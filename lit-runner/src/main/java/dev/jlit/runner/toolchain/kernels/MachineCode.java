package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.toolchain.functions.Disassembly;
import dev.jlit.runner.toolchain.functions.Disassembly.Instruction;
import dev.jlit.runner.toolchain.kernels.VendorTools.Tool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The machine code of one image, in a form that does not depend on where anything lies. A kernel
 * that reaches outside itself has the image's other functions and its constants as a part of it.
 */
final class MachineCode {
  private static final Pattern SASS_JUMP =
      Pattern.compile(
          "\\b(?:BRA|BSSY|CALL\\.REL|CAL|SSY|PBK|PCNT|PRET|LEPC|WARPSYNC\\.COLL).*[ ,](0x[0-9a-f]+)\\b");
  private static final Pattern AMD_JUMP = Pattern.compile("^s_(?:c?branch|call_b64).* (\\d+)$");
  private static final Pattern AMD_OFFSET =
      Pattern.compile("s_add(?:_co)?_u32 \\w+, \\w+, (?:lit\\()?(0x[0-9a-f]{1,8})\\)?");

  private static final Pattern CALL = Pattern.compile("\\bCALL\\.ABS|\\bJCAL|s_swappc|s_call");
  private static final Pattern DATA_USE = Pattern.compile("c\\[0x[1-9a-f]|s_getpc");
  private static final Pattern DATA_SECTION =
      Pattern.compile("(?:\\.nv\\.constant[1-9]\\d*|\\.nv\\.global\\.init)(?:\\.(.+))?");

  private final Elf elf;
  private final Map<String, Elf.Symbol> symbols = new HashMap<>();
  private final TreeMap<Long, Elf.Symbol> byAddress = new TreeMap<>();
  private final Map<String, List<String>> functions = new TreeMap<>();
  private final List<Instruction> instructions = new ArrayList<>();
  private String function = "";

  private MachineCode(Elf elf) throws IOException {
    this.elf = elf;
    for (Elf.Symbol symbol : elf.symbols()) {
      if (symbol.isFunction() || symbol.isObject()) {
        symbols.put(symbol.name(), symbol);
        byAddress.put(symbol.value(), symbol);
      }
    }
  }

  /** Gives each of the kernels, which lie in this image, its {@link KernelDraft#code}. */
  static void read(Path image, List<KernelDraft> kernels, VendorTools tools, Listings listings)
      throws IOException {
    try (FileChannel channel = FileChannel.open(image)) {
      MachineCode code = new MachineCode(Elf.read(Slice.of(channel)));
      Path scratch = image.resolveSibling("");
      if (code.elf.machine() == Elf.CUDA) {
        tools.require(Tool.NVDISASM);
        tools.run(Tool.CUOBJDUMP, List.of("-sass", image.toString()), scratch, code::accept);
      } else {
        String processor = String.valueOf(kernels.get(0).architecture).replaceFirst(":.*", "");
        List<String> arguments = List.of("-d", "-r", "-z", "--mcpu=" + processor, image.toString());
        tools.run(Tool.OBJDUMP, arguments, scratch, code::accept);
      }
      code.endFunction();
      for (KernelDraft kernel : kernels) {
        kernel.code = listings.add(code.of(kernel.symbol));
      }
    }
  }

  private void accept(String line) {
    Instruction instruction = Disassembly.instruction(line).orElse(null);
    if (instruction != null) {
      instructions.add(instruction);
    } else if (line.contains(":  R_AMDGPU_") && !instructions.isEmpty()) {
      Instruction last = instructions.remove(instructions.size() - 1);
      String relocation = line.substring(line.indexOf("R_AMDGPU_")).replace('\t', ' ');
      instructions.add(new Instruction(last.address(), last.text() + " ; " + relocation));
    } else {
      // Other headings are labels within a function.
      Disassembly.heading(line).filter(symbols::containsKey).ifPresent(this::startFunction);
    }
  }

  private void startFunction(String symbol) {
    endFunction();
    function = symbol;
  }

  private void endFunction() {
    Elf.Symbol symbol = symbols.get(function);
    if (symbol != null && elf.machine() == Elf.AMDGPU && symbol.size() > 0) {
      instructions.removeIf(each -> each.address() >= symbol.value() + symbol.size());
    }
    int end = instructions.size();
    while (end > 0 && instructions.get(end - 1).isPadding()) {
      end--;
    }
    if (end > 0) {
      functions.put(function, withLabels(instructions.subList(0, end)));
    }
    instructions.clear();
  }

  /** With labels for offsets, one more instruction does not change every jump across it. */
  private List<String> withLabels(List<Instruction> code) {
    Set<Long> addresses = new HashSet<>();
    code.forEach(instruction -> addresses.add(instruction.address()));
    boolean amd = elf.machine() == Elf.AMDGPU;
    Map<Long, String> labels = new HashMap<>();
    List<String> texts = new ArrayList<>();
    long counter = -1;
    for (Instruction instruction : code) {
      String text = instruction.text();
      Matcher jump = (amd ? AMD_JUMP : SASS_JUMP).matcher(text);
      if (jump.find()) {
        long operand = Long.decode(jump.group(1));
        long target = amd ? instruction.address() + 4 + 4L * (short) operand : operand;
        if (addresses.contains(target)) {
          labels.putIfAbsent(target, ".L" + labels.size());
          text =
              text.substring(0, jump.start(1)) + labels.get(target) + text.substring(jump.end(1));
        }
      } else if (text.startsWith("s_getpc_b64")) {
        counter = instruction.address() + 4;
      } else if (counter >= 0 && text.startsWith("s_add")) {
        text = withSymbol(text, counter);
        counter = -1;
      }
      texts.add(text);
    }
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < code.size(); i++) {
      if (labels.containsKey(code.get(i).address())) {
        lines.add(labels.get(code.get(i).address()) + ":");
      }
      lines.add("  " + texts.get(i));
    }
    return lines;
  }

  /** AMDGCN finds a function or a constant by its distance from the program counter. */
  private String withSymbol(String addition, long counter) {
    Matcher offset = AMD_OFFSET.matcher(addition);
    if (elf.relocatable() || !offset.matches()) {
      return addition;
    }
    long target = counter + Long.decode(offset.group(1)).intValue();
    Map.Entry<Long, Elf.Symbol> below = byAddress.floorEntry(target);
    if (below == null || target >= below.getKey() + below.getValue().size()) {
      return addition;
    }
    String name = KernelNames.stable(below.getValue().name());
    return addition.replace(offset.group(1), name + "+" + (target - below.getKey()));
  }

  private List<String> of(String kernel) throws IOException {
    List<String> own = functions.get(kernel);
    if (own == null) {
      throw new IOException("the disassembly has no code for " + kernel);
    }
    List<String> lines = new ArrayList<>(own);
    if (uses(lines, CALL)) {
      functions.forEach(
          (name, code) -> {
            if (!isKernel(name)) {
              lines.add(KernelNames.stable(name) + ":");
              lines.addAll(code);
            }
          });
    }
    if (uses(lines, DATA_USE)) {
      addData(kernel, lines);
    }
    return lines;
  }

  private boolean isKernel(String name) {
    Elf.Symbol symbol = symbols.get(name);
    return symbols.containsKey(name + ".kd") || (symbol != null && Cubins.isKernel(symbol));
  }

  /** A literal may lie in a bank of constants, so the same instructions can give another result. */
  private void addData(String kernel, List<String> lines) throws IOException {
    for (Elf.Section section : elf.sections()) {
      Matcher bank = DATA_SECTION.matcher(section.name());
      if (bank.matches() && (bank.group(1) == null || bank.group(1).equals(kernel))) {
        String name = section.name().replace("." + kernel, "");
        lines.add(name + ": " + Listings.digest(elf.contents(section).readAll().array()));
      } else if (section.name().matches("\\.(?:ro)?data(?:\\..*)?") && elf.machine() != Elf.CUDA) {
        lines.add(KernelNames.stable(section.name()) + ": " + withoutDescriptors(section));
      }
    }
  }

  /** Descriptors lie among the constants, and are about other kernels. */
  private String withoutDescriptors(Elf.Section section) throws IOException {
    ByteBuffer bytes = elf.contents(section).readAll();
    ByteBuffer kept = ByteBuffer.allocate(bytes.limit());
    int index = elf.sections().indexOf(section);
    Map<Long, Long> descriptors = new HashMap<>();
    for (Elf.Symbol symbol : symbols.values()) {
      if (symbol.section() == index && symbol.name().endsWith(".kd") && symbol.size() > 0) {
        descriptors.put(symbol.value() - section.address(), symbol.size());
      }
    }
    for (long at = 0; at < bytes.limit(); at += descriptors.getOrDefault(at, 1L)) {
      if (!descriptors.containsKey(at)) {
        kept.put(bytes.get((int) at));
      }
    }
    return Listings.digest(Arrays.copyOf(kept.array(), kept.position()));
  }

  private static boolean uses(List<String> lines, Pattern what) {
    return lines.stream().anyMatch(line -> what.matcher(line).find());
  }
}
