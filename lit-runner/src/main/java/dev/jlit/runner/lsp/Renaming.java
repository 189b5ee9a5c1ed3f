package dev.jlit.runner.lsp;

import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.Outline;
import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.runner.shell.syntax.Syntax;
import dev.jlit.runner.suite.script.Condition;
import dev.jlit.runner.suite.script.ExpandedRun;
import dev.jlit.runner.suite.script.FileCheckCall;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;

/**
 * Renames a prefix or a variable. A mention that was missed could switch checks off, so the result
 * is parsed again, and refused unless it means the same.
 */
final class Renaming {
  private static final Pattern PREFIX = Pattern.compile("[A-Za-z][-\\w]*");
  private static final Pattern VARIABLE = Pattern.compile("\\$?[A-Za-z_]\\w*");

  /** A pipe into a substitution, unless its name shows it to be FileCheck and no more. */
  private static final Pattern UNKNOWN_READER =
      Pattern.compile("(?<!\\|)\\|\\s*(?:not\\s+)?%(?!(?i:filecheck)\\s)");

  private final SymbolAtCursor thing;
  private final String name;

  private Renaming(SymbolAtCursor thing, String name) {
    this.thing = thing;
    this.name = name;
  }

  /** Throws {@link JlitException} with the reason for a refusal. */
  static WorkspaceEdit of(DocumentVersion document, SymbolAtCursor thing, String name) {
    List<TextEdit> edits = thing.mentions().stream().map(at -> new TextEdit(at, name)).toList();
    if (!name.equals(thing.name())) {
      Renaming renaming = new Renaming(thing, name);
      renaming.checkName(document);
      renaming.compare(document, document.with(document.version(), document.text().apply(edits)));
    }
    return document.edit(edits);
  }

  private void checkName(DocumentVersion document) {
    require(
        (thing.isPrefix() ? PREFIX : VARIABLE).matcher(name).matches(),
        "'" + name + "' is not a valid name");
    require(name.startsWith("$") == thing.name().startsWith("$"), "a $ changes a variable's scope");
    require(
        document.parsed().checks().problems().isEmpty() && document.parsed().faults().isEmpty(),
        "a malformed directive may hide a mention; correct that first");
    boolean taken =
        thing.isPrefix()
            ? document.parsed().ownCalls().stream()
                .anyMatch(
                    call ->
                        call.options().checkPrefixes().contains(name)
                            || call.options().commentPrefixes().contains(name))
            : document.checks().stream()
                    .flatMap(check -> check.variables().stream())
                    .anyMatch(variable -> variable.name().equals(name))
                || document.parsed().ownCalls().stream().anyMatch(call -> spells(call, name));
    require(!taken, name + " is already in use");
    require(
        document.config().basis() == FileConfig.Basis.SUITE || !mayHideACall(document),
        "a substitution may call FileCheck with it, and the suite's config is not known");
  }

  /** Whether a substitution that was left as it is reads a pipe, or is an option of FileCheck's. */
  private static boolean mayHideACall(DocumentVersion document) {
    for (ExpandedRun run : document.parsed().onEveryBranch().runs()) {
      if (UNKNOWN_READER.matcher(run.shell().text()).find()) {
        return true;
      }
    }
    return document.parsed().ownCalls().stream()
        .flatMap(call -> call.arguments().stream())
        .anyMatch(word -> word.startsWith("%"));
  }

  private void compare(DocumentVersion before, DocumentVersion after) {
    require(
        outlineOf(before.parsed().script()).equals(outlineOf(after.parsed().script())),
        "it would change which lines lit reads as directives of its own");
    List<FileCheckCall> calls = before.parsed().ownCalls();
    List<FileCheckCall> newCalls = after.parsed().ownCalls();
    require(
        calls.size() == newCalls.size()
            && after.parsed().faults().isEmpty()
            && otherCommands(before).equals(otherCommands(after)),
        "it would change another command, or a call of FileCheck on another file");
    boolean editsScript = !before.steps().equals(after.steps());
    for (int i = 0; i < calls.size(); i++) {
      FileCheckCall call = calls.get(i);
      boolean follows =
          thing.isPrefix()
              ? call.options().checkPrefixes().stream()
                  .map(this::renamed)
                  .toList()
                  .equals(newCalls.get(i).options().checkPrefixes())
              : !spells(newCalls.get(i), thing.name())
                  || (!editsScript && isDefinedBefore(before) && !inImplicitNot(call));
      require(
          follows,
          "the RUN line at line %d gives %s to FileCheck in a way that cannot be edited"
              .formatted(call.run().line(), thing.name()));
    }
    // One call's prefix can hide another's on the same line, so each is read by itself.
    Set<List<List<String>>> compared = new HashSet<>();
    for (int i = 0; i < calls.size(); i++) {
      Options options = calls.get(i).options();
      require(
          !compared.add(List.of(options.checkPrefixes(), options.commentPrefixes()))
              || checksOf(before, options, this::renamed)
                  .equals(checksOf(after, newCalls.get(i).options(), prefix -> prefix)),
          "it would change which lines are checks");
    }
  }

  /** All that lit reads from a test, but for the text of its commands. */
  private static List<Object> outlineOf(Script script) {
    return List.of(
        script.steps().stream().map(Object::getClass).toList(),
        script.runs().stream().map(run -> List.of(run.line(), run.lastLine())).toList(),
        script.conditions().stream().map(Condition::text).toList(),
        Optional.ofNullable(script.retries()),
        script.endLine());
  }

  private static List<Object> checksOf(
      DocumentVersion document, Options options, UnaryOperator<String> naming) {
    Outline outline = Outline.of(document.parsed().content(), options);
    return List.of(
        outline.directives().stream()
            .map(check -> shape(check, naming.apply(check.prefix())))
            .toList(),
        outline.problems().size());
  }

  /** Whether the file itself gives the variable its first value, so that no option does. */
  private boolean isDefinedBefore(DocumentVersion document) {
    SymbolAtCursor first = SymbolAtCursor.at(document, thing.mentions().get(0).getStart());
    return first != null && first.definitions().equals(List.of(first.here()));
  }

  private boolean inImplicitNot(FileCheckCall call) {
    return call.options().implicitCheckNots().stream().anyMatch(mentionOf(thing.name()));
  }

  /** Whether a {@code -D} or an implicit check of the call holds the name. */
  private static boolean spells(FileCheckCall call, String variable) {
    return Stream.concat(
            call.options().implicitCheckNots().stream(),
            call.arguments().stream()
                .filter(word -> word.startsWith("-D"))
                .map(word -> word.substring(2)))
        .anyMatch(mentionOf(variable));
  }

  private static Predicate<String> mentionOf(String variable) {
    return Pattern.compile("(?<![\\w$])" + Pattern.quote(variable) + "\\b").asPredicate();
  }

  private static List<Syntax.Command> otherCommands(DocumentVersion document) {
    List<Syntax.Command> commands = new ArrayList<>();
    document
        .parsed()
        .onEveryBranch()
        .runs()
        .forEach(run -> commands.addAll(run.shell().commands()));
    Set<Syntax.Command> own = new HashSet<>();
    document.parsed().ownCalls().forEach(call -> own.add(call.command()));
    commands.removeIf(command -> own.contains(command) || !command.body().isEmpty());
    return commands;
  }

  private static List<Object> shape(CheckLine check, String prefix) {
    return List.of(check.name().start().line(), check.kind(), prefix);
  }

  private String renamed(String prefix) {
    return thing.isPrefix() && prefix.equals(thing.name()) ? name : prefix;
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new JlitException("cannot rename " + thing.name() + ": " + otherwise);
    }
  }
}
