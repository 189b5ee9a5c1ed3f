package dev.jlit.runner.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds what differs between two runs or two machines although the tools did the same. It leaves a
 * word out only with proof: it is a folder that the mask was told of, or a tool's grammar says that
 * it is made up in that place. A word's shape proves nothing. Other noise is {@link MeasuredNoise
 * measured}, and {@link LocalLabels} are renamed. Comparisons, baselines and generated checks all
 * use these three, so that they agree. It is immutable.
 */
public final class NoiseMask {
  /** The mask of a folder for temporary files. */
  public static final String TEMPORARY = "<tmp>";

  /** The mask of the folder that a toolchain is installed in. */
  public static final String INSTALL = "<install>";

  /** Leaves every path as it is. */
  public static final NoiseMask NO_FOLDERS = new NoiseMask(List.of());

  /** Knows the usual temporary folder, and no other. */
  public static final NoiseMask USUAL = NO_FOLDERS.folder("/tmp", TEMPORARY);

  /** Prefixes that hold much more than one toolchain. */
  private static final Set<String> SHARED_PREFIXES = Set.of("", "/usr", "/usr/local");

  /**
   * nvcc's name for a source file. It may end in a process's id, which then bears on its length.
   */
  private static final String NVCC_MODULE =
      "([0-9a-f]{8})_\\d+_\\w{1,200}?_([0-9a-f]{8})(?:_(\\d+))?";

  /** In each, the groups are the noise. */
  private static final List<Rule> GRAMMARS =
      List.of(
          new Rule(Kind.NAME, "tmpxft_", "tmpxft_([0-9a-f]{8}_[0-9a-f]{8}(?:-\\d+)?)", "*"),
          // nvcc --threads names a step's logs after a thread.
          new Rule(
              Kind.NAME, "tmpxft_", "tmpxft_[\\w-]{19,24}_([0-9a-f]{4,16})_std(?:out|err)", "*"),
          new Rule(
              Kind.VERSION,
              "clang",
              "lib(?:64)?[/\\\\]{1,2}clang[/\\\\]{1,2}(\\d+(?:\\.\\d+)*)(?![\\w.-])",
              "<version>"),
          // The frames of LLVM's and the sanitizers' stack traces, and the sanitizers' headline.
          new Rule(Kind.ADDRESS, "0x", "(?m)^ *#\\d+ +(0x[0-9a-f]{6,16}) ", "<address>"),
          new Rule(
              Kind.ADDRESS,
              "0x",
              "(?m)^\\d+ +[\\w.+-]+ +(0x0000[5-7af][0-9a-f]{11})(?= |$)",
              "<address>"),
          new Rule(
              Kind.ADDRESS,
              " sp 0x",
              "(?:address (0x[0-9a-f]+) (?:at |\\())?pc (0x[0-9a-f]+) bp (0x[0-9a-f]+)"
                  + " sp (0x[0-9a-f]+)",
              "<address>"),
          // LLVM's comment on a debug string, which counts the paths before it.
          new Rule(
              Kind.ADDRESS,
              " string offset=",
              "\" *(?:[#;@]|//) string offset=(\\d+)",
              "<address>"),
          // GoogleTest's time for a test, a suite and the whole program.
          new Rule(
              Kind.TIME, " ms", "(?m)^\\[[ A-Z=-]{10}] .* \\((\\d+ ms)(?: total)?\\)$", "<time>"),
          new Rule(Kind.PROCESS, "==", "(?<![\\w=])==(\\d+)==", "*"),
          new Rule(Kind.HASH, "-cuid=", "-cuid=([0-9a-f]{5,16})\\b", "<hash>"),
          new Rule(
              Kind.HASH,
              "__hip_",
              "__hip_(?:cuid|fatbin|gpubin_handle)_([0-9a-f]{5,16})\\b",
              "<hash>"),
          // A static device symbol that clang must export, and nvcc's name for a source file.
          new Rule(
              Kind.HASH,
              "static",
              "(?:\\.static\\.|__static__)([0-9a-f]{10,16})(?![^\\W_])",
              "<hash>"),
          new Rule(
              Kind.HASH,
              "intern",
              "(?:\\.intern\\.|__intern__)([0-9a-f]{10,16})(?![^\\W_])",
              "<hash>"),
          new Rule(Kind.HASH, "__nv_static_", "__nv_static_(\\d+)__" + NVCC_MODULE, "<hash>"),
          new Rule(Kind.HASH, "_INTERNAL_", "(\\d+)_INTERNAL_" + NVCC_MODULE, "<hash>"),
          new Rule(Kind.HASH, "_GLOBAL__N__", "(\\d+)_GLOBAL__N__" + NVCC_MODULE, "<hash>"),
          new Rule(Kind.HASH, "_cu_", "_([0-9a-f]{8})_\\d+_\\w{1,200}?_cu_([0-9a-f]{8})", "<hash>"),
          // Debug information has a hash of the source, which any comment changes.
          new Rule(Kind.HASH, "CSK_", "CSK_\\w+, checksum: \"([0-9a-f]{32,64})\"", "<hash>"),
          new Rule(Kind.HASH, "md5 0x", "\" md5 0x([0-9a-f]{32})\\b", "<hash>"),
          new Rule(
              Kind.TIME, "Compile time", "ptxas info +: Compile time = ([\\d.]+ ms)", "<time>"));

  /** How LLVM and gcc end the names that they make up. Only a temporary folder has those. */
  private static final Pattern MADE_UP =
      Pattern.compile(
          "(?<=[/\\\\]cc)[A-Za-z0-9]{6}\\b"
              + "|(?<=-)[0-9a-f]{6}(?:-[0-9a-f]{6}){0,3}(?=\\.[A-Za-z]|[/\\\\])");

  /** Right below the temporary folder, a name has the stem of a source, with any blanks in it. */
  private static final Pattern REST_OF_PATH =
      Pattern.compile("(?:[/\\\\][^/\\\\\"'\\n]{1,100}?-[0-9a-f]{6}(?=[./\\\\]))?[^\\s\"',]*");

  /** The line in {@code a.cu:12:5}, {@code a.cu(12):} or {@code a.s, line 12}. Edits move it. */
  private static final Pattern LINE_NUMBER =
      Pattern.compile(
          "(\\.[A-Za-z][\\w+]{0,7}|<stdin>)(?:(:|[,:] line )\\d+|(\\()\\d+(?=(?:,\\d+)?\\) ?:))");

  /** How compilers sign their output. */
  private static final Pattern SIGNATURE =
      Pattern.compile(
          "(?:[A-Z]\\w* ){0,3}(?:clang|LLVM) version \\d[\\w.+~-]*(?: \\([^()\"]*\\))?"
              + "|GCC: \\([^()\"]*\\) \\d[\\d. ]*(?:\\([^()\"]*\\))?|Compiler Build ID: \\S+"
              + "|Cuda compilation tools, release [\\d.]+, V[\\d.]+|Based on NVVM \\S+");

  private static final Pattern TEMPORARY_FILE =
      Pattern.compile(
          "[/\\\\](?:[^/\\\\]*-[0-9a-f]{6}(?:[/\\\\][^/\\\\]+|\\.[\\w.]+)|cc[A-Za-z0-9]{6}\\.[\\w.]+"
              + "|tmpxft_[0-9a-f]{8}_[^/\\\\]+)$");

  private static final Pattern DETOUR =
      Pattern.compile("/(?!\\.\\./)[^/ ,=\\n]+/\\.\\.(?=/|\\r?\\n|$)");

  /** The first name of an absolute path, which may follow an option as in {@code -I/usr}. */
  private static final Pattern ROOT =
      Pattern.compile("(?:(?<![\\w./\\\\-])(?:-[A-Za-z]+)?)(/[\\w.+-]+)/|\\b[A-Za-z]:[/\\\\]\\w");

  private static final Pattern ANY_ADDRESS = Pattern.compile("0x\\p{XDigit}{8,}");

  /** What a piece of noise is. */
  public enum Kind {
    FOLDER,
    /** The made-up part of a temporary file's name. */
    NAME,
    /** Hexadecimal digits. */
    HASH,
    ADDRESS,
    PROCESS,
    VERSION,
    TIME
  }

  /**
   * One piece of noise in a text.
   *
   * @param mask the word that stands for it
   */
  public record Span(int start, int end, Kind kind, String mask) {}

  /** Only a text with the {@code clue} in it is searched. */
  private record Rule(Kind kind, String clue, Pattern pattern, String mask) {
    Rule(Kind kind, String clue, String regex, String mask) {
      this(kind, clue, Pattern.compile(regex), mask);
    }
  }

  private record Folder(String path, String mask) {}

  /** The longest comes first, since one may lie in another. */
  private final List<Folder> folders;

  private NoiseMask(List<Folder> folders) {
    this.folders = folders;
  }

  /** Also masks an absolute path, with and without its links resolved. The root is left alone. */
  public NoiseMask folder(Path path, String mask) {
    return folder(path.toString(), mask).folder(real(path).toString(), mask);
  }

  /** Also masks a path as it is written, which may be one of another machine. */
  public NoiseMask folder(String path, String mask) {
    if (path.length() < 2 || folders.stream().anyMatch(known -> known.path().equals(path))) {
      return this;
    }
    List<Folder> more = new ArrayList<>(folders);
    more.add(new Folder(path, mask));
    if (path.contains(" ")) {
      more.add(new Folder(path.replace(" ", "\\ "), mask)); // As make and depfiles spell it.
    }
    if (path.contains("\\")) {
      more.add(new Folder(path.replace("\\", "\\\\"), mask));
      more.add(new Folder(path.replace('\\', '/'), mask));
    }
    more.sort(Comparator.comparingInt(folder -> -folder.path().length()));
    return new NoiseMask(List.copyOf(more));
  }

  /** Also masks where a program of this machine is installed, with its links resolved or not. */
  public NoiseMask installOf(Path program) {
    return installOf(program.toString()).installOf(real(program).toString());
  }

  /** Also masks the folder above the {@code bin} that holds a program, unless all share it. */
  public NoiseMask installOf(String program) {
    int bin = program.replace('\\', '/').lastIndexOf("/bin/");
    String prefix = bin < 0 ? "" : program.substring(0, bin);
    return SHARED_PREFIXES.contains(prefix) ? this : folder(prefix, INSTALL);
  }

  /** The same mask for text in which each character stands for one byte of UTF-8 or of a binary. */
  public NoiseMask overBytes() {
    return new NoiseMask(
        folders.stream()
            .map(
                folder ->
                    new Folder(
                        new String(folder.path().getBytes(UTF_8), ISO_8859_1), folder.mask()))
            .toList());
  }

  /** Each piece of noise in the text, in order. None overlaps another. */
  public List<Span> spans(String text) {
    NavigableMap<Integer, Span> found = new TreeMap<>();
    for (Folder folder : folders) {
      addFolder(text, folder, found);
    }
    for (Span folder : found.isEmpty() ? List.<Span>of() : List.copyOf(found.values())) {
      if (folder.mask().equals(TEMPORARY)) {
        addMadeUpNames(text, folder.end(), found);
      }
    }
    for (Rule rule : GRAMMARS) {
      if (text.contains(rule.clue())) {
        rule.pattern().matcher(text).results().forEach(match -> addGroups(match, rule, found));
      }
    }
    return found.isEmpty() ? List.of() : List.copyOf(found.values());
  }

  /** The text with a fixed word in the place of each piece of noise. */
  public String mask(String text) {
    List<Span> spans = spans(text);
    if (spans.isEmpty()) {
      return text;
    }
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    for (Span span : spans) {
      masked.append(text, copied, span.start()).append(span.mask());
      copied = span.end();
    }
    return masked.append(text, copied, text.length()).toString();
  }

  /** Also masks the line numbers of places, which edits move: for telling failures apart. */
  public String maskFailure(String text) {
    return LINE_NUMBER.matcher(mask(text)).replaceAll("$1$2$3*").strip();
  }

  /** The line without the version by which a compiler signs its output. */
  public static String withoutSignature(String line) {
    boolean may =
        line.contains(" version ")
            || line.contains("GCC: ")
            || line.startsWith("Cuda c")
            || line.startsWith("// ");
    // A version in a message is part of what it says.
    return may && Diagnostic.in(line).isEmpty()
        ? SIGNATURE.matcher(line).replaceAll("<version>")
        : line;
  }

  static String withoutAddresses(String text) {
    return ANY_ADDRESS.matcher(text).replaceAll("0x...");
  }

  /** The folder of a file whose name a driver made up; empty for any other file. */
  public static Optional<String> temporaryFolderOf(String file) {
    Matcher name = TEMPORARY_FILE.matcher(file);
    return name.find() ? Optional.of(file.substring(0, name.start())) : Optional.empty();
  }

  /** Whether the text holds an absolute path that starts in a folder of this machine. */
  public static boolean holdsLocalPath(String text) {
    return ROOT.matcher(text)
        .results()
        .map(root -> root.group(1))
        .anyMatch(
            folder -> folder == null || (!folder.equals("/dev") && new File(folder).isDirectory()));
  }

  /** The text with {@code folder/..} and {@code ./} taken out of its paths. */
  public static String withDirectPaths(String text) {
    String before = "";
    String after = text.replace("/./", "/");
    while (after.contains("/..") && !after.equals(before)) {
      before = after;
      after = DETOUR.matcher(before).replaceAll("");
    }
    return after;
  }

  private static void addFolder(String text, Folder folder, NavigableMap<Integer, Span> found) {
    int at = text.indexOf(folder.path());
    while (at >= 0) {
      int end = at + folder.path().length();
      Map.Entry<Integer, Span> before = found.lowerEntry(at);
      if ((before == null || before.getValue().end() < at)
          && startsPath(text, at)
          && (end == text.length() || !isInName(text.charAt(end)))) {
        add(new Span(at, end, Kind.FOLDER, folder.mask()), found);
      }
      at = text.indexOf(folder.path(), end);
    }
  }

  private static void addMadeUpNames(String text, int start, NavigableMap<Integer, Span> found) {
    Matcher path = REST_OF_PATH.matcher(text).region(start, text.length());
    if (path.lookingAt()) {
      MADE_UP
          .matcher(text)
          .region(start, path.end())
          .results()
          .forEach(name -> add(new Span(name.start(), name.end(), Kind.NAME, "*"), found));
    }
  }

  private static void addGroups(MatchResult match, Rule rule, NavigableMap<Integer, Span> found) {
    for (int group = 1; group <= match.groupCount(); group++) {
      if (match.start(group) >= 0) {
        add(new Span(match.start(group), match.end(group), rule.kind(), rule.mask()), found);
      }
    }
  }

  /** Of two that overlap, the one that was found first stays. */
  private static void add(Span span, NavigableMap<Integer, Span> found) {
    Map.Entry<Integer, Span> before = found.lowerEntry(span.end());
    if (before == null || before.getValue().end() <= span.start()) {
      found.put(span.start(), span);
    }
  }

  /** A path may follow an option's letters, as in {@code -I/usr}, but not another folder. */
  private static boolean startsPath(String text, int at) {
    int start = at;
    while (start > 0 && isInName(text.charAt(start - 1))) {
      start--;
    }
    boolean inPath = start > 0 && ("/>" + File.separator).indexOf(text.charAt(start - 1)) >= 0;
    return start == at
        ? !text.startsWith(">", at - 1) || !endsMask(text, at)
        : text.charAt(start) == '-' && !inPath;
  }

  private static boolean endsMask(String text, int end) {
    int start = end - 1;
    while (start > 0 && Character.isLetter(text.charAt(start - 1))) {
      start--;
    }
    return text.startsWith("<", start - 1);
  }

  private static boolean isInName(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '-';
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      return path;
    }
  }
}
