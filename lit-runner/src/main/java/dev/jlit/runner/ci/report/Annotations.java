package dev.jlit.runner.ci.report;

import dev.jlit.runner.ci.baseline.BaselineChange;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.util.XmlText;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Workflow commands that make GitHub show each failure at its line. */
public final class Annotations {
  private static final int MAX_MESSAGE_CHARS = 2000;

  /** GitHub shows only the first few of a step; the rest would only fill the log. */
  private static final int MAX_ANNOTATIONS = 100;

  private final Path workspace;

  /** GitHub wants files relative to {@code workspace}, the root of the checkout. */
  public Annotations(Path workspace) {
    this.workspace = workspace;
  }

  /** The lines to print. Every test's first annotation comes before any test's second. */
  public List<String> of(Judgement judgement) {
    List<String> first = new ArrayList<>();
    if (!judgement.run().isComplete()) {
      first.add(command("jlit", "some tests never ran: " + judgement.run().stopCause()));
    }
    List<String> later = new ArrayList<>();
    for (BaselineChange change : judgement.blockers()) {
      List<String> own = annotate(change);
      first.add(own.get(0));
      later.addAll(own.subList(1, own.size()));
    }
    List<String> all =
        new ArrayList<>(
            Stream.concat(first.stream(), later.stream()).limit(MAX_ANNOTATIONS).toList());
    if (!judgement.tools().isEmpty()) {
      all.add("::notice title=jlit::" + data(judgement.tools()));
    }
    return all;
  }

  private List<String> annotate(BaselineChange change) {
    TestResult test = change.test();
    if (test == null) {
      return List.of(command(change.name(), change.reason()));
    }
    String reason = (change.reason() + "\n" + String.join("\n", change.wasAndNow(1))).strip();
    if (change.causes().isEmpty()) {
      int line = change.lines().isEmpty() ? test.noteLine() : change.lines().get(0).line();
      String message = (reason + "\n" + test.note()).strip();
      return List.of(command(test.source(), line, test.id().fullName(), message));
    }
    return change.causes().stream()
        .map(
            cause ->
                command(
                    cause.file(), cause.line(), test.id().fullName(), reason + "\n" + cause.text()))
        .toList();
  }

  private String command(String file, int line, String title, String message) {
    Path path = Path.of(file).toAbsolutePath();
    String shown = (path.startsWith(workspace) ? workspace.relativize(path) : path).toString();
    return "::error file=%s,line=%d,title=%s::%s"
        .formatted(
            property(shown.replace(File.separatorChar, '/')),
            Math.max(line, 1),
            property(title),
            data(Clip.start(message, MAX_MESSAGE_CHARS)));
  }

  private static String command(String title, String message) {
    return "::error title=" + property(title) + "::" + data(message);
  }

  private static String data(String text) {
    return XmlText.valid(text).replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
