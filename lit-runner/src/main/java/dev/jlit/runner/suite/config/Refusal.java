package dev.jlit.runner.suite.config;

import dev.jlit.runner.os.gpu.Inventory;
import dev.jlit.runner.result.ResultCode;
import org.jspecify.annotations.Nullable;

/**
 * Why a test is not run.
 *
 * @param gpuSearch what the search for GPUs found, if it is a GPU that the test lacks
 */
public record Refusal(ResultCode code, String reason, @Nullable String gpuSearch) {
  public static Refusal unsupported(String reason) {
    return new Refusal(ResultCode.UNSUPPORTED, reason, null);
  }

  /** Nobody can tell whether it is supported, since a tool that was asked has failed. */
  public static Refusal undecided(String reason) {
    return new Refusal(ResultCode.UNRESOLVED, reason, null);
  }

  public static Refusal lackingGpu(String reason, Inventory found) {
    String summary = found.summary();
    return new Refusal(ResultCode.UNSUPPORTED, reason + " (" + summary + ")", summary);
  }

  public static Refusal tooFewGpus(int count, Inventory found) {
    String need = count == 1 ? "a GPU" : count + " GPUs that suit it alike";
    return lackingGpu("Test needs " + need, found);
  }
}
