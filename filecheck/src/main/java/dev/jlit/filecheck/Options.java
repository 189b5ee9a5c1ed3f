package dev.jlit.filecheck;

import dev.jlit.filecheck.match.MatchOptions;
import dev.jlit.filecheck.report.InputDump;
import dev.jlit.filecheck.syntax.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link FileCheck}, one for each option of the command line. Immutable. */
public final class Options {
  /** How much diagnostics say about the searches that went well. */
  public enum Verbosity {
    /** Nothing. */
    QUIET,
    /** The good matches: {@code -v}. */
    MATCHES,
    /** Also discarded DAG matches, satisfied NOTs and the end of the input: {@code -vv}. */
    EVERYTHING
  }

  /** When diagnostics end with the annotated input: {@code --dump-input}. */
  public enum Dump {
    /** After a pass too. */
    ALWAYS,
    /** After a failure. */
    FAIL,
    /** Not at all. */
    NEVER
  }

  /** Which lines the annotated input shows: {@code --dump-input-filter}. */
  public enum DumpFilter {
    /** Every line. */
    ALL,
    /** The lines that an annotation touches. */
    ANNOTATION_FULL,
    /** The lines on which an annotation starts. */
    ANNOTATION,
    /** The lines on which an error starts. */
    ERROR
  }

  final Dialect dialect;
  final MatchOptions matching;
  final boolean allowEmpty;
  final boolean color;
  final boolean explain;
  final Dump dump;
  final int dumpContext;
  private final @Nullable DumpFilter dumpFilter;

  private Options(Builder from) {
    dialect =
        new Dialect(
            List.copyOf(from.checkPrefixes),
            List.copyOf(from.commentPrefixes),
            List.copyOf(from.implicitCheckNots),
            List.copyOf(from.definitions),
            from.allowUnusedPrefixes,
            from.strictWhitespace,
            from.matchFullLines);
    matching =
        new MatchOptions(
            from.ignoreCase,
            from.enableVarScope,
            from.allowDagOverlap,
            from.verbosity == Verbosity.QUIET
                ? MatchOptions.Detail.FAILURES
                : from.verbosity == Verbosity.MATCHES
                    ? MatchOptions.Detail.MATCHES
                    : MatchOptions.Detail.EVERYTHING);
    allowEmpty = from.allowEmpty;
    color = from.color;
    explain = from.explain;
    dump = from.dump;
    dumpContext = from.dumpContext;
    dumpFilter = from.dumpFilter;
  }

  /** The settings of the command line without options. */
  public static Options defaults() {
    return builder().build();
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /** A builder that starts with these options. */
  public Builder toBuilder() {
    Builder copy = new Builder();
    copy.checkPrefixes.addAll(dialect.checkPrefixes());
    copy.commentPrefixes.addAll(dialect.commentPrefixes());
    copy.implicitCheckNots.addAll(dialect.implicitNots());
    copy.definitions.addAll(dialect.definitions());
    copy.allowUnusedPrefixes = dialect.allowUnusedPrefixes();
    copy.strictWhitespace = dialect.strictWhitespace();
    copy.matchFullLines = dialect.matchFullLines();
    copy.ignoreCase = matching.ignoreCase();
    copy.enableVarScope = matching.scopeVariables();
    copy.allowDagOverlap = matching.allowDagOverlap();
    copy.verbosity =
        switch (matching.detail()) {
          case FAILURES -> Verbosity.QUIET;
          case MATCHES -> Verbosity.MATCHES;
          case EVERYTHING -> Verbosity.EVERYTHING;
        };
    copy.allowEmpty = allowEmpty;
    copy.color = color;
    copy.explain = explain;
    copy.dump = dump;
    copy.dumpFilter = dumpFilter;
    copy.dumpContext = dumpContext;
    return copy;
  }

  /** The prefixes whose directives count: those given, or else {@code CHECK}. */
  public List<String> checkPrefixes() {
    return dialect.effectiveCheckPrefixes();
  }

  /** The prefixes that comment out a line: those given, or else {@code COM} and {@code RUN}. */
  public List<String> commentPrefixes() {
    return dialect.effectiveCommentPrefixes();
  }

  /** The patterns that are forbidden between all matches. */
  public List<String> implicitCheckNots() {
    return dialect.implicitNots();
  }

  /** Whether a prefix may go without a directive. */
  public boolean allowsUnusedPrefixes() {
    return dialect.allowUnusedPrefixes();
  }

  /** Whether a positive check must match a whole line. */
  public boolean matchesFullLines() {
    return dialect.matchFullLines();
  }

  /** Whether each label ends the variables whose names do not start with a dollar sign. */
  public boolean scopesVariables() {
    return matching.scopeVariables();
  }

  InputDump.Filter dumpFilter() {
    if (dumpFilter != null) {
      return InputDump.Filter.valueOf(dumpFilter.name());
    }
    return dump == Dump.ALWAYS ? InputDump.Filter.ALL : InputDump.Filter.ERROR;
  }

  /** Collects settings. Not thread-safe. */
  public static final class Builder {
    private final List<String> checkPrefixes = new ArrayList<>();
    private final List<String> commentPrefixes = new ArrayList<>();
    private final List<String> implicitCheckNots = new ArrayList<>();
    private final List<String> definitions = new ArrayList<>();
    private boolean allowUnusedPrefixes;
    private boolean allowEmpty;
    private boolean strictWhitespace;
    private boolean matchFullLines;
    private boolean ignoreCase;
    private boolean enableVarScope;
    private boolean allowDagOverlap;
    private boolean color;
    private boolean explain = true;
    private Verbosity verbosity = Verbosity.QUIET;
    private Dump dump = Dump.FAIL;
    private @Nullable DumpFilter dumpFilter;
    private int dumpContext = 5;

    private Builder() {}

    /** Adds prefixes, which replace {@code CHECK}: {@code --check-prefixes}. */
    public Builder checkPrefixes(String... prefixes) {
      Collections.addAll(checkPrefixes, prefixes);
      return this;
    }

    /** Adds prefixes, which replace {@code COM} and {@code RUN}: {@code --comment-prefixes}. */
    public Builder commentPrefixes(String... prefixes) {
      Collections.addAll(commentPrefixes, prefixes);
      return this;
    }

    /** Forbids a pattern in each gap between positive matches: {@code --implicit-check-not}. */
    public Builder implicitCheckNot(String pattern) {
      implicitCheckNots.add(pattern);
      return this;
    }

    /**
     * Gives a variable its first value: {@code -D}. A numeric variable is named as in {@code #N} or
     * {@code #%x,N}, and its value is an expression.
     */
    public Builder define(String name, String value) {
      definitions.add(name + "=" + value);
      return this;
    }

    /**
     * Whether a prefix may have no directives, as long as another has some: {@code
     * --allow-unused-prefixes}.
     */
    public Builder allowUnusedPrefixes(boolean value) {
      allowUnusedPrefixes = value;
      return this;
    }

    /** Whether an empty input is checked rather than refused: {@code --allow-empty}. */
    public Builder allowEmpty(boolean value) {
      allowEmpty = value;
      return this;
    }

    /** Whether each space and tab must match exactly: {@code --strict-whitespace}. */
    public Builder strictWhitespace(boolean value) {
      strictWhitespace = value;
      return this;
    }

    /** Whether a positive match must cover a whole line: {@code --match-full-lines}. */
    public Builder matchFullLines(boolean value) {
      matchFullLines = value;
      return this;
    }

    /** Whether ASCII letters match in either case: {@code --ignore-case}. */
    public Builder ignoreCase(boolean value) {
      ignoreCase = value;
      return this;
    }

    /**
     * Whether each label undefines the variables whose names have no {@code $}: {@code
     * --enable-var-scope}.
     */
    public Builder enableVarScope(boolean value) {
      enableVarScope = value;
      return this;
    }

    /** Whether the matches of one DAG group may overlap: {@code --allow-deprecated-dag-overlap}. */
    public Builder allowDagOverlap(boolean value) {
      allowDagOverlap = value;
      return this;
    }

    /** Whether diagnostics written to a stream have terminal colours: {@code --color}. */
    public Builder color(boolean value) {
      color = value;
      return this;
    }

    /** Whether the first failures get a {@link Failure#explanation}; by default they do. */
    public Builder explain(boolean value) {
      explain = value;
      return this;
    }

    /** How much to say about the searches that went well; by default nothing. */
    public Builder verbosity(Verbosity value) {
      verbosity = value;
      return this;
    }

    /** When to show the annotated input; by default after a failure. */
    public Builder dump(Dump value) {
      dump = value;
      return this;
    }

    /** Which lines to show; by default all for {@link Dump#ALWAYS}, and else those with errors. */
    public Builder dumpFilter(DumpFilter value) {
      dumpFilter = value;
      return this;
    }

    /** How many lines to show around each of those, by default 5: {@code --dump-input-context}. */
    public Builder dumpContext(int lines) {
      if (lines < 0) {
        throw new IllegalArgumentException("a negative number of lines: " + lines);
      }
      dumpContext = lines;
      return this;
    }

    /** The settings so far. */
    public Options build() {
      return new Options(this);
    }
  }
}
