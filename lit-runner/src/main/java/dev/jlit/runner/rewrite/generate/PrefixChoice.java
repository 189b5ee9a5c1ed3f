package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Chooses the prefixes that check one function, so that each FileCheck call sees it once. */
final class PrefixChoice {
  private final Outputs outputs;
  private final String function;
  private final Map<CheckedOutput, List<Expectation>> bodies;
  private final Map<String, List<DirectiveLine>> old;
  private final CheckStyle style;
  private final Map<String, Optional<List<Expectation>>> unchanged = new HashMap<>();
  private final Map<String, Optional<List<Expectation>>> agreed = new HashMap<>();

  /**
   * Takes what is known of the function.
   *
   * @param bodies of the calls that may get checks for it, in order
   * @param old its present blocks by prefix, in order
   */
  PrefixChoice(
      Outputs outputs,
      String function,
      Map<CheckedOutput, List<Expectation>> bodies,
      Map<String, List<DirectiveLine>> old,
      CheckStyle style) {
    this.outputs = outputs;
    this.function = function;
    this.bodies = bodies;
    this.old = old;
    this.style = style;
  }

  /**
   * Blocks that cover at least the {@code required} calls. The old prefixes stay if they can,
   * unless all their blocks change and fewer will do.
   */
  List<CheckBlock> blocks(Collection<CheckedOutput> required)
      throws RefusedUpdateException, InterruptedIOException {
    List<CheckBlock> blocks = new ArrayList<>();
    for (String prefix : prefixes(required)) {
      Optional<List<Expectation>> kept = unchanged(prefix);
      blocks.add(new CheckBlock(prefix, kept.isPresent() ? kept.get() : rewritten(prefix)));
    }
    return blocks;
  }

  private List<String> prefixes(Collection<CheckedOutput> required) throws RefusedUpdateException {
    boolean oldCanStay =
        !old.isEmpty()
            && old.keySet().stream().allMatch(this::holds)
            && required.stream()
                .allMatch(call -> call.prefixes().stream().filter(old::containsKey).count() == 1);
    if (oldCanStay && old.keySet().stream().anyMatch(prefix -> unchanged(prefix).isPresent())) {
      return List.copyOf(old.keySet());
    }
    Comparator<String> narrowFirst = Comparator.comparing(prefix -> outputs.usersOf(prefix).size());

    List<String> chosen = new ArrayList<>();
    boolean widestFirst = style.isOwn() || style.isOf(LlvmScript.MC) || style.isOf(LlvmScript.MIR);
    CheckedOutput left = cover(required, widestFirst ? narrowFirst.reversed() : null, chosen);
    if (left != null && cover(required, narrowFirst, chosen) != null) {
      throw conflict(left);
    } else if (oldCanStay && !style.isOwn() && chosen.size() >= old.size()) {
      return List.copyOf(old.keySet());
    }
    for (String prefix : old.keySet()) {
      if (!chosen.contains(prefix) && outputs.hasUnseenUser(prefix)) {
        throw new RefusedUpdateException(
            "%s would no longer check %s, and a RUN line that did not run here relies on it"
                .formatted(prefix, function));
      }
    }
    return chosen;
  }

  /**
   * Fills {@code chosen}, and returns a call for which no prefix is left; or null. Without an
   * order, prefixes are tried as each call lists them.
   */
  private @Nullable CheckedOutput cover(
      Collection<CheckedOutput> required, @Nullable Comparator<String> order, List<String> chosen) {
    chosen.clear();
    Set<CheckedOutput> covered = new HashSet<>();
    Set<String> spoilt = new HashSet<>();
    for (CheckedOutput call : required) {
      if (covered.contains(call)) {
        continue;
      }
      Optional<String> prefix =
          (order == null ? call.prefixes().stream() : call.prefixes().stream().sorted(order))
              .filter(free -> !spoilt.contains(free))
              .filter(this::holds)
              .findFirst();
      if (prefix.isEmpty()) {
        return call;
      }
      chosen.add(prefix.get());
      for (CheckedOutput user : outputs.usersOf(prefix.get())) {
        covered.add(user);
        spoilt.addAll(user.prefixes());
      }
    }
    return null;
  }

  private boolean holds(String prefix) {
    return unchanged(prefix).isPresent() || agreed(prefix).isPresent();
  }

  /** The prefix's old block, if it holds for all its calls. */
  private Optional<List<Expectation>> unchanged(String prefix) {
    List<DirectiveLine> block = old.get(prefix);
    if (block == null) {
      return Optional.empty();
    }
    return unchanged.computeIfAbsent(
        prefix,
        absent -> {
          OldCheckReuse adoption = new OldCheckReuse(block, !style.isOwn());
          return common(
              prefix, body -> Objects.requireNonNullElse(adoption.whole(body), List.of()));
        });
  }

  private Optional<List<Expectation>> agreed(String prefix) {
    return agreed.computeIfAbsent(
        prefix,
        absent ->
            common(prefix, body -> body)
                .or(
                    () ->
                        style.shows("ret{{[l|q]}}")
                            ? common(prefix, AssemblyChecks::withEitherReturn)
                            : Optional.empty()));
  }

  private Optional<List<Expectation>> common(String prefix, UnaryOperator<List<Expectation>> form) {
    List<Expectation> first = null;
    String signature = "";
    for (CheckedOutput user : outputs.usersOf(prefix)) {
      List<Expectation> body = form.apply(bodies.getOrDefault(user, List.of()));
      if (body.isEmpty() || (first != null && !signature.equals(Expectation.signature(body)))) {
        return Optional.empty();
      } else if (first == null) {
        first = body;
        signature = Expectation.signature(body);
      }
    }
    return Optional.ofNullable(first);
  }

  private List<Expectation> rewritten(String prefix) throws InterruptedIOException {
    List<Expectation> body = agreed(prefix).orElseThrow();
    List<DirectiveLine> model = old.get(prefix);
    model = model == null ? oldOf(outputs.usersOf(prefix).get(0)) : model;
    if (model == null) {
      return body;
    }
    List<Expectation> merged =
        new ArrayList<>(new OldCheckReuse(model, !style.isOwn()).merge(body));
    for (int i = 0; i < body.size(); i++) {
      boolean forBoth = body.get(i).parts().equals(AssemblyChecks.EITHER_RETURN);
      merged.set(i, forBoth ? body.get(i) : merged.get(i));
    }
    return merged;
  }

  private @Nullable List<DirectiveLine> oldOf(CheckedOutput call) {
    return call.prefixes().stream().map(old::get).filter(Objects::nonNull).findFirst().orElse(null);
  }

  private RefusedUpdateException conflict(CheckedOutput call) {
    String own = Expectation.signature(bodies.getOrDefault(call, List.of()));
    CheckedOutput rival =
        call.prefixes().stream()
            .flatMap(prefix -> outputs.usersOf(prefix).stream())
            .filter(
                other -> !own.equals(Expectation.signature(bodies.getOrDefault(other, List.of()))))
            .findFirst()
            .orElse(call);
    return call.conflictWith(rival, function);
  }
}
