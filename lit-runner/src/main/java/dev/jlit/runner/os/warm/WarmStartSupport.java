package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.ProcFileSystem;

/** What the system must be like before any tool is held. */
final class WarmStartSupport {
  private static final int ADDR_NO_RANDOMIZE = 0x40000;
  private static final String FULLY_RANDOM = "2";

  private WarmStartSupport() {}

  static void requireSuitable() throws MustStartCold {
    if (ProcFileSystem.isForeign()) {
      // A holder's memory is written through /proc, where its number would name another process.
      throw new MustStartCold("/proc is missing, or belongs to another namespace");
    }
    // Whoever turns this off wants the same addresses each time, which only the kernel can give.
    String personality = ProcFileSystem.read("/proc/self/personality").orElse("0").strip();
    String level = ProcFileSystem.read("/proc/sys/kernel/randomize_va_space").orElse("").strip();
    if ((Long.parseLong(personality, 16) & ADDR_NO_RANDOMIZE) != 0 || !level.equals(FULLY_RANDOM)) {
      throw new MustStartCold("address randomisation is off");
    }
  }
}
