package dev.jlit.filecheck.cli;

import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.cli.Arguments.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the arguments of a FileCheck command ask for. */
public final class CommandLine {
  /** What the command is to do. */
  public enum Action {
    CHECK,
    HELP,
    DUMP_HELP,
    VERSION
  }

  // Of several values, the one that comes first here wins.
  private static final List<String> DUMPS = List.of("help", "always", "fail", "never");
  private static final List<String> FILTERS =
      List.of("all", "annotation-full", "annotation", "error");

  private final Arguments arguments;
  private final Options.Builder options = Options.builder();
  private final List<String> badDefinitions = new ArrayList<>();
  private Action action = Action.CHECK;
  private String inputFile = "-";
  private boolean explains;
  private boolean verbose;
  private boolean veryVerbose;
  private int dump = DUMPS.size();
  private int filter = FILTERS.size();
  private int context;

  private CommandLine(List<String> words, boolean color) {
    this.arguments = new Arguments(words);
    options.color(color);
  }

  /**
   * Parses arguments in which response files are already expanded.
   *
   * @param color whether diagnostics have colour unless {@code --color} says otherwise
   */
  public static CommandLine parse(List<String> words, boolean color)
      throws RefusedArgumentsException {
    CommandLine line = new CommandLine(words, color);
    for (Setting setting : line.arguments.settings()) {
      line.apply(setting.flag(), setting.value());
    }
    if (line.action == Action.CHECK) {
      line.finish();
    }
    return line;
  }

  /** Parses a call as the command would, with {@code FILECHECK_OPTS} and response files. */
  public static CommandLine of(List<String> args, Path folder, Map<String, String> env)
      throws RefusedArgumentsException, IOException {
    return parse(allWords(args, folder, env), false);
  }

  static List<String> allWords(List<String> args, Path folder, Map<String, String> env)
      throws RefusedArgumentsException, IOException {
    List<String> all = args;
    String preset = env.get("FILECHECK_OPTS");
    if (preset != null) {
      all = new ArrayList<>(ResponseFiles.split(preset));
      all.addAll(args);
    }
    return ResponseFiles.expand(all, folder);
  }

  public Action action() {
    return action;
  }

  /** For {@link Action#CHECK}: the check file's name, where {@code -} is standard input. */
  public String checkFile() {
    return arguments.operands().get(0);
  }

  /** The input's name, where {@code -} is standard input. */
  public String inputFile() {
    return inputFile;
  }

  public Options options() {
    return options.build();
  }

  /** Whether explanations are to be printed. */
  boolean explains() {
    return explains;
  }

  /** Saves working out explanations where only the printed text is used. */
  void explainOnlyIfPrinted() {
    options.explain(explains);
  }

  private void apply(Flag flag, String value) {
    boolean on = flag.value() == Flag.Value.BOOLEAN && isOn(flag, value);
    switch (flag) {
      case H, HELP, HELP_HIDDEN, HELP_LIST, HELP_LIST_HIDDEN -> action = Action.HELP;
      case VERSION -> action = Action.VERSION;
      case V -> verbose = on;
      case VV -> veryVerbose = on;
      case DEFINE -> define(value);
      case ALLOW_DAG_OVERLAP -> options.allowDagOverlap(on);
      case ALLOW_EMPTY -> options.allowEmpty(on);
      case ALLOW_UNUSED_PREFIXES -> options.allowUnusedPrefixes(on);
      case CHECK_PREFIX, CHECK_PREFIXES -> options.checkPrefixes(value.split(",", -1));
      case COLOR -> options.color(on);
      case COMMENT_PREFIXES -> options.commentPrefixes(value.split(",", -1));
      case DUMP_INPUT -> dump = Math.min(dump, choose(flag, value, DUMPS));
      case DUMP_INPUT_CONTEXT -> setContext(value);
      case DUMP_INPUT_FILTER -> filter = Math.min(filter, choose(flag, value, FILTERS));
      case ENABLE_VAR_SCOPE -> options.enableVarScope(on);
      case EXPLAIN -> explains = on;
      case IGNORE_CASE -> options.ignoreCase(on);
      case IMPLICIT_CHECK_NOT -> options.implicitCheckNot(value);
      case INPUT_FILE -> inputFile = value;
      case MATCH_FULL_LINES -> options.matchFullLines(on);
      case STRICT_WHITESPACE -> options.strictWhitespace(on);
    }
  }

  private void finish() throws RefusedArgumentsException {
    List<String> errors = new ArrayList<>(arguments.errors());
    List<String> operands = arguments.operands();
    if (operands.size() > 1) {
      errors.add(
          "Too many positional arguments specified!\n"
              + "Can specify at most 1 positional arguments: See: FileCheck --help");
    }
    if (!errors.isEmpty()) {
      throw new RefusedArgumentsException(
          1, "FileCheck: " + String.join("\nFileCheck: ", errors), arguments.sawUnknown());
    }
    if (dump == 0) {
      action = Action.DUMP_HELP;
      return;
    }
    if (operands.isEmpty() || operands.get(0).isEmpty()) {
      throw new RefusedArgumentsException(2, "<check-file> not specified");
    }
    if (!badDefinitions.isEmpty()) {
      throw new RefusedArgumentsException(2, String.join("\n", badDefinitions));
    }
    if (verbose || veryVerbose) {
      options.verbosity(veryVerbose ? Options.Verbosity.EVERYTHING : Options.Verbosity.MATCHES);
    }
    if (dump < DUMPS.size()) {
      options.dump(Options.Dump.valueOf(constantName(DUMPS.get(dump))));
    }
    if (filter < FILTERS.size()) {
      options.dumpFilter(Options.DumpFilter.valueOf(constantName(FILTERS.get(filter))));
    }
  }

  private boolean isOn(Flag flag, String value) {
    return switch (value) {
      case "", "1", "true", "True", "TRUE" -> true;
      case "0", "false", "False", "FALSE" -> false;
      default -> {
        arguments.reject(flag, "'" + value + "' is invalid value for boolean argument! Try 0 or 1");
        yield false;
      }
    };
  }

  private void define(String definition) {
    int equal = definition.indexOf('=');
    if (equal > 0) {
      options.define(definition.substring(0, equal), definition.substring(equal + 1));
    } else {
      String missing = equal < 0 ? "equal sign" : "variable name";
      badDefinitions.add(
          "Missing " + missing + " in command-line definition '-D" + definition + "'");
    }
  }

  private int choose(Flag flag, String value, List<String> choices) {
    if (choices.contains(value)) {
      return choices.indexOf(value);
    }
    arguments.reject(flag, "Cannot find option named '" + value + "'!");
    return choices.size();
  }

  /** Of several values, the largest wins. */
  private void setContext(String value) {
    Long lines = parseUnsigned(value);
    if (lines == null || lines >> Integer.SIZE != 0) {
      arguments.reject(Flag.DUMP_INPUT_CONTEXT, "'" + value + "' value invalid for uint argument!");
    } else {
      context = (int) Math.max(context, Math.min(lines, Integer.MAX_VALUE));
      options.dumpContext(context);
    }
  }

  private static @Nullable Long parseUnsigned(String value) {
    try {
      return value.isEmpty() || !Character.isDigit(value.charAt(0)) ? null : Long.decode(value);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private static String constantName(String choice) {
    return choice.toUpperCase(Locale.ROOT).replace('-', '_');
  }
}
