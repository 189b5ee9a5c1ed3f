package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.result.Kernel.Occupancy;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Works out how many warps fit on a multiprocessor, from the published limits. */
final class NvidiaOccupancy {
  private static final int WARP = 32;
  private static final int MAX_BLOCK_SIZE = 1024;
  private static final int REGISTERS = 64 * 1024;
  private static final int REGISTER_GRANULE = 256;

  /** From sm_80 on, the driver takes this much shared memory for each block. */
  static final int RESERVED_SHARED = 1024;

  private record Limits(int warps, int blocks, int sharedKib) {}

  private NvidiaOccupancy() {}

  /** 90 for {@code sm_90a}. */
  static int capability(@Nullable String architecture) {
    int number = 0;
    if (architecture != null && architecture.startsWith("sm_")) {
      for (char c : architecture.substring(3).toCharArray()) {
        number = Character.isDigit(c) ? number * 10 + c - '0' : number;
      }
    }
    return number;
  }

  /** Without a block size, it is that of the best one. Null for an unknown architecture. */
  static @Nullable Occupancy of(KernelDraft kernel, OptionalInt blockSize) {
    int capability = capability(kernel.architecture);
    Limits limits = limits(capability);
    if (limits == null || kernel.registers == null || kernel.shared == null || kernel.unlinked) {
      return null;
    }
    // Each scheduler has its own share of the registers.
    int schedulers = capability == 60 ? 2 : 4;
    int perWarp = roundUp(Math.max(1, kernel.registers) * WARP, REGISTER_GRANULE);
    int warps = Math.min(limits.warps, REGISTERS / schedulers / perWarp * schedulers);
    int shared =
        capability >= 80
            ? roundUp(kernel.shared + RESERVED_SHARED, 128)
            : roundUp(kernel.shared, 256);
    int blocks = Math.min(limits.blocks, limits.sharedKib * 1024 / Math.max(1, shared));
    Occupancy best = null;
    int smallest = blockSize.orElse(WARP);
    for (int size = blockSize.orElse(MAX_BLOCK_SIZE); size >= smallest; size -= WARP) {
      int perBlock = roundUp(size, WARP) / WARP;
      boolean launches = roundUp(perBlock, 4) * perWarp <= REGISTERS;
      int resident = launches ? Math.min(blocks, warps / perBlock) * perBlock : 0;
      if (best == null || resident > best.waves()) {
        best = new Occupancy(resident, limits.warps, size);
      }
    }
    return best;
  }

  private static @Nullable Limits limits(int capability) {
    return switch (capability) {
      case 50, 60 -> new Limits(64, 32, 64);
      case 52, 61, 70, 72 -> new Limits(64, 32, 96);
      case 75 -> new Limits(32, 16, 64);
      case 80 -> new Limits(64, 32, 164);
      case 86 -> new Limits(48, 16, 100);
      case 87 -> new Limits(48, 16, 164);
      case 89, 120, 121 -> new Limits(48, 24, 100);
      case 90, 100, 103 -> new Limits(64, 32, 228);
      case 101, 110 -> new Limits(48, 24, 228);
      default -> null;
    };
  }

  static int roundUp(int value, int granule) {
    return (value + granule - 1) / granule * granule;
  }
}
