package dev.jlit.runner.suite.script;

import dev.jlit.runner.util.FileTrees;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code %s}, {@code %t} and their kin. Every path that they give stays one word. */
final class BuiltinSubstitutions {
  /** The spellings, with X for one of the path letters. None is the start of another. */
  private static final List<String> FORMS =
      List.of(
          "%X",
          "%/X",
          "%:X",
          "%{X:real}",
          "%{/X:real}",
          "%{/X:regex_replacement}",
          "%basename_t",
          "%{s:basename}",
          "%{s:stem}",
          "%{t:stem}",
          "%{pathsep}",
          "%{fs-sep}",
          "%{fs-src-root}",
          "%{fs-tmp-root}");

  private static final String PATH_LETTERS = "sSptT";
  private static final List<String> NAMES = new ArrayList<>();
  private static final Map<String, String> FORM_OF_NAME = new HashMap<>();

  static {
    for (String form : FORMS) {
      for (int i = 0; i < PATH_LETTERS.length(); i++) {
        String name = form.replace('X', PATH_LETTERS.charAt(i));
        if (FORM_OF_NAME.put(name, form) == null) {
          NAMES.add(name);
        }
      }
    }
  }

  private final Path source;
  private final Path outputFolder;
  private final Path temporary;
  private final Map<Path, Path> realPaths = new HashMap<>();

  BuiltinSubstitutions(Path source, Path outputFolder, Path temporary) {
    this.source = source;
    this.outputFolder = outputFolder;
    this.temporary = temporary;
  }

  /** The value of each name, as plain text. */
  Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    NAMES.forEach(name -> values.put(name, value(name)));
    return values;
  }

  static boolean defines(String name) {
    return FORM_OF_NAME.containsKey(name);
  }

  String apply(String text) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (int at = text.indexOf('%'); at >= 0; at = text.indexOf('%', at + 1)) {
      for (String name : NAMES) {
        if (text.startsWith(name, at)) {
          result.append(text, copied, at).append(OneWord.protect(value(name)));
          copied = at + name.length();
          break;
        }
      }
    }
    return result.append(text, copied, text.length()).toString();
  }

  private String value(String name) {
    String form = FORM_OF_NAME.getOrDefault(name, name);
    return switch (form) {
      case "%basename_t", "%{t:stem}" -> stem(String.valueOf(temporary.getFileName()));
      case "%{s:basename}" -> String.valueOf(source.getFileName());
      case "%{s:stem}" -> stem(String.valueOf(source.getFileName()));
      case "%{pathsep}" -> File.pathSeparator;
      case "%{fs-sep}" -> File.separator;
      case "%{fs-src-root}" -> String.valueOf(source.getRoot());
      case "%{fs-tmp-root}" -> String.valueOf(outputFolder.getRoot());
      default -> spell(path(name.charAt(form.indexOf('X'))), form);
    };
  }

  /** Leading dots start no extension. */
  private static String stem(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 || name.substring(0, dot).replace(".", "").isEmpty()
        ? name
        : name.substring(0, dot);
  }

  private Path path(char letter) {
    return switch (letter) {
      case 's' -> source;
      case 't' -> temporary;
      case 'T' -> outputFolder;
      default -> Objects.requireNonNull(source.getParent());
    };
  }

  private String spell(Path path, String form) {
    boolean isReal = form.endsWith(":real}");
    String text = (isReal ? realPaths.computeIfAbsent(path, FileTrees::realPath) : path).toString();
    String slashed = text.replace(File.separatorChar, '/');
    return switch (form) {
      case "%/X", "%{/X:real}" -> slashed;
      case "%:X" -> slashed.startsWith("/") ? slashed.substring(1) : slashed.replaceFirst(":", "");
      case "%{/X:regex_replacement}" ->
          slashed.replace("\\", "\\\\").replace("&", "\\&").replace("@", "\\@");
      default -> text;
    };
  }
}
