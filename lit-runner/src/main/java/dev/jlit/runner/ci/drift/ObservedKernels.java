package dev.jlit.runner.ci.drift;

import static dev.jlit.runner.util.Fields.required;

import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.result.KernelChange;
import dev.jlit.runner.toolchain.kernels.KernelPairs;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The kernels in the outputs of one command. They explain a difference, and make one only if a
 * kernel is worse or gone, since the outputs themselves are compared too.
 *
 * @param whole false if an output could not be read, so that a missing kernel proves nothing
 * @param problem what to tell the user about that, or about machine code that could not be read
 */
record ObservedKernels(List<Kernel> found, boolean whole, @Nullable String problem) {
  static final ObservedKernels NONE = new ObservedKernels(List.of(), true, null);

  ObservedKernels {
    found = List.copyOf(required(found, "found"));
  }

  ObservedKernels plus(ObservedKernels other) {
    return new ObservedKernels(
        KernelPairs.withLogsMerged(Stream.concat(found.stream(), other.found.stream()).toList()),
        whole && other.whole,
        problem == null ? other.problem : problem);
  }

  List<KernelChange> changesTo(ObservedKernels later) {
    return KernelPairs.compare(found, later.found).changes().stream()
        .filter(
            change -> (whole || change.before() != null) && (later.whole || change.after() != null))
        .toList();
  }
}
