package dev.jlit.filecheck.regex;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds a match and its captures in one pass, by running all the threads of the automaton in step
 * (a Pike machine).
 *
 * <p>LLVM prefers the leftmost start, then the furthest end, then the furthest end of each
 * outermost repeat or alternation in turn. Threads that started together and crossed each boundary
 * together form a cohort, and cohorts are kept best first: those that cross a boundary now rank
 * just after those of their cohort that stay behind, and so before all that crossed earlier.
 *
 * <p>One oddity is kept. LLVM forgets where its threads began whenever all of them stand where a
 * new thread would. That happens just after the last branch of a leading alternation that can also
 * be empty: {@code (a*|b)x} finds only the "x" of "bx".
 */
final class Simulation {
  /** Where a cohort started, and the marks it has passed, latest first. */
  private record Trail(int start, int offset, @Nullable Trail earlier) {}

  private final Search search;
  private final Instructions program;
  private final Closure closure;
  private final BitSet leadingJoins = new BitSet();
  private final BitSet lengths = new BitSet();

  /** For the last surviving thread of each cohort, its trail; null for every other thread. */
  private @Nullable Trail[] trails;

  private @Nullable Trail[] formerTrails;
  private @Nullable Trail best;
  private int bestEnd;

  Simulation(Search search, Instructions program, Closure closure) {
    // Each instruction can hold a thread with a trail of its own.
    if ((long) program.size() * search.regex.captures > Limits.CAPTURES_TIMES_SIZE) {
      throw Limits.tooManyCaptures();
    }
    this.search = search;
    this.program = program;
    this.closure = closure;
    trails = new Trail[program.size()];
    formerTrails = new Trail[program.size()];
    // No anchor holds between two blanks.
    closure.begin((byte) ' ', (byte) ' ');
    closure.followAll(0);
    for (int pc = 0; pc < program.size(); pc++) {
      if (program.op(pc) == Instructions.JOIN && closure.reached(pc)) {
        leadingJoins.set(pc);
      }
    }
  }

  /** The leftmost match from {@code from} on, or null if none has turned up by the horizon. */
  @Nullable Match find(int from, int horizon) {
    best = null;
    int alive = 0;
    for (int at = from; at <= search.to && (best == null ? at <= horizon : alive > 0); at++) {
      alive = advance(at, alive);
      if (best == null && allAtLeadingJoins(alive)) {
        Arrays.fill(trails, 0, alive, null);
        alive = 0;
      }
    }
    Arrays.fill(trails, 0, alive, null);
    Trail winner = best;
    if (winner == null) {
      return null;
    }
    int[] bounds = new int[2 * search.regex.captures];
    Trail mark = winner;
    for (int i = bounds.length - 1; i >= 0 && mark != null; i--, mark = mark.earlier()) {
      bounds[i] = mark.offset();
    }
    return new Match(winner.start(), bestEnd, bounds);
  }

  /** With back-references, the length of every match at the start of the one last found. */
  BitSet lengths() {
    return lengths;
  }

  private boolean allAtLeadingJoins(int alive) {
    int count = 0;
    while (count < alive && leadingJoins.get(closure.survivors()[count])) {
      count++;
    }
    return count == alive;
  }

  /** Moves the threads over the byte at an offset, and returns how many survive. */
  private int advance(int at, int alive) {
    int[] threads = closure.survivors();
    @Nullable Trail[] cohortEnds = trails;
    trails = formerTrails;
    formerTrails = cohortEnds;
    closure.begin(search.before(at), search.after(at));
    int first = 0;
    for (int i = 0; i < alive; i++) {
      Trail trail = cohortEnds[i];
      if (trail == null) {
        continue;
      }
      cohortEnds[i] = null;
      if (best == null || trail.start() <= best.start()) {
        for (; first <= i; first++) {
          closure.add(threads[first]);
        }
        follow(trail, at);
      }
    }
    if (best == null) {
      closure.add(0);
      follow(new Trail(at, at, null), at);
    }
    return closure.survivorCount();
  }

  /** Follows one cohort, and the cohorts that split from it at boundaries. */
  private void follow(Trail cohort, int at) {
    Trail trail = cohort;
    boolean matchedBefore = closure.matched();
    int boundary;
    do {
      int survivorsBefore = closure.survivorCount();
      boundary = closure.follow();
      if (closure.survivorCount() > survivorsBefore) {
        trails[closure.survivorCount() - 1] = trail;
      }
      if (boundary != Closure.DONE && program.argument(boundary) != Instructions.NO_MARK) {
        trail = new Trail(trail.start(), at, trail);
      }
    } while (boundary != Closure.DONE);
    if (closure.matched() && !matchedBefore) {
      accept(trail, at);
    }
  }

  private void accept(Trail trail, int end) {
    if (search.regex.has(Traits.REFERS_BACK)) {
      if (best == null || trail.start() < best.start()) {
        lengths.clear();
      }
      lengths.set(end - trail.start());
    }
    best = trail;
    bestEnd = end;
  }
}
