package dev.jlit.runner.lsp;

import dev.jlit.runner.suite.script.Script;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.jspecify.annotations.Nullable;

/** The links above RUN lines that run a test, and tell how its last run ended. */
final class Lenses {
  private Lenses() {}

  static List<CodeLens> of(DocumentVersion document, @Nullable LastRun last, boolean running) {
    List<Script.Run> runs = document.parsed().script().runs();
    List<CodeLens> lenses = new ArrayList<>();
    if (runs.isEmpty()) {
      return lenses;
    } else if (running) {
      return List.of(lens(runs.get(0), new Command("Stop", EditorCommands.STOP)));
    }
    lenses.add(lens(runs.get(0), run("Run test", document, 0, last)));
    for (Script.Run run : runs.size() > 1 ? runs : List.<Script.Run>of()) {
      lenses.add(lens(run, run("Run to this line", document, run.line(), last)));
    }
    return lenses;
  }

  /** A verdict is shown only for the very text that earned it. */
  private static Command run(
      String title, DocumentVersion document, int line, @Nullable LastRun last) {
    boolean decided = last != null && last.lastLine() == line && last.isOf(document);
    String verdict = last != null && decided ? ": " + EditorRuns.tally(last.results()) : "";
    EditorCommands.RunRequest request =
        new EditorCommands.RunRequest(List.of(document.uri()), line, false);
    return new Command(title + verdict, EditorCommands.RUN, List.of(request));
  }

  private static CodeLens lens(Script.Run run, Command command) {
    return new CodeLens(BufferText.range(run.line() - 1, 0, 0), command, null);
  }
}
