package dev.jlit.runner.toolchain.functions;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the lines of {@code cuobjdump -sass}, and of {@code llvm-objdump -d} for AMDGCN. */
public final class Disassembly {
  private static final Pattern HEADING =
      Pattern.compile("\\s*Function : (\\S+)|[0-9a-f]{8,16} <(.+)>:");
  private static final Pattern SASS = Pattern.compile("\\s*/\\*([0-9a-f]{4,})\\*/");
  private static final Pattern AMDGCN = Pattern.compile("// ([0-9A-F]{12}):");

  /**
   * One instruction.
   *
   * @param text what is left without the address and the encoding
   */
  public record Instruction(long address, String text) {
    /** Whether it is of the kind that fills the room after a function. */
    public boolean isPadding() {
      return text.matches("NOP ?;|s_nop 0|s_code_end");
    }
  }

  private Disassembly() {}

  /** The symbol of the function that this line begins. */
  public static Optional<String> heading(String line) {
    Matcher heading = HEADING.matcher(line);
    return heading.matches()
        ? Optional.of(heading.group(heading.group(1) != null ? 1 : 2))
        : Optional.empty();
  }

  public static Optional<Instruction> instruction(String line) {
    Matcher sass = SASS.matcher(line);
    if (sass.lookingAt()) {
      int encoding = line.lastIndexOf("/* 0x");
      return at(sass, line.substring(sass.end(), encoding > 0 ? encoding : line.length()));
    }
    Matcher amdgcn = AMDGCN.matcher(line);
    return amdgcn.find() ? at(amdgcn, line.substring(0, amdgcn.start())) : Optional.empty();
  }

  private static Optional<Instruction> at(Matcher address, String text) {
    return Optional.of(new Instruction(Long.parseLong(address.group(1), 16), text.strip()));
  }
}
