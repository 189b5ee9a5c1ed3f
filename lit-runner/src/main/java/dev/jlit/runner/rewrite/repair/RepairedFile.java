package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.TestDocument;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A check file under repair, which records for which RUN line each of its lines was edited. No line
 * is edited twice, so repairs come to an end. Lines are addressed by their numbers in the last
 * {@link #bytes}, however many edits have been made since.
 */
final class RepairedFile {
  /** A line of the original file, and what has become of it. Its texts have no line ends. */
  final class Slot {
    private final int number;

    private List<String> above = List.of();
    private @Nullable List<String> replacement;
    private @Nullable String editor;
    private @Nullable String inserter;
    private @Nullable DirectiveLine directive;

    private Slot(int number) {
      this.number = number;
    }

    String original() {
      return document.line(number - 1);
    }

    /** The lines that now stand in its place. */
    List<String> lines() {
      List<String> lines = new ArrayList<>(above);
      lines.addAll(replacement == null ? List.of(original()) : replacement);
      return lines;
    }

    /** The directive on it; null unless it was edited. */
    @Nullable DirectiveLine directive() {
      return directive;
    }

    void set(List<String> lines) {
      above = List.of();
      replacement = lines;
      document.replace(number - 1, lines);
    }
  }

  private final String name;
  private final List<Slot> slots = new ArrayList<>();
  private final TestDocument document;
  private final List<Slot> byLine = new ArrayList<>();
  private final List<Boolean> isInserted = new ArrayList<>();
  private byte @Nullable [] bytes;
  private int edits;

  RepairedFile(String name, byte[] original) {
    this.name = name;
    document = new TestDocument(original);
    for (int number = 1; number <= document.size(); number++) {
      slots.add(new Slot(number));
    }
  }

  TestDocument document() {
    return document;
  }

  String name() {
    return name;
  }

  List<Slot> slots() {
    return slots;
  }

  /** How many have been made. */
  int edits() {
    return edits;
  }

  byte[] bytes() {
    if (bytes == null) {
      byLine.clear();
      isInserted.clear();
      for (Slot slot : slots) {
        int own = slot.replacement == null ? 1 : slot.replacement.size();
        for (int i = 0; i < slot.above.size() + own; i++) {
          byLine.add(slot);
          isInserted.add(i < slot.above.size());
        }
      }
      bytes = document.bytes();
    }
    return bytes;
  }

  /** Such as {@code a.test:3}, with the number that the line has in the user's file. */
  String place(int line) {
    return name + ":" + (line <= byLine.size() ? byLine.get(line - 1).number : line);
  }

  /** The text of a line; "" for one that was inserted, is not UTF-8 or does not exist. */
  String text(int line) {
    if (line > byLine.size() || isInserted.get(line - 1)) {
      return "";
    }
    Slot slot = byLine.get(line - 1);
    String text = slot.replacement == null ? slot.original() : String.join("", slot.replacement);
    return text.indexOf('\uFFFD') < 0 ? text : "";
  }

  /** The RUN line for whose sake a line, or the gap above it, was edited; or null. */
  @Nullable String editorOf(int line) {
    if (line > byLine.size()) {
      return null;
    }
    Slot slot = byLine.get(line - 1);
    for (int at = slot.number - 1; at >= 0; at--) {
      Slot near = slots.get(at);
      if (at < slot.number - 1 && !List.of().equals(near.replacement)) {
        break;
      } else if (near.editor != null || near.inserter != null) {
        return near.editor != null ? near.editor : near.inserter;
      }
    }
    return null;
  }

  /** Puts one line in the place of another, or none to remove it. */
  void replace(int line, DirectiveLine directive, List<String> lines, String editor)
      throws RefusedUpdateException {
    Slot slot = claim(line, directive, byLine.get(line - 1).editor != null);
    slot.editor = editor;
    slot.replacement = lines;
    document.replace(slot.number - 1, slot.lines());
  }

  void insertAbove(int line, DirectiveLine directive, List<String> lines, String editor)
      throws RefusedUpdateException {
    Slot slot = claim(line, directive, byLine.get(line - 1).inserter != null);
    slot.inserter = editor;
    slot.above = lines;
    document.replace(slot.number - 1, slot.lines());
  }

  private Slot claim(int line, DirectiveLine directive, boolean taken)
      throws RefusedUpdateException {
    if (taken || isInserted.get(line - 1)) {
      throw new RefusedUpdateException("it fails again once rewritten");
    }
    Slot slot = byLine.get(line - 1);
    slot.directive = directive;
    bytes = null;
    edits++;
    return slot;
  }
}
