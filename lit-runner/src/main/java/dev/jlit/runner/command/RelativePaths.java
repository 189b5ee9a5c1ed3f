package dev.jlit.runner.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/**
 * Catches relative paths that a tool would take from the JVM's folder instead of the test's.
 *
 * <p>Only the tool knows which arguments are paths. But an input exists before the call, and an
 * output after it, so every word is looked for at both times. A plain word such as {@code build}
 * may name a folder by chance, so that is refused only after an option that takes a path, or if the
 * call turns out to write there.
 */
final class RelativePaths {
  private static final String SEPARATORS = "=,@*" + File.pathSeparator;
  private static final Pattern PLAIN_WORD = Pattern.compile("\\w[\\w.+-]*");
  private static final Pattern PATH_OPTION =
      Pattern.compile("-([CIdhops]|cp)|--?[\\w-]*(path|dirs?|directory|folder|out|output)");

  private final String tool;
  private final List<String> args;
  private final File testFolder;
  private final File jvmFolder = new File("").getAbsoluteFile();
  private final boolean sameFolder;
  private final List<String> words = new ArrayList<>();

  /** What the JVM's folder held under each plain word that names no file. */
  private final Map<String, Map<String, Long>> foldersBefore = new HashMap<>();

  RelativePaths(String tool, Invocation call) throws IOException {
    this.tool = tool;
    args = call.args();
    testFolder = call.folder().toFile();
    sameFolder = testFolder.getCanonicalFile().equals(jvmFolder.getCanonicalFile());
    if (sameFolder) {
      return;
    }
    for (int i = 0; i < args.size(); i++) {
      boolean startsFromOwnFolder = tool.equals("jar") && i >= 2 && args.get(i - 2).equals("-C");
      if (mayBeNoPath(i)) {
        foldersBefore.put(args.get(i), listing(args.get(i)));
      } else if (!startsFromOwnFolder) {
        addWords(args.get(i), SEPARATORS);
        addArgumentFile(args.get(i));
      }
    }
    addWords(call.environment().getOrDefault("CLASSPATH", ""), SEPARATORS);
  }

  private boolean mayBeNoPath(int index) {
    String word = args.get(index);
    return !tool.equals("jar")
        && PLAIN_WORD.matcher(word).matches()
        && (index == 0 || !PATH_OPTION.matcher(args.get(index - 1)).matches())
        && (new File(testFolder, word).isDirectory() || new File(jvmFolder, word).isDirectory());
  }

  /** The date of each file directly in the folder, and the names of its folders but for jlit's. */
  private Map<String, Long> listing(String folder) {
    Map<String, Long> dates = new HashMap<>();
    File[] entries = new File(jvmFolder, folder).listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      if (!entry.isHidden() && !entry.getName().equals("Output")) {
        dates.put(entry.getName(), entry.isFile() ? entry.lastModified() : 0);
      }
    }
    return dates;
  }

  private void addWords(String text, String separators) {
    StringTokenizer tokens = new StringTokenizer(text, separators);
    while (tokens.hasMoreTokens()) {
      String word = tokens.nextToken();
      if (!new File(word).isAbsolute()) {
        words.add(word);
      }
    }
  }

  private void addArgumentFile(String arg) throws IOException {
    File file = new File(arg.startsWith("@") ? arg.substring(1) : "");
    if (file.isAbsolute() && file.isFile()) {
      addWords(new String(Files.readAllBytes(file.toPath()), UTF_8), SEPARATORS + " \t\r\n\"'");
    }
  }

  void refuseExisting() throws RefusedCallException {
    if (!sameFolder && extractsJar()) {
      throw refusal("it would extract into " + jvmFolder + "; run the jar program by its path");
    }
    for (String word : words) {
      if (new File(testFolder, word).exists() || new File(jvmFolder, word).exists()) {
        throw refusal("it cannot take the relative path '" + word + "'; start it with %S or %t");
      }
    }
  }

  void refuseCreated() throws RefusedCallException {
    for (String word : words) {
      if (new File(jvmFolder, word).exists()) {
        throw refusalOfOutput(word);
      }
    }
    for (Map.Entry<String, Map<String, Long>> folder : foldersBefore.entrySet()) {
      if (!listing(folder.getKey()).equals(folder.getValue())) {
        throw refusalOfOutput(folder.getKey());
      }
    }
  }

  private RefusedCallException refusalOfOutput(String word) {
    return refusal(
        "it wrote '" + word + "' to " + new File(jvmFolder, word) + "; start the path with %t");
  }

  private boolean extractsJar() {
    return tool.equals("jar")
        && !args.isEmpty()
        && (args.get(0).matches("-?[a-zA-Z0]*x[a-zA-Z0]*")
            || args.contains("-x")
            || args.contains("--extract"));
  }

  private RefusedCallException refusal(String consequence) {
    return new RefusedCallException(
        "'" + tool + "' runs inside the JVM, not in the test's folder, so " + consequence);
  }
}
