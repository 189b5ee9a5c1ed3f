package dev.jlit.runner.toolchain.kernels;

import static dev.jlit.runner.toolchain.kernels.NvidiaOccupancy.roundUp;

import dev.jlit.runner.result.Kernel.Occupancy;
import org.jspecify.annotations.Nullable;

/**
 * Works out how many waves fit on a SIMD, from the published limits. Clang's own estimate has
 * changed between releases, so it could not tell whether a kernel has.
 *
 * @param waveSize 32 or 64
 * @param allocatedRegisters the vector registers that the kernel asks the hardware for
 * @param paired whether a group may spread over two compute units, as RDNA allows
 * @param smallestGroup the fewest threads that it may be launched with
 */
record AmdOccupancy(
    int waveSize, int allocatedRegisters, boolean paired, int smallestGroup, int largestGroup) {

  /** Registers are counted for a wave of 64. */
  private record Limits(int waves, int registers, int granule, int ldsKib, boolean rdna) {}

  /** The unit in which a kernel descriptor counts vector registers. */
  static int descriptorGranule(@Nullable String architecture, int waveSize) {
    Limits limits = limits(architecture);
    return waveSize == 32 || (limits != null && !limits.rdna && limits.granule == 8) ? 8 : 4;
  }

  /** Null for an unknown architecture. */
  @Nullable Occupancy of(KernelDraft kernel) {
    Limits limits = limits(kernel.architecture);
    if (limits == null || kernel.shared == null || kernel.scalarRegisters == null) {
      return null;
    }
    int scale = 64 / waveSize;
    int allocated = roundUp(Math.max(1, allocatedRegisters), limits.granule * scale);
    int waves = Math.min(limits.waves, Math.max(1, limits.registers * scale / allocated));
    if (!limits.rdna) {
      int scalars = kernel.scalarRegisters;
      waves = Math.min(waves, scalars <= 80 ? 10 : scalars <= 88 ? 9 : scalars <= 100 ? 8 : 7);
    }
    // The better end of the range of sizes counts. Small groups may grow while as many fit.
    int size = largestGroup;
    int groups = groups(limits, smallestGroup, kernel.shared);
    if (groups * wavesOf(smallestGroup) > groups(limits, size, kernel.shared) * wavesOf(size)) {
      size = Math.min(size, limits.waves * simds(limits) / groups * waveSize);
    } else {
      groups = groups(limits, size, kernel.shared);
    }
    int perSimd = roundUp(groups * wavesOf(size), simds(limits)) / simds(limits);
    return new Occupancy(
        /* waves= */ Math.max(1, Math.min(waves, perSimd)), /* maximum= */ limits.waves, size);
  }

  /** How many groups of this size have room for their waves, their barrier and their LDS. */
  private int groups(Limits limits, int size, int lds) {
    int units = limits.rdna && paired ? 2 : 1;
    int bySlots = limits.waves * simds(limits) / wavesOf(size);
    int byBarriers = wavesOf(size) == 1 ? bySlots : 16 * units;
    return Math.min(Math.min(bySlots, byBarriers), limits.ldsKib * 1024 * units / Math.max(1, lds));
  }

  private int simds(Limits limits) {
    return limits.rdna && !paired ? 2 : 4;
  }

  private int wavesOf(int size) {
    return roundUp(Math.max(1, size), waveSize) / waveSize;
  }

  private static @Nullable Limits limits(@Nullable String architecture) {
    String processor = String.valueOf(architecture).replaceFirst(":.*", "");
    if (processor.matches("gfx(?:80[1235]|810|90[024689c]|9-generic)")) {
      return new Limits(10, 256, 4, 64, false);
    } else if (processor.matches("gfx(?:90a|94[012]|950|9-4-generic)")) {
      return new Limits(8, 512, 8, processor.equals("gfx950") ? 160 : 64, false);
    } else if (processor.matches("gfx(?:101[0-3]|10-1-generic)")) {
      return new Limits(20, 512, 4, 64, true);
    } else if (processor.matches("gfx(?:110[01]|1151|120[01]|12-generic)")) {
      return new Limits(16, 768, 12, 64, true);
    } else if (processor.matches("gfx(?:103[0-6]|110[23]|115[023]|10-3-generic|11-generic)")) {
      return new Limits(16, 512, 8, 64, true);
    }
    return null;
  }
}
