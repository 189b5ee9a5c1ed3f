package dev.jlit.runner.rewrite.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.rewrite.repair.Updater;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A suite with one test, {@code a.test}, whose checks are generated and updated in this JVM. */
final class OneTestSuite {
  static final String TEST = "a.test";

  final Workspace suite;
  final List<String> notes = new ArrayList<>();

  OneTestSuite(Path folder) {
    suite = new Workspace(folder).withToml("strict = false", "excludes = ['Inputs']");
  }

  static String tool(String name) {
    return Tools.require(name).toString();
  }

  OneTestSuite write(String... lines) {
    suite.write(TEST, lines);
    return this;
  }

  String text() {
    return suite.read(TEST);
  }

  OneTestSuite replace(String old, String replacement) {
    assertThat(text()).contains(old);
    return write(text().replace(old, replacement).stripTrailing());
  }

  boolean passes() {
    return suite.runOne().code() == ResultCode.PASS;
  }

  /** The new text, or "refused: " and the reason. */
  String generate(boolean addPrefixes) {
    String before = text();
    List<Update> updates = new ArrayList<>();
    try (Session run = Session.open(suite.path(""), suite.options())) {
      new Generation(run, suite.path(""), message -> notes.add(message.text()))
          .addPrefixes(addPrefixes)
          .generateAll((tried, update) -> updates.add(update));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return outcome(before, updates);
  }

  String generate() {
    return generate(false);
  }

  /** Likewise, for a test that fails. */
  String update() {
    String before = text();
    List<Update> updates = new ArrayList<>();
    try (Session run = Session.open(suite.path(""), suite.options())) {
      new Updater(run, suite.path(""), new Generator())
          .updateAll(
              run.run(run.selected(), TestEvents.NONE), (tried, update) -> updates.add(update));
    }
    return outcome(before, updates);
  }

  private String outcome(String before, List<Update> updates) {
    assertThat(updates).hasSize(1);
    if (updates.get(0) instanceof Update.Refused refused) {
      assertThat(text()).isEqualTo(before);
      return "refused: " + refused.reason();
    }
    return text();
  }
}
