package dev.jlit.runner.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A check file with its edits so far. No line is edited twice, so repairs come to an end. Lines are
 * addressed by their numbers in the last {@link #bytes}, however many edits have been made since.
 */
final class CheckDraft {
  /** A line of the original file, and what has become of it. Its texts have no line ends. */
  static final class Slot {
    private final int number;

    /** One char for each byte. */
    private final String original;

    private final String lineEnd;
    private List<String> above = List.of();
    private @Nullable List<String> replacement;
    private @Nullable String editor;
    private @Nullable String inserter;
    private @Nullable DirectiveLine directive;

    private Slot(int number, String line) {
      int end = line.endsWith("\r\n") ? 2 : line.endsWith("\n") ? 1 : 0;
      this.number = number;
      this.original = line.substring(0, line.length() - end);
      this.lineEnd = line.substring(line.length() - end);
    }

    String original() {
      return new String(original.getBytes(ISO_8859_1), UTF_8);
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
    }
  }

  private final String name;
  private final List<Slot> slots = new ArrayList<>();
  private final String lineEnd;
  private final List<Slot> byLine = new ArrayList<>();
  private final List<Boolean> isInserted = new ArrayList<>();
  private byte @Nullable [] bytes;
  private int edits;

  CheckDraft(String name, byte[] original) {
    this.name = name;
    String text = new String(original, ISO_8859_1);
    for (int start = 0, end; start < text.length(); start = end) {
      end = text.indexOf('\n', start) + 1;
      end = end == 0 ? text.length() : end;
      slots.add(new Slot(slots.size() + 1, text.substring(start, end)));
    }
    lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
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
      StringBuilder text = new StringBuilder();
      slots.forEach(slot -> render(slot, text));
      bytes = text.toString().getBytes(ISO_8859_1);
    }
    return bytes;
  }

  private void render(Slot slot, StringBuilder text) {
    if (slot.above.isEmpty() && slot.replacement == null) {
      text.append(slot.original).append(slot.lineEnd);
      byLine.add(slot);
      isInserted.add(false);
      return;
    }
    List<String> lines = slot.lines();
    for (int i = 0; i < lines.size(); i++) {
      boolean more = i + 1 < lines.size();
      text.append(new String(lines.get(i).getBytes(UTF_8), ISO_8859_1));
      text.append(more && slot.lineEnd.isEmpty() ? lineEnd : slot.lineEnd);
      byLine.add(slot);
      isInserted.add(i < slot.above.size());
    }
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
  }

  void insertAbove(int line, DirectiveLine directive, List<String> lines, String editor)
      throws RefusedUpdateException {
    Slot slot = claim(line, directive, byLine.get(line - 1).inserter != null);
    slot.inserter = editor;
    slot.above = lines;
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
