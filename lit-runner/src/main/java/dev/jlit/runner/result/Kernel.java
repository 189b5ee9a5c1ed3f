package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a compiler made of one GPU kernel, for one architecture. A figure is null where its source
 * does not give it.
 *
 * @param name the symbol, demangled
 * @param architecture such as {@code sm_90a} or {@code gfx90a}; null if a log does not say
 * @param registers for each thread; on AMD the vector ones, with the accumulators
 * @param scalarRegisters AMD only
 * @param stack bytes of stack, local memory or scratch for each thread
 * @param shared bytes of static shared memory or LDS for each block
 * @param codeSize in bytes
 * @param dynamicStack whether it recurses or allocates, so that {@code stack} is a lower bound
 * @param unlinked whether a device link is still to come, so that the figures are lower bounds
 * @param code a digest of the machine code, if that was read
 * @param ptx a digest of the PTX, if that was read
 */
public record Kernel(
    String name,
    String symbol,
    @Nullable String architecture,
    @Nullable Integer registers,
    @Nullable Integer scalarRegisters,
    @Nullable Integer stack,
    @Nullable Spills spills,
    @Nullable Integer shared,
    @Nullable Occupancy occupancy,
    @Nullable Integer codeSize,
    boolean dynamicStack,
    boolean unlinked,
    @Nullable String code,
    @Nullable String ptx) {

  public Kernel {
    required(name, "name");
    required(symbol, "symbol");
  }

  public Kernel withSpills(@Nullable Spills known) {
    return new Kernel(
        name,
        symbol,
        architecture,
        registers,
        scalarRegisters,
        stack,
        known,
        shared,
        occupancy,
        codeSize,
        dynamicStack,
        unlinked,
        code,
        ptx);
  }

  /** NVIDIA counts the bytes that are stored and loaded, and AMD the registers of each kind. */
  public record Spills(
      @Nullable Integer storeBytes,
      @Nullable Integer loadBytes,
      @Nullable Integer vectorRegisters,
      @Nullable Integer scalarRegisters) {}

  /**
   * How many warps fit on a multiprocessor (NVIDIA), or waves on a SIMD (AMD).
   *
   * @param maximum the architecture's limit
   * @param blockSize the threads in a block for which it holds
   */
  public record Occupancy(int waves, int maximum, int blockSize) {
    public double percent() {
      return 100.0 * waves / maximum;
    }
  }

  /** The figures of a kernel, those that tell most about a change first. */
  public enum Figure {
    STACK("stack", 1, Kernel::stack),
    OCCUPANCY("occupancy", -1, k -> k.occupancy == null ? null : k.occupancy.waves),
    SPILL_STORES("spill stores", 1, k -> k.spills == null ? null : k.spills.storeBytes),
    SPILL_LOADS("spill loads", 1, k -> k.spills == null ? null : k.spills.loadBytes),
    VECTOR_SPILLS("VGPR spills", 1, k -> k.spills == null ? null : k.spills.vectorRegisters),
    SCALAR_SPILLS("SGPR spills", 1, k -> k.spills == null ? null : k.spills.scalarRegisters),
    REGISTERS("registers", 0, Kernel::registers),
    SCALAR_REGISTERS("SGPRs", 0, Kernel::scalarRegisters),
    SHARED("shared", 0, Kernel::shared),
    CODE_SIZE("size", 0, Kernel::codeSize);

    private final String label;
    private final int harm;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a pure accessor.
    private final Function<Kernel, @Nullable Integer> accessor;

    Figure(String label, int harm, Function<Kernel, @Nullable Integer> accessor) {
      this.label = label;
      this.harm = harm;
      this.accessor = accessor;
    }

    public String label() {
      return label;
    }

    /** 1 if more of it is worse, -1 if less is, and 0 if neither is by itself. */
    public int harm() {
      return harm;
    }

    public @Nullable Integer of(Kernel kernel) {
      return accessor.apply(kernel);
    }

    /** Whether the kernel may need more of it than {@link #of} says. */
    public boolean isLowerBound(Kernel kernel) {
      return this == STACK
          ? kernel.dynamicStack || kernel.unlinked
          : kernel.unlinked && (this == REGISTERS || this == SCALAR_REGISTERS || this == SHARED);
    }

    /** {@code 96}, {@code 96+} for a lower bound, {@code 4/8} for occupancy, or {@code ?}. */
    public String text(Kernel kernel) {
      Integer value = of(kernel);
      if (value == null) {
        return "?";
      }
      return this == OCCUPANCY && kernel.occupancy != null
          ? value + "/" + kernel.occupancy.maximum
          : value + (isLowerBound(kernel) ? "+" : "");
    }
  }
}
