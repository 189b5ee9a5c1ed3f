package dev.jlit.runner.toolchain.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Pairs a job's options with their values, and finds the files among them. */
final class JobArguments {
  /** Options whose value may look like an option or like an input. */
  private static final Pattern TAKES_VALUE =
      Pattern.compile(
          "-(?:[oxDUILlzmTeu]|mllvm|X[\\w-]+|target-feature|aux-target-feature|include|imacros"
              + "|i(?:system|quote|dirafter|sysroot)|M[FTQ]|MM?D|dump(?:base|base-ext|dir)|auxbase\\S*"
              + "|plugin|dynamic-linker|rpath|soname|main-file-name|-output-file|-create|-?input"
              + "|-?output|-?script|-\\w+_(?:file|path)_name)");

  private static final Set<String> WRITING =
      Set.of(
          "-o",
          "-output",
          "-outputs",
          "--output",
          "--output-file",
          "--create",
          "--embedded-fatbin",
          "--gen_c_file_name",
          "--register-link-binaries",
          "-split-dwarf-output");
  private static final Set<String> READING =
      Set.of(
          "-input",
          "-inputs",
          "--input",
          "-fcuda-include-gpubinary",
          "-fembed-offload-object",
          "-fopenmp-host-ir-file-path");
  private static final Pattern IMAGE_FILE = Pattern.compile("[=,]file=([^,]+)");
  private static final Pattern FILE = Pattern.compile("[/\\\\]|\\.[A-Za-z][\\w+]*$");

  /** These carry their value with them, or have none. */
  private static final Pattern COMPLETE = Pattern.compile("-[DUILlWOg].+|-f(?!lavor|iletype).+");

  private static final Pattern REDIRECT = Pattern.compile("([12]?>>?)(.*)");
  private static final Pattern NVCC_LOG = Pattern.compile(".*tmpxft_[\\w-]+_std(?:out|err)");

  /** cl and link take a slash for a dash. Only nvcc runs them, and it writes these with a value. */
  private static final Pattern MICROSOFT_OPTION = Pattern.compile("/[^/]+(?:[:=].*)?|[-/]F[oie].+");

  private static final Pattern MICROSOFT_OUTPUT = Pattern.compile("[-/](?:F[oie]:?|(?i:out):)(.+)");

  private JobArguments() {}

  static List<JobFlag> group(String tool, boolean inClang, List<String> words) {
    List<JobFlag> flags = new ArrayList<>();
    boolean archiveIsNext = tool.equals("ar") || tool.equals("llvm-ar");
    boolean isMicrosoft = tool.equals("cl") || tool.equals("link");
    for (int i = inClang ? 1 : 0; i < words.size(); i++) {
      String word = words.get(i);
      Matcher redirect = REDIRECT.matcher(word);
      if (!inClang && redirect.matches()) {
        boolean isApart = redirect.group(2).isEmpty() && i + 1 < words.size();
        addRedirect(redirect.group(1), isApart ? words.get(++i) : redirect.group(2), flags);
      } else if (isMicrosoft && MICROSOFT_OPTION.matcher(word).matches()) {
        Matcher output = MICROSOFT_OUTPUT.matcher(word);
        flags.add(
            new JobFlag(
                List.of(word), List.of(), output.matches() ? List.of(output.group(1)) : List.of()));
      } else if (isOption(word)) {
        boolean paired = i + 1 < words.size() && takesNext(words, i, inClang);
        flags.add(paired ? option(word, words.get(++i)) : option(word));
      } else if (archiveIsNext) {
        archiveIsNext = !FILE.matcher(word).find();
        flags.add(new JobFlag(List.of(word), List.of(), archiveIsNext ? List.of() : List.of(word)));
      } else {
        flags.add(new JobFlag(List.of(word), List.of(word), List.of()));
      }
    }
    return flags;
  }

  /** With {@code --threads}, nvcc keeps each step's messages in files until it prints them. */
  static boolean isNvccLog(String word) {
    return NVCC_LOG.matcher(word).matches();
  }

  private static void addRedirect(String operator, String file, List<JobFlag> flags) {
    if (!isNvccLog(file)) {
      boolean isOutput = !operator.startsWith("2") && !file.startsWith("&");
      flags.add(
          new JobFlag(List.of(operator, file), List.of(), isOutput ? List.of(file) : List.of()));
    }
  }

  private static boolean isOption(String word) {
    return word.length() > 1 && word.charAt(0) == '-';
  }

  private static boolean takesNext(List<String> words, int index, boolean inClang) {
    String option = words.get(index);
    String next = words.get(index + 1);
    if (TAKES_VALUE.matcher(option).matches()) {
      return !(option.endsWith("MD") && isOption(next));
    }
    if (isOption(next) || option.contains("=") || REDIRECT.matcher(next).matches()) {
      return false;
    }
    // clang's own tools get their input last.
    return inClang
        ? index + 2 < words.size()
        : !next.equals("-") && !FILE.matcher(next).find() && !COMPLETE.matcher(option).matches();
  }

  private static JobFlag option(String option, String value) {
    return withFiles(List.of(option, value), option, List.of(value));
  }

  private static JobFlag option(String word) {
    if (word.startsWith("-out:")) {
      return new JobFlag(List.of(word), List.of(), List.of(word.substring("-out:".length())));
    }
    int equals = word.indexOf('=');
    if (equals < 0) {
      return new JobFlag(List.of(word), List.of(), List.of());
    }
    String option = word.substring(0, equals);
    String value = word.substring(equals + 1);
    Matcher image = IMAGE_FILE.matcher(word);
    if (option.startsWith("--image") && image.find()) {
      return new JobFlag(List.of(word), List.of(image.group(1)), List.of());
    }
    return withFiles(
        List.of(word),
        option,
        option.endsWith("puts") ? List.of(value.split(",")) : List.of(value));
  }

  private static JobFlag withFiles(List<String> words, String option, List<String> values) {
    return new JobFlag(
        words,
        READING.contains(option) ? values : List.of(),
        WRITING.contains(option) ? values : List.of());
  }
}
