package dev.jlit.filecheck.regex;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Matches a pattern with back-references at one start, by trying every way in order of preference:
 * earlier alternatives and more repeats first. The first way to reach the furthest end wins.
 *
 * <p>A choice that is met again at the same place with the same referenced text can lead nowhere
 * new, so it is skipped. That makes the time polynomial while the memo has room.
 */
final class Backtracker {
  private static final int UNSET = -1;
  private static final int FAILED = -1;

  /** Most attempts end sooner than a memo would pay for itself. */
  private static final int CHOICES_BEFORE_MEMO = 2_000;

  private static final int MEMO_INTS = 1 << 22;
  private static final int INTS_OF_OVERHEAD = 28;
  private static final int STEPS_PER_MEMO_LOOKUP = 40;

  /** A frame is an instruction, an offset and a count; or a register's complement and old value. */
  private static final int FRAME = 3;

  private final Search search;
  private final Instructions program;
  private final Budget budget;
  private final int[] registers;
  private final BitSet referenced = new BitSet();
  private Set<IntBuffer> memo = new HashSet<>();
  private long choices;
  private int[] stack = new int[64 * FRAME];
  private int top;
  private int at;

  /** How many of the innermost loops have taken nothing yet in their current pass. */
  private int emptyPasses;

  Backtracker(Search search, Budget budget) {
    this.search = search;
    this.budget = budget;
    program = RegexCompiler.forBacktracking(search);
    registers = new int[2 * (search.regex.captures + Groups.MAX_NUMBER)];
    for (int pc = 0; pc < program.size(); pc++) {
      if (program.op(pc) == Instructions.SAME_TEXT) {
        referenced.set(program.argument(pc), program.argument(pc) + 2);
      }
    }
  }

  /** The longest match that starts here and has one of these lengths, or null. */
  @Nullable Match longest(int start, BitSet lengths) {
    int limit = start + lengths.length() - 1;
    Arrays.fill(registers, UNSET);
    memo = new HashSet<>();
    choices = 0;
    top = 0;
    at = start;
    emptyPasses = 0;
    Match best = null;
    int pc = 0;
    while (pc != FAILED) {
      budget.spend(1);
      boolean matched = program.op(pc) == Instructions.MATCH && lengths.get(at - start);
      if (matched && (best == null || at > best.end())) {
        best = new Match(start, at, Arrays.copyOf(registers, 2 * search.regex.captures));
        if (at == limit) {
          break;
        }
      }
      pc = execute(pc, limit);
      pc = pc == FAILED ? backtrack() : pc;
    }
    return best;
  }

  /** Returns the next instruction. */
  private int execute(int pc, int limit) {
    int argument = program.argument(pc);
    return switch (program.op(pc)) {
      case Instructions.FORK -> choose(pc, pc + 1, argument);
      case Instructions.LOOP -> endPass(pc, argument);
      case Instructions.JUMP -> argument;
      case Instructions.PASS -> {
        emptyPasses++;
        yield pc + 1;
      }
      case Instructions.SAVE -> {
        push(~argument, registers[argument], 0);
        registers[argument] = at;
        yield pc + 1;
      }
      case Instructions.ANCHOR ->
          program.anchor(pc).holds(search.before(at), search.after(at)) ? pc + 1 : FAILED;
      case Instructions.SAME_TEXT ->
          sameText(pc, registers[argument], registers[argument + 1], limit);
      case Instructions.MATCH -> FAILED;
      default -> at < limit && program.takes(pc, search.input[at]) ? take(pc, 1) : FAILED;
    };
  }

  /** A pass that took nothing is the last. */
  private int endPass(int pc, int loopTop) {
    if (emptyPasses == 0) {
      return choose(pc, loopTop, pc + 1);
    }
    emptyPasses--;
    return pc + 1;
  }

  private int sameText(int pc, int from, int to, int limit) {
    int length = to - from;
    if (to == UNSET || length > limit - at) {
      return FAILED;
    }
    int common = Bytes.commonPrefix(search.input, at, search.input, from, length, false);
    budget.spend(common / Long.BYTES);
    return common == length ? take(pc, length) : FAILED;
  }

  private int take(int pc, int length) {
    at += length;
    emptyPasses = length > 0 ? 0 : emptyPasses;
    return pc + 1;
  }

  private int choose(int pc, int preferred, int other) {
    if (++choices > CHOICES_BEFORE_MEMO && !isNew(pc)) {
      return FAILED;
    }
    push(other, at, emptyPasses);
    return preferred;
  }

  private boolean isNew(int pc) {
    IntBuffer situation = IntBuffer.allocate(3 + referenced.cardinality());
    situation.put(pc).put(at).put(emptyPasses);
    for (int r = referenced.nextSetBit(0); r >= 0; r = referenced.nextSetBit(r + 1)) {
      // Offsets that rise together would give IntBuffer's hash many collisions.
      situation.put(Integer.rotateLeft(registers[r] * 0x9e3779b9, 15));
    }
    budget.spend(STEPS_PER_MEMO_LOOKUP + situation.capacity());
    if (memo.size() > MEMO_INTS / (INTS_OF_OVERHEAD + situation.capacity())) {
      memo.clear();
    }
    return memo.add(situation.flip());
  }

  private void push(int what, int offset, int count) {
    if (top == stack.length) {
      if (top / FRAME >= Limits.OPEN_CHOICES) {
        throw Limits.tooCostly();
      }
      stack = Arrays.copyOf(stack, 2 * top);
    }
    stack[top++] = what;
    stack[top++] = offset;
    stack[top++] = count;
  }

  /** Undoes everything since the latest open choice, and returns its other instruction. */
  private int backtrack() {
    while (top > 0) {
      top -= FRAME;
      if (stack[top] >= 0) {
        at = stack[top + 1];
        emptyPasses = stack[top + 2];
        return stack[top];
      }
      registers[~stack[top]] = stack[top + 1];
    }
    return FAILED;
  }
}
