package dev.jlit.filecheck.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A case and what LLVM's FileCheck answered, from a {@code .cases} file.
 *
 * <p>Cases are separated by empty lines. Each line starts with a tag: {@code #} the name, {@code $}
 * the options, {@code c} a line of the check file, {@code i} a line of the input, {@code =} the
 * exit status, and {@code >} a line of the output. {@code %{0d}} is a byte, and {@code %{}} at the
 * end of a line drops its newline.
 */
record RecordedCase(List<String> lines) {
  private static final Pattern BYTE = Pattern.compile("%\\{(\\p{XDigit}{2})}");
  private static final Pattern INVISIBLE = Pattern.compile("[^ -~\n]| (?=\n)");

  record Answer(int status, String output) {}

  static List<RecordedCase> read(Path file) throws IOException {
    List<RecordedCase> cases = new ArrayList<>();
    for (String paragraph : Files.readString(file, ISO_8859_1).split("\n\n", 0)) {
      cases.add(new RecordedCase(paragraph.lines().toList()));
    }
    return cases;
  }

  static void write(Path file, List<RecordedCase> cases) throws IOException {
    Files.writeString(
        file,
        cases.stream()
            .map(c -> String.join("\n", c.lines) + "\n")
            .collect(Collectors.joining("\n")),
        ISO_8859_1);
  }

  String name() {
    return field('#').strip();
  }

  /** Writes the check file into a folder, and returns the arguments to run there. */
  List<String> prepare(Path folder) throws IOException {
    Files.writeString(folder.resolve("check"), field('c'), ISO_8859_1);
    return ResponseFiles.split("check " + field('$'));
  }

  String input() {
    return field('i');
  }

  Answer answer() {
    return new Answer(Integer.parseInt(field('=').strip()), field('>'));
  }

  RecordedCase withAnswer(Answer answer) {
    List<String> kept = new ArrayList<>(lines);
    kept.removeIf(line -> line.startsWith("=") || line.startsWith(">"));
    kept.add("= " + answer.status());
    String output =
        INVISIBLE
            .matcher(answer.output())
            .replaceAll(found -> "%%{%02x}".formatted((int) found.group().charAt(0)));
    (output.isEmpty() || output.endsWith("\n") ? output : output + "%{}")
        .lines()
        .forEach(line -> kept.add(("> " + line).strip()));
    return new RecordedCase(kept);
  }

  private String field(char tag) {
    String text =
        lines.stream()
            .filter(line -> line.charAt(0) == tag)
            .map(line -> line.substring(Math.min(2, line.length())) + "\n")
            .collect(Collectors.joining())
            .replace("%{}\n", "");
    return BYTE.matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
  }
}
