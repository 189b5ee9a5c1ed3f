package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.result.Kernel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A {@link Kernel} while its figures are gathered. */
final class KernelDraft {
  final String symbol;
  String name;
  @Nullable String architecture;
  @Nullable Integer registers;
  @Nullable Integer scalarRegisters;
  @Nullable Integer stack;
  Kernel.@Nullable Spills spills;
  @Nullable Integer shared;
  Kernel.@Nullable Occupancy occupancy;
  @Nullable Integer codeSize;
  boolean dynamicStack;
  boolean unlinked;
  @Nullable String code;
  @Nullable String ptx;

  /** The cubin or code object that holds it, while that file exists. */
  @Nullable Path image;

  KernelDraft(String symbol, @Nullable String architecture) {
    this.symbol = symbol;
    this.name = symbol;
    this.architecture = architecture;
  }

  Kernel toKernel() {
    return new Kernel(
        name,
        symbol,
        architecture,
        registers,
        scalarRegisters,
        stack,
        spills,
        shared,
        occupancy,
        codeSize,
        dynamicStack,
        unlinked,
        code,
        ptx);
  }
}
