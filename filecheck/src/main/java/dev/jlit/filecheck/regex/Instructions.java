package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Node.Anchor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A pattern as a list of instructions: a Thompson automaton. Matching starts at instruction 0 and,
 * unless an instruction says otherwise, goes on to the next.
 */
final class Instructions {
  /** Takes the byte that is the argument. */
  static final int BYTE = 0;

  /** Takes the letter that is the argument, in either case. */
  static final int LETTER = 1;

  /** Takes a byte of the set whose index is the argument. */
  static final int SET = 2;

  /** Goes on, or else to the argument. */
  static final int FORK = 3;

  /** Goes to the argument, or else on. */
  static final int LOOP = 4;

  /** Goes to the argument. */
  static final int JUMP = 5;

  /** Goes on if the anchor whose index is the argument holds. */
  static final int ANCHOR = 6;

  /** Ends a unit whose length is to be maximised. The argument is a mark's ordinal, if any. */
  static final int BOUNDARY = 7;

  /** Notes the position in the register that is the argument. Only for backtracking. */
  static final int SAVE = 8;

  /** Takes the text between the positions in a register and the next. Only for backtracking. */
  static final int SAME_TEXT = 9;

  /** Begins a pass through the body of a loop. Only for backtracking. */
  static final int PASS = 10;

  /** Goes on. It ends an alternation whose last branch ends in a byte: see {@link Simulation}. */
  static final int JOIN = 11;

  static final int MATCH = 12;

  /** The argument of a boundary that is not the edge of a capture. */
  static final int NO_MARK = -1;

  private static final int OP_BITS = 4;

  private final int version;
  private final List<ByteSet> sets = new ArrayList<>();
  private final List<Anchor> anchors = new ArrayList<>();
  private int[] code = new int[64];
  private int size;

  Instructions(boolean ignoreCase) {
    version = ByteSet.version(ignoreCase);
  }

  int size() {
    return size;
  }

  boolean hasAnchors() {
    return !anchors.isEmpty();
  }

  int op(int pc) {
    return code[pc] & ((1 << OP_BITS) - 1);
  }

  int argument(int pc) {
    return code[pc] >> OP_BITS;
  }

  Anchor anchor(int pc) {
    return anchors.get(argument(pc));
  }

  /** Whether an instruction that takes one byte takes this one. */
  boolean takes(int pc, byte b) {
    return switch (op(pc)) {
      case BYTE -> b == argument(pc);
      case LETTER -> (b | Bytes.CASE_BIT) == argument(pc);
      default -> sets.get(argument(pc)).contains(b, version);
    };
  }

  /** Appends an instruction and returns its place. */
  int add(int op, int argument) {
    if (size == code.length) {
      code = Arrays.copyOf(code, 2 * size);
    }
    code[size] = argument << OP_BITS | op;
    return size++;
  }

  void addByte(byte b) {
    boolean folded = version == ByteSet.FOLDED && Bytes.isLetter(b);
    add(folded ? LETTER : BYTE, folded ? b | Bytes.CASE_BIT : b);
  }

  void addSet(ByteSet set) {
    add(SET, sets.size());
    sets.add(set);
  }

  void addAnchor(Anchor anchor) {
    add(ANCHOR, anchors.size());
    anchors.add(anchor);
  }

  /** Points an earlier fork or jump at the instruction to be added next. */
  void pointHere(int pc) {
    code[pc] = size << OP_BITS | op(pc);
  }
}
