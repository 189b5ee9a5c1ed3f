package dev.jlit.runner.toolchain;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Masks what differs between two runs or two machines although the tools did the same: temporary
 * names, addresses, hashes, and the folders that it was told of. Every rule about noise is here, so
 * that comparisons, baselines and generated checks agree. It is immutable.
 */
public final class NoiseMask {
  /** The mask of a folder for temporary files. */
  public static final String TEMPORARY = "<tmp>";

  /** The mask of the folder that a toolchain is installed in. */
  public static final String INSTALL = "<install>";

  /** Knows the usual temporary folder, and no other. */
  public static final NoiseMask USUAL = new NoiseMask(List.of()).folder("/tmp", TEMPORARY);

  /** Prefixes that hold much more than one toolchain. */
  private static final Set<String> SHARED_PREFIXES = Set.of("", "/usr", "/usr/local");

  private static final List<Rule> RULES =
      List.of(
          new Rule("-", "(?:-[0-9a-f]{6}){1,4}(?=\\.[A-Za-z]|[/\\\\])", "-*"),
          new Rule("cc", "(?<=<tmp>[/\\\\])cc[A-Za-z0-9]{6}\\b", "cc*"),
          new Rule("tmpxft_", "tmpxft_[0-9a-f]{8}_[0-9a-f]{8}(?:-\\d+)?", "tmpxft_*"),
          new Rule("clang", "(?<=[/\\\\]clang[/\\\\])\\d+(?:\\.\\d+)*(?![\\w.-])", "<version>"),
          new Rule("/gcc", "(/gcc(?:-cross)?/[\\w.]+-[\\w.-]+/)\\d+(?:\\.\\d+)*\\b", "$1<version>"),
          // Round numbers and masks of this length are constants.
          new Rule("0x", "0x(?:0000)?[5-7af][0-9a-f]{5}(?!0{6}|f{5})[0-9a-f]{6}\\b", "<address>"),
          new Rule("==", "==\\d+==", "==*=="),
          new Rule("cuid", "(cuid[=_])[0-9a-f]{5,16}\\b", "$1<hash>"),
          new Rule("__hip_", "(__hip_\\w{1,20}_)[0-9a-f]{10,16}\\b", "$1<hash>"),
          new Rule("_cu_", "(?<=_)[0-9a-f]{8}(_\\d+_\\w{1,200}?_cu_)[0-9a-f]{8}", "<hash>$1<hash>"),
          // Not a decimal number, nor one of PTX's doubles.
          new Rule(
              "",
              "(?<![0-9A-Za-z])(?=[0-9a-f]{14})(?!0d\\d{16}\\b)\\d*+[a-f][0-9a-f]*+(?![A-Za-z])",
              "<hash>"));

  /** CUDA and HIP put a hash of the source's path into some names. */
  public static final Pattern HASHED_NAME =
      Pattern.compile("(?<![\\w=])(?=[\\w=]*?(?:cuid|__hip_|_cu_))[\\w=]+");

  /** Debug information has a hash of the source. */
  public static final Pattern SOURCE_CHECKSUM =
      Pattern.compile("(?<=md5 0x|checksum: \")[0-9a-f]{32}");

  /** The line in {@code a.cu:12:5}, {@code a.cu(12):} or {@code a.s, line 12}. Edits move it. */
  private static final Pattern LINE_NUMBER =
      Pattern.compile(
          "(\\.[A-Za-z][\\w+]{0,7}|<stdin>)(?:(:|[,:] line )\\d+|(\\()\\d+(?=(?:,\\d+)?\\) ?:))");

  /** As in a listing of clang's temporary folder, where no suffix follows. */
  private static final Pattern RANDOM_END = Pattern.compile("(?<=[A-Za-z]-)[0-9a-f]{6}(?![\\w-])");

  private static final Pattern DURATION =
      Pattern.compile("\\b\\d++(?:\\.\\d++)? ?(?:[mun]?s|sec|seconds?)\\b");

  /** Lines that only say which version made the output. */
  private static final Pattern SIGNATURE =
      Pattern.compile(
          "clang version \\d|LLVM version \\d|GCC: \\(|Compiler Build ID|Cuda compilation tools"
              + "|Based on NVVM|^\\d+ (?:errors?|warnings?).* generated");

  /** LLVM's timers, and the bundler's figures, which depend on the hashes in what it packs. */
  private static final Pattern STATISTIC =
      Pattern.compile(
          "(?:Total file size|Binary size \\w+ compression|(?:Dec|C)ompression (?:rate|ratio|speed)"
              + "|Truncated MD5 hash| *Total Execution Time)[^:]{0,30}: "
              + "|.{0,60}---Wall Time---| +\\d+\\.\\d{4} \\( *[\\d.]+%\\)| +-----  ");

  private static final Pattern TEMPORARY_FILE =
      Pattern.compile(
          "[/\\\\](?:[^/\\\\]*-[0-9a-f]{6}(?:[/\\\\][^/\\\\]+|\\.[\\w.]+)|cc[A-Za-z0-9]{6}\\.[\\w.]+"
              + "|tmpxft_[0-9a-f]{8}_[^/\\\\]+)$");

  private static final Pattern DETOUR = Pattern.compile("/(?!\\.\\./)[^/ ,=]+/\\.\\.(?=/|$)");

  /** The first name of an absolute path, which may follow an option as in {@code -I/usr}. */
  private static final Pattern ROOT =
      Pattern.compile("(?:(?<![\\w./\\\\-])(?:-[A-Za-z]+)?)(/[\\w.+-]+)/|\\b[A-Za-z]:[/\\\\]\\w");

  private static final Pattern ANY_ADDRESS = Pattern.compile("0x\\p{XDigit}{8,}");

  private record Rule(String clue, Pattern pattern, String mask) {
    Rule(String clue, String regex, String mask) {
      this(clue, Pattern.compile(regex), mask);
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

  /** The text with a fixed word in the place of each piece of noise. */
  public String mask(String text) {
    String masked = text;
    for (Folder folder : folders) {
      masked = replace(masked, folder);
    }
    for (Rule rule : RULES) {
      if (masked.contains(rule.clue())) {
        masked = rule.pattern().matcher(masked).replaceAll(rule.mask());
      }
    }
    return masked;
  }

  /**
   * Also masks line numbers, which edits move, and random ends of names: for telling failures
   * apart.
   */
  public String maskFailure(String text) {
    String masked = LINE_NUMBER.matcher(mask(text)).replaceAll("$1$2$3*");
    return RANDOM_END.matcher(masked).replaceAll("*").strip();
  }

  public static String withoutDurations(String text) {
    return DURATION.matcher(text).replaceAll("<time>");
  }

  static String withoutAddresses(String text) {
    return ANY_ADDRESS.matcher(text).replaceAll("0x...");
  }

  /** Whether the line only names the tool's version, or holds figures that vary from run to run. */
  public static boolean isNoiseLine(String line) {
    return SIGNATURE.matcher(line).find() || STATISTIC.matcher(line).lookingAt();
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

  private static String replace(String text, Folder folder) {
    int at = text.indexOf(folder.path());
    if (at < 0) {
      return text;
    }
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    while (at >= 0) {
      int end = at + folder.path().length();
      if (startsPath(text, at) && (end == text.length() || !isInName(text.charAt(end)))) {
        masked.append(text, copied, at).append(folder.mask());
        copied = end;
      }
      at = text.indexOf(folder.path(), end);
    }
    return masked.append(text, copied, text.length()).toString();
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
