package dev.jlit.runner.shell.syntax;

import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import dev.jlit.runner.shell.syntax.Syntax.SyntaxException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A substituted line and its tree, which is built once, when first asked for. Thread-safe. */
public final class ShellText {
  private final String text;
  private @Nullable List<Pipeline> pipelines;

  public ShellText(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }

  /** The pipelines in order; none for a blank line. */
  public synchronized List<Pipeline> pipelines() throws SyntaxException {
    if (pipelines == null) {
      pipelines = ShellParser.parse(text);
    }
    return pipelines;
  }

  /** The commands of all pipelines; none if only bash can read the line, or nothing can. */
  public List<Command> commands() {
    try {
      return Syntax.commandsOf(pipelines());
    } catch (SyntaxException e) {
      return List.of();
    }
  }
}
