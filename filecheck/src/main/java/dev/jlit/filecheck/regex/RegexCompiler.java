package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Node.Anchor;
import dev.jlit.filecheck.regex.Node.CaptureReference;
import dev.jlit.filecheck.regex.Node.Choice;
import dev.jlit.filecheck.regex.Node.Group;
import dev.jlit.filecheck.regex.Node.GroupReference;
import dev.jlit.filecheck.regex.Node.Literal;
import dev.jlit.filecheck.regex.Node.Mark;
import dev.jlit.filecheck.regex.Node.Numbered;
import dev.jlit.filecheck.regex.Node.Repeat;
import dev.jlit.filecheck.regex.Node.Run;
import dev.jlit.filecheck.regex.Node.Sequence;
import java.util.BitSet;
import java.util.List;

/**
 * Translates a pattern into a {@link Instructions}.
 *
 * <p>For an automaton, a back-reference becomes a copy of the regex that it refers to, and each
 * outermost repeat or alternation ends in a boundary. For backtracking, groups save their bounds in
 * registers: two for each target in {@link Groups}.
 */
final class RegexCompiler {
  /** Nodes inside one another: four for each pair of parentheses, and copies of groups. */
  private static final int MAX_DEPTH = 5 * Limits.NESTING;

  private final Search search;
  private final boolean backtracking;
  private final Instructions program;
  private final Groups groups;
  private final BitSet openTargets = new BitSet();
  private int firstGroup;
  private boolean invalid;
  private int depth;
  private int visits;

  /** How many repeats and alternations enclose the current node. */
  private int enclosing;

  private RegexCompiler(Search search, boolean backtracking) {
    this.search = search;
    this.backtracking = backtracking;
    program = new Instructions(search.ignoreCase);
    groups = new Groups(search.regex);
  }

  static Instructions forAutomaton(Search search) {
    return new RegexCompiler(search, false).compile();
  }

  static Instructions forBacktracking(Search search) {
    return new RegexCompiler(search, true).compile();
  }

  private Instructions compile() {
    int marks = 0;
    for (Node part : search.regex.parts) {
      if (part instanceof Mark) {
        openTargets.flip(marks / 2);
        program.add(backtracking ? Instructions.SAVE : Instructions.BOUNDARY, marks++);
      } else {
        emit(part);
      }
    }
    if (invalid) {
      program.addSet(new ByteSet(new boolean[256], false));
    }
    program.add(Instructions.MATCH, 0);
    return program;
  }

  private void emit(Node node) {
    if (++depth > MAX_DEPTH) {
      throw Limits.tooDeep();
    }
    requireRoom(1);
    if (node instanceof Literal literal) {
      text(literal.bytes(), literal.from(), literal.to());
    } else if (node instanceof Run run) {
      run(run);
    } else if (node instanceof Anchor anchor) {
      program.addAnchor(anchor);
    } else if (node instanceof Numbered numbered) {
      int outer = firstGroup;
      firstGroup = numbered.firstGroup();
      emit(numbered.body());
      firstGroup = outer;
    } else if (node instanceof Sequence sequence) {
      for (Node item : sequence.items()) {
        emit(item);
      }
    } else if (node instanceof Choice choice) {
      choice(choice.branches());
    } else if (node instanceof Repeat repeat) {
      repeat(repeat.body(), repeat.min(), repeat.max());
    } else if (node instanceof Group group) {
      group(group);
    } else if (node instanceof GroupReference reference) {
      reference(groups.target(reference.number()));
    } else {
      reference(((CaptureReference) node).capture());
    }
    depth--;
  }

  private void requireRoom(int more) {
    if (Math.max(++visits, (long) program.size() + more) > Limits.PATTERN_SIZE) {
      throw Limits.tooLarge(Limits.PATTERN_SIZE);
    }
  }

  private void text(byte[] bytes, int from, int to) {
    requireRoom(to - from);
    for (int i = from; i < to; i++) {
      program.addByte(bytes[i]);
    }
  }

  private void run(Run run) {
    for (int i = 0; i < run.min(); i++) {
      program.addSet(run.set());
    }
    if (run.min() == run.max()) {
      return;
    }
    boolean unbounded = run.max() == Node.UNBOUNDED;
    int[] exits = new int[unbounded ? 1 : run.max() - run.min()];
    for (int i = 0; i < exits.length; i++) {
      exits[i] = program.add(Instructions.FORK, 0);
      program.addSet(run.set());
    }
    if (unbounded) {
      program.add(Instructions.JUMP, exits[0]);
    }
    for (int exit : exits) {
      program.pointHere(exit);
    }
    endUnit();
  }

  private void choice(List<Node> branches) {
    enclosing++;
    int[] exits = new int[branches.size() - 1];
    for (int i = 0; i < exits.length; i++) {
      int fork = program.add(Instructions.FORK, 0);
      emit(branches.get(i));
      exits[i] = program.add(Instructions.JUMP, 0);
      program.pointHere(fork);
    }
    emit(branches.get(exits.length));
    for (int exit : exits) {
      program.pointHere(exit);
    }
    if (!backtracking && endsInByte(branches.get(exits.length))) {
      program.add(Instructions.JOIN, 0);
    }
    enclosing--;
    endUnit();
  }

  private static boolean endsInByte(Node branch) {
    Node last = branch instanceof Sequence s ? s.items().get(s.items().size() - 1) : branch;
    return last instanceof Literal
        || (last instanceof Run run && run.min() > 0 && run.max() != Node.UNBOUNDED);
  }

  /**
   * Writes out a bound in the units that give LLVM's captures: {@code x{2,4}} is {@code xx?x?x},
   * {@code x{2,}} is {@code xx+}, and {@code x{0,n}} is {@code (x{1,n})?}.
   */
  private void repeat(Node body, int min, int max) {
    if (min == 0) {
      int fork = beginOptional();
      repeat(body, 1, max);
      endOptional(fork);
      return;
    }
    for (int i = 1; i < min; i++) {
      emit(body);
    }
    if (max == Node.UNBOUNDED) {
      oneOrMore(body);
      return;
    }
    for (int i = min; i < max; i++) {
      int fork = beginOptional();
      emit(body);
      endOptional(fork);
    }
    emit(body);
  }

  private int beginOptional() {
    enclosing++;
    return program.add(Instructions.FORK, 0);
  }

  private void endOptional(int fork) {
    program.pointHere(fork);
    enclosing--;
    endUnit();
  }

  private void oneOrMore(Node body) {
    enclosing++;
    int top = program.size();
    if (backtracking) {
      program.add(Instructions.PASS, 0);
    }
    emit(body);
    program.add(Instructions.LOOP, top);
    enclosing--;
    endUnit();
  }

  private void endUnit() {
    if (enclosing == 0 && !backtracking && search.regex.captures > 0) {
      program.add(Instructions.BOUNDARY, Instructions.NO_MARK);
    }
  }

  private void group(Group group) {
    int target = groups.target(firstGroup + group.index());
    groupEdge(target, 0);
    emit(group.body());
    groupEdge(target, 1);
  }

  private void groupEdge(int target, int side) {
    if (target >= 0) {
      openTargets.set(target, side == 0);
      if (backtracking) {
        program.add(Instructions.SAVE, 2 * target + side);
      }
    }
  }

  private void reference(int target) {
    // Renumbering can put a reference inside its own group. LLVM then finds no match at all.
    invalid |= openTargets.get(target);
    if (backtracking) {
      program.add(Instructions.SAME_TEXT, 2 * target);
    } else if (!invalid) {
      emit(groups.body(target));
    }
  }
}
