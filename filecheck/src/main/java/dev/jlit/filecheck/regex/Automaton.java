package dev.jlit.filecheck.regex;

import org.jspecify.annotations.Nullable;

/**
 * Matches any pattern. Without back-references the time is linear in the input. With them, the
 * automaton treats each as a copy of its regex, and backtracking checks what it finds.
 */
final class Automaton {
  /** How many bytes are simulated before building a DFA is worth while. */
  private static final int NEARBY = 256;

  private final Search search;
  private final Prefilter prefilter;
  private final Budget budget;
  private final Instructions program;
  private final Closure closure;
  private final Simulation simulation;
  private @Nullable Dfa dfa;

  /** The steps are limited only if the pattern has back-references. */
  Automaton(Search search, Prefilter prefilter, long steps) {
    this.search = search;
    this.prefilter = prefilter;
    budget = new Budget(search.regex.has(Traits.REFERS_BACK) ? steps : Long.MAX_VALUE);
    program = RegexCompiler.forAutomaton(search);
    closure = new Closure(program, budget);
    simulation = new Simulation(search, program, closure);
  }

  /** The first match, given that none starts before {@code start}. */
  @Nullable Match find(int start) {
    Match candidate = candidate(start);
    if (candidate == null || !search.regex.has(Traits.REFERS_BACK)) {
      return candidate;
    }
    Backtracker backtracker = new Backtracker(search, budget);
    while (candidate != null) {
      Match match = backtracker.longest(candidate.start(), simulation.lengths());
      if (match != null) {
        return match;
      }
      int next = prefilter.firstStart(candidate.start() + 1);
      candidate = next < 0 ? null : candidate(next);
    }
    return null;
  }

  private @Nullable Match candidate(int start) {
    int horizon = start + Math.min(NEARBY, search.to - start);
    Match match = simulation.find(start, horizon);
    if (match != null || horizon == search.to) {
      return match;
    }
    if (dfa == null) {
      dfa = new Dfa(search, program, closure);
    }
    int near = dfa.approach(start, prefilter);
    return near < 0 ? null : simulation.find(near, search.to);
  }
}
