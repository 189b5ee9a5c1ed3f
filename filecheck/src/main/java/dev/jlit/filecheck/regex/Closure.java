package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Node.Anchor;
import java.util.Arrays;

/**
 * Moves the threads of an automaton over one byte: along every path that takes no input, and then
 * over the byte itself. Only the first thread to reach an instruction goes on from it.
 *
 * <p>At one position LLVM settles line anchors before word boundaries, so {@code $[[:>:]]} can
 * match and {@code [[:>:]]$} cannot. A thread is therefore twice its instruction's number, plus one
 * once it has passed a word boundary here.
 */
final class Closure {
  /** What {@link #follow} returns when no thread waits at a boundary. */
  static final int DONE = -1;

  private static final int PAST_WORD_BOUNDARY = 1;

  private final Instructions program;
  private final Budget budget;
  private final int[] visitedInRound;
  private final int[] pending;
  private int pendingCount;
  private int round;
  private byte before;
  private byte after;
  private boolean matched;
  private int[] survivors;
  private int[] formerSurvivors;
  private int survivorCount;

  Closure(Instructions program, Budget budget) {
    this.program = program;
    this.budget = budget;
    visitedInRound = new int[2 * program.size()];
    pending = new int[2 * program.size()];
    survivors = new int[program.size()];
    formerSurvivors = new int[program.size()];
  }

  /** Starts at the position between two bytes. The last survivors stay valid for this round. */
  void begin(byte before, byte after) {
    this.before = before;
    this.after = after;
    if (++round == Integer.MAX_VALUE) {
      Arrays.fill(visitedInRound, 0);
      round = 1;
    }
    matched = false;
    int[] spare = formerSurvivors;
    formerSurvivors = survivors;
    survivors = spare;
    survivorCount = 0;
  }

  /** Adds a thread at an instruction. */
  void add(int pc) {
    visit(pc, 0);
  }

  /**
   * Follows the threads added so far up to a boundary.
   *
   * @return the boundary that some reached, which the next call goes on from, or {@link #DONE}
   */
  int follow() {
    int boundary = DONE;
    int waitingPhases = 0;
    int steps = 1;
    for (; pendingCount > 0; steps++) {
      int thread = pending[--pendingCount];
      int pc = thread >> 1;
      int phase = thread & PAST_WORD_BOUNDARY;
      if (program.op(pc) == Instructions.BOUNDARY) {
        boundary = pc;
        waitingPhases |= 1 << phase;
      } else {
        step(pc, phase);
      }
    }
    for (int phase = 0; waitingPhases != 0; phase++, waitingPhases >>= 1) {
      if ((waitingPhases & 1) != 0) {
        visit(boundary + 1, phase);
      }
    }
    budget.spend(steps);
    return boundary;
  }

  /** Adds a thread and follows it to the end, over any boundaries. */
  void followAll(int pc) {
    add(pc);
    while (pendingCount > 0) {
      follow();
    }
  }

  /** Whether a thread has reached an instruction in this round, and passed no word boundary. */
  boolean reached(int pc) {
    return visitedInRound[pc << 1] == round;
  }

  /** Whether a thread has reached the end of the pattern in this round. */
  boolean matched() {
    return matched;
  }

  /** Where the threads that took the byte go on from, in the order in which they took it. */
  int[] survivors() {
    return survivors;
  }

  int survivorCount() {
    return survivorCount;
  }

  private void step(int pc, int phase) {
    switch (program.op(pc)) {
      case Instructions.FORK, Instructions.LOOP -> {
        visit(pc + 1, phase);
        visit(program.argument(pc), phase);
      }
      case Instructions.JOIN -> visit(pc + 1, phase);
      case Instructions.JUMP -> visit(program.argument(pc), phase);
      case Instructions.ANCHOR -> {
        Anchor anchor = program.anchor(pc);
        if (anchor.holds(before, after) && (phase == 0 || anchor.isAboutWords())) {
          visit(pc + 1, anchor.isAboutWords() ? PAST_WORD_BOUNDARY : 0);
        }
      }
      case Instructions.MATCH -> matched = true;
      default -> {
        if (phase != 0) {
          visit(pc, 0);
        } else if (program.takes(pc, after)) {
          survivors[survivorCount++] = pc + 1;
        }
      }
    }
  }

  private void visit(int pc, int phase) {
    int thread = pc << 1 | phase;
    if (visitedInRound[thread] != round) {
      visitedInRound[thread] = round;
      pending[pendingCount++] = thread;
    }
  }
}
