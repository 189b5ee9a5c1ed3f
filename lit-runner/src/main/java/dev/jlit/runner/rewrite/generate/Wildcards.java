package dev.jlit.runner.rewrite.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.rewrite.generate.CheckPart.Spelt;
import dev.jlit.runner.rewrite.text.LocalPaths;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.toolchain.NoiseMask;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes out of a check what holds only in this folder, on this machine or in this run. */
final class Wildcards {
  private static final CheckPart ANY = CheckPart.regex("[^\"]*");
  private static final String IN_PATH = "[^\\s\"',;:()<>]*";

  private final List<String> ownFolders;
  private final Pattern path;
  private final LocalPaths local;
  private final List<Pattern> replacements;

  /** Text that one of the replacements matches gives way to that regex. */
  Wildcards(TestCase test, List<Pattern> replacements) {
    this.replacements = replacements;
    local = new LocalPaths(test.paths());
    ownFolders =
        List.of(test.paths().outputFolder().toString(), test.paths().sourceFolder().toString());
    // These may hold blanks, which end any other path.
    String folders =
        ownFolders.stream()
            .map(folder -> Pattern.quote(folder) + "|")
            .collect(Collectors.joining());
    path =
        Pattern.compile(
            "(?:(?<![\\w./\\\\-])|(?<=(?<![\\w./-])-[A-Za-z]))(?:"
                + folders
                + "/(?=\\w)|[A-Za-z]:[/\\\\])"
                + IN_PATH);
  }

  List<Expectation> apply(List<Expectation> lines) {
    return lines.stream().map(line -> line.with(in(line.parts()))).toList();
  }

  List<CheckPart> in(List<CheckPart> parts) {
    List<CheckPart> result = parts;
    for (Pattern replacement : replacements) {
      result =
          replace(result, replacement, match -> List.of(CheckPart.regex(replacement.pattern())));
    }
    result = replace(result, path, match -> inPath(match.group()));
    return withoutNoise(result, NoiseMask.USUAL);
  }

  /** A path in a constant is the program's own text. */
  static List<Expectation> inConstant(List<Expectation> lines) {
    return lines.stream()
        .map(line -> line.with(withoutNoise(line.parts(), NoiseMask.NO_FOLDERS)))
        .toList();
  }

  /** As {@code __FILE__} puts one into a constant, which PTX spells byte by byte. */
  boolean holdsOwnFolder(String line) {
    for (String folder : ownFolders) {
      String bytes = Arrays.toString(folder.getBytes(UTF_8));
      if (line.contains(folder) || line.contains(bytes.substring(1, bytes.length() - 1))) {
        return true;
      }
    }
    return false;
  }

  /** A symbol as a label would spell it, which is the same in every run. */
  String symbol(String name) {
    StringBuilder text = new StringBuilder();
    for (CheckPart part : in(List.of(new Quoted(name)))) {
      text.append(part instanceof Quoted quoted ? quoted.text() : ((Spelt) part).pattern());
    }
    return text.toString();
  }

  /**
   * What is below the test's own folders stays. Any other file keeps its name, unless that is made
   * up.
   */
  private List<CheckPart> inPath(String text) {
    for (String folder : ownFolders) {
      String rest = text.substring(Math.min(text.length(), folder.length() + 1));
      if (text.startsWith(folder + "/")
          && NoiseMask.USUAL.mask(rest).equals(rest)
          && !rest.startsWith("Output")) {
        return List.of(ANY, new Quoted(rest));
      }
    }
    if (!local.test(text)) {
      return List.of(new Quoted(text));
    }
    String name = text.substring(Math.max(text.lastIndexOf('/'), text.lastIndexOf('\\')) + 1);
    String temporary = "/tmp/" + name;
    boolean stable = NoiseMask.USUAL.mask(temporary).endsWith("/" + name);
    return stable && !name.isEmpty() && !new File(text).isDirectory()
        ? List.of(ANY, new Quoted(name))
        : List.of(CheckPart.regex("[^\"]+"));
  }

  private static List<CheckPart> withoutNoise(List<CheckPart> parts, NoiseMask mask) {
    List<CheckPart> result = new ArrayList<>();
    for (CheckPart part : parts) {
      if (!(part instanceof Quoted quoted)) {
        result.add(part);
        continue;
      }
      int copied = 0;
      for (NoiseMask.Span noise : mask.spans(quoted.text())) {
        add(result, new Quoted(quoted.text().substring(copied, noise.start())));
        add(result, wildcard(noise.kind()));
        copied = noise.end();
      }
      add(result, new Quoted(quoted.text().substring(copied)));
    }
    return result;
  }

  private static CheckPart wildcard(NoiseMask.Kind noise) {
    return switch (noise) {
      case FOLDER -> ANY;
      case NAME -> CheckPart.regex("[-_0-9a-zA-Z]+");
      case HASH, PROCESS -> CheckPart.regex("[0-9a-f]+");
      case ADDRESS -> CheckPart.regex("0x[0-9a-f]+");
      case VERSION -> CheckPart.regex("[0-9.]+");
      case TIME -> CheckPart.regex("[0-9.]+ ms");
    };
  }

  /** Rewrites each match in the quoted parts. */
  static List<CheckPart> replace(
      List<CheckPart> parts, Pattern pattern, Function<MatchResult, List<CheckPart>> rewrite) {
    List<CheckPart> result = new ArrayList<>();
    for (CheckPart part : parts) {
      if (!(part instanceof Quoted quoted)) {
        result.add(part);
        continue;
      }
      Matcher match = pattern.matcher(quoted.text());
      int copied = 0;
      while (match.find()) {
        add(result, new Quoted(quoted.text().substring(copied, match.start())));
        rewrite.apply(match).forEach(piece -> add(result, piece));
        copied = match.end();
      }
      add(result, new Quoted(quoted.text().substring(copied)));
    }
    return result;
  }

  /** Text stays in one piece, so that a keyword in it is seen. */
  private static void add(List<CheckPart> parts, CheckPart next) {
    int last = parts.size() - 1;
    if (next instanceof Quoted more && last >= 0 && parts.get(last) instanceof Quoted text) {
      parts.set(last, new Quoted(text.text() + more.text()));
    } else if (!next.equals(new Quoted(""))) {
      parts.add(next);
    }
  }
}
