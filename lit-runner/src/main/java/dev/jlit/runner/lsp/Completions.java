package dev.jlit.runner.lsp;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.filecheck.Outline.VariableMention;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.TestPaths;
import dev.jlit.runner.suite.script.FileCheckCall;
import dev.jlit.runner.suite.script.Keyword;
import dev.jlit.runner.suite.script.PrefixOptions;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.suite.script.ScriptSteps;
import dev.jlit.runner.util.OneWord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Offers the names that can stand where the cursor is. */
final class Completions {
  static final List<String> TRIGGERS = List.of("[", "%");

  private static final Pattern VARIABLE =
      Pattern.compile("\\[\\[(?:#[^\\]]*?)?(?<![\\w$])([\\w$]*)$");
  private static final Pattern SUBSTITUTION = Pattern.compile("(%[-\\w{/:]*)$");

  private static final Pattern FEATURE =
      Pattern.compile("(?:REQUIRES|UNSUPPORTED|XFAIL):.*?(?<![-+=.\\w])([-+=.\\w]*)$");
  private static final Pattern FIRST_WORD = Pattern.compile("^[^\\w\\[]*+([A-Z][-\\w]*|)$");

  /** A config's pattern that is no more than a name, with or without a regex's escapes. */
  private static final Pattern PLAIN_SUBSTITUTION = Pattern.compile("%[-+\\w{}/:.]+");

  private final DocumentVersion document;
  private final Position position;
  private final String before;
  private final List<CompletionItem> items = new ArrayList<>();

  private Completions(DocumentVersion document, Position position) {
    this.document = document;
    this.position = position;
    this.before = document.text().before(position);
  }

  static List<CompletionItem> at(DocumentVersion document, Position position) {
    Completions all = new Completions(document, position);
    if (document.stepLines().contains(position.getLine())) {
      all.offer(SUBSTITUTION, CompletionItemKind.Constant, all::substitutions);
      all.offer(PrefixOptions.UNFINISHED, CompletionItemKind.Keyword, all::prefixes);
    } else if (document.checkAt(position.getLine()) != null) {
      all.offer(VARIABLE, CompletionItemKind.Variable, all::variables);
    } else {
      all.offer(FEATURE, CompletionItemKind.EnumMember, all::features);
    }
    all.offer(FIRST_WORD, CompletionItemKind.Keyword, all::directives);
    return all.items;
  }

  /** The context's group is what has been typed of the name. Each name maps to its detail. */
  private void offer(
      Pattern context, CompletionItemKind kind, Supplier<Map<String, String>> names) {
    Matcher typed = context.matcher(before);
    if (typed.find()) {
      Range range = BufferText.range(position.getLine(), typed.start(1), typed.end(1));
      names
          .get()
          .forEach(
              (name, detail) -> {
                CompletionItem item = new CompletionItem(name);
                item.setKind(kind);
                item.setDetail(detail.isEmpty() ? null : detail);
                item.setTextEdit(Either.forLeft(new TextEdit(range, name)));
                items.add(item);
              });
    }
  }

  private Map<String, String> variables() {
    Map<String, Integer> lines = new TreeMap<>();
    for (CheckLine check : document.checks()) {
      for (VariableMention variable : check.variables()) {
        int line = variable.span().start().line();
        if (variable.defines() && line <= position.getLine() + 1) {
          lines.put(variable.name(), line);
        }
      }
    }
    Map<String, String> names = new TreeMap<>();
    lines.forEach((name, line) -> names.put(name, "line " + line));
    ScriptMentions.definitions(document).forEach(given -> names.putIfAbsent(given.name(), "-D"));
    return names;
  }

  private Map<String, String> substitutions() {
    TestPaths paths = document.config().paths();
    Map<String, String> names =
        new TreeMap<>(
            ScriptSteps.builtins(paths.source(), paths.outputFolder(), paths.temporary()));
    for (Substitution substitution : document.config().config().substitutions()) {
      String name = substitution.pattern().replace("\\b", "").replace("\\", "");
      if (PLAIN_SUBSTITUTION.matcher(name).matches()) {
        names.put(name, OneWord.reveal(substitution.replacement()));
      }
    }
    for (Script.Step step : document.parsed().script().steps()) {
      if (step instanceof Script.Definition definition) {
        names.put(definition.name(), definition.value());
      }
    }
    return names;
  }

  private Map<String, String> features() {
    Config config = document.config().config();
    Map<String, String> names = new TreeMap<>();
    config.declaredFeatures().forEach(name -> names.put(name, "absent here"));
    config.features().forEach(name -> names.put(name, "present here"));
    return names;
  }

  private Map<String, String> prefixes() {
    Map<String, String> names = new TreeMap<>();
    document.checks().forEach(check -> names.put(check.prefix(), ""));
    return names;
  }

  private Map<String, String> directives() {
    Map<String, String> names = new TreeMap<>();
    for (FileCheckCall call : document.parsed().ownCalls()) {
      for (String prefix : call.options().checkPrefixes()) {
        for (Check.Kind kind : Check.Kind.values()) {
          String suffix = kind == Check.Kind.PLAIN ? "" : "-" + kind;
          names.put(prefix + suffix + (kind == Check.Kind.COUNT ? "-2:" : ":"), "");
        }
      }
    }
    Stream.of(Keyword.values()).forEach(keyword -> names.put(keyword.spelling(), ""));
    return names;
  }
}
