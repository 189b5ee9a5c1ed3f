package dev.jlit.runner.engine.explain;

import dev.jlit.filecheck.Check;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.TestDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the directives of one check file apart without their line numbers, which edits move. */
final class DirectivePlaces {
  /**
   * @param label the pattern of the label above it
   * @param copy from 2, if earlier lines under that label have the same text
   */
  record Place(@Nullable String label, @Nullable Integer copy) {}

  private static final Place NOWHERE = new Place(null, null);

  private final List<Place> places = new ArrayList<>();

  DirectivePlaces(Path checkFile) {
    String label = null;
    Map<String, Integer> copies = new HashMap<>();
    TestDocument document = new TestDocument(contentOf(checkFile));
    Map<Integer, DirectiveLine> labels = document.checksOfAnyPrefix(Check.Kind.LABEL);
    labels.values().removeIf(DirectiveLine::isLiteral); // Stored facts do not know such labels.
    for (int i = 0; i < document.size(); i++) {
      DirectiveLine own = labels.get(i);
      if (own != null) {
        label = own.pattern();
        copies.clear();
      }
      int copy = copies.merge(document.line(i).strip(), 1, Integer::sum);
      places.add(own != null ? NOWHERE : new Place(label, copy > 1 ? copy : null));
    }
  }

  private static byte[] contentOf(Path file) {
    try {
      return Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0];
    } catch (IOException removedByTheTest) {
      return new byte[0];
    }
  }

  Place of(Check directive) {
    int line = directive.position() == null ? 0 : directive.position().line();
    return line > 0 && line <= places.size() ? places.get(line - 1) : NOWHERE;
  }
}
