package dev.jlit.filecheck.regex;

import dev.jlit.filecheck.regex.Node.Choice;
import dev.jlit.filecheck.regex.Node.Group;
import dev.jlit.filecheck.regex.Node.Mark;
import dev.jlit.filecheck.regex.Node.Numbered;
import dev.jlit.filecheck.regex.Node.Repeat;
import dev.jlit.filecheck.regex.Node.Sequence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What the back-references of a pattern can refer to. Targets are counted from 0: first the
 * captures, then the first groups of the whole pattern.
 */
final class Groups {
  /** The highest number that a back-reference inside a fragment can have. */
  static final int MAX_NUMBER = 20;

  private final Regex regex;
  private final Node[] bodies;

  Groups(Regex regex) {
    this.regex = regex;
    bodies = new Node[regex.captures + MAX_NUMBER];
    if (regex.has(Traits.REFERS_BACK)) {
      // A group under "{0}" is missing from the tree.
      Arrays.fill(bodies, new Sequence(List.of()));
      collectBodies();
    }
  }

  /** The target that is the group with this number, or -1 if nothing can refer to that group. */
  int target(int number) {
    if (number > MAX_NUMBER) {
      return -1;
    }
    int bit = 1 << number;
    boolean isCapture = (regex.captureNumbers & bit) != 0;
    return isCapture
        ? Integer.bitCount(regex.captureNumbers & (bit - 1))
        : regex.captures + number - 1;
  }

  Node body(int target) {
    return bodies[target];
  }

  private void collectBodies() {
    List<Node> sinceMark = new ArrayList<>();
    int capture = 0;
    for (Node part : regex.parts) {
      if (part == Mark.CLOSE) {
        bodies[capture++] = new Sequence(sinceMark);
      }
      if (part instanceof Mark) {
        sinceMark = new ArrayList<>();
      } else {
        sinceMark.add(part);
      }
      if (part instanceof Numbered numbered) {
        collectGroups(numbered.body(), numbered.firstGroup());
      }
    }
  }

  private void collectGroups(Node node, int firstGroup) {
    List<Node> children = List.of();
    if (node instanceof Group group) {
      int target = target(firstGroup + group.index());
      if (target >= 0) {
        bodies[target] = new Numbered(group.body(), firstGroup);
      }
      children = List.of(group.body());
    } else if (node instanceof Repeat repeat) {
      children = List.of(repeat.body());
    } else if (node instanceof Sequence sequence) {
      children = sequence.items();
    } else if (node instanceof Choice choice) {
      children = choice.branches();
    }
    for (Node child : children) {
      collectGroups(child, firstGroup);
    }
  }
}
