package dev.jlit.runner.ci.drift;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.result.Printed;
import dev.jlit.runner.toolchain.NoiseLines;
import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.toolchain.ToolNames;
import dev.jlit.runner.toolchain.jobs.JobLog;
import dev.jlit.runner.toolchain.jobs.JobMask;
import dev.jlit.runner.util.IoErrors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes an {@link Observation} of one command's outputs, in memory that its limits bound. */
final class OutputReader {
  /** How many lines of a long text are compared as lines. */
  private static final int HEAD_LINES = 1000;

  /** Every driver's account of its jobs has one of these. */
  private static final List<String> JOB_CLUES =
      List.of("\"-", " -o ", "#$ ", " -cc1", "InstalledDir: ", "gcc version ");

  private static final Pattern SPEAKER =
      Pattern.compile("([^\\s:]+): (?=(?:fatal )?error|warning|note|remark)");

  /** Build tools quote a path only if the folder, which is masked, has a blank in it. */
  private static final Pattern QUOTED_PATH =
      Pattern.compile("\"([^\"\\s]{0,80}?(?:%[st]|<suite>|<output>)[^\"\\s]*+)\"");

  private final NoiseMask known;
  private final String checkout;
  private final ReadLimits limits;
  private final StringBuilder text = new StringBuilder();
  private final Map<String, List<String>> files = new TreeMap<>();
  private final Map<String, Binary> binaries = new TreeMap<>();
  private long namedChars;
  private String gap = "";

  /** {@code known} has the folders of the command's own test or build, which is in the checkout. */
  OutputReader(NoiseMask known, Path checkout, ReadLimits limits) {
    this.known = known;
    this.checkout = checkout.toString();
    this.limits = limits;
  }

  void addText(String printed) {
    text.append(printed).append(printed.isEmpty() || printed.endsWith("\n") ? "" : "\n");
  }

  /** The name is what a row calls it if it is no text. */
  void addStream(String name, Printed.Content content) {
    read(name, content, this::addText);
  }

  /** Adds a file that the command wrote in the place of printing. */
  void addFile(Path file) {
    if (Files.isRegularFile(file) && !file.startsWith("/dev")) {
      read(known.mask(file.toString()), () -> Files.newInputStream(file), this::addText);
    }
  }

  /** Adds a file that is compared under its own name. */
  void addNamedFile(Path file) {
    String name = known.mask(file.toString());
    Consumer<String> ifText =
        whole -> {
          namedChars += whole.length();
          files.put(name, linesOf(QUOTED_PATH.matcher(known.mask(whole)).replaceAll("$1"), ""));
        };
    if (namedChars > limits.binaryBytes()) {
      addGap(Printed.TOO_LONG);
    } else {
      read(name, () -> Files.newInputStream(file), ifText);
    }
  }

  /** The first reason stays; "" is none. */
  void addGap(String reason) {
    gap = gap.isEmpty() ? reason : gap;
  }

  /** {@code program} is the name by which the command may sign its messages. */
  Observation finish(String ending, String program) {
    String whole = text.toString();
    StringBuilder others = new StringBuilder();
    JobLog log =
        JOB_CLUES.stream().anyMatch(whole::contains)
            ? JobLog.parseForComparing(whole, line -> others.append(line).append('\n'))
            : JobLog.parse("");
    // Without jobs, a driver's account of itself is what was asked for, as by --version.
    boolean isAllText =
        log.calls().isEmpty() && (others.isEmpty() || ending.equals(Observation.SUCCESS));
    JobMask names = JobMask.forComparing(log, known);
    Listing listing =
        Listing.of(linesOf(names.mask(isAllText ? whole : others.toString()), program));
    return new Observation(
        ending,
        ObservedJob.allOf(log, names),
        listing.otherLines(),
        listing.functions(),
        files,
        binaries,
        gap);
  }

  private List<String> linesOf(String masked, String program) {
    List<String> all = masked.lines().toList();
    List<String> lines = new ArrayList<>();
    all.stream()
        .peek(line -> limits.stopIfCancelled())
        .filter(NoiseLines.among(all).negate())
        .forEach(line -> lines.add(withPlainSpeaker(NoiseMask.withoutSignature(line), program)));
    return lines;
  }

  /** {@code clang-19: warning:} and {@code clang-22: warning:} say the same. */
  private static String withPlainSpeaker(String line, String program) {
    if (!line.contains(": ")) {
      return line;
    }
    Matcher speaker = SPEAKER.matcher(line);
    if (!speaker.lookingAt()) {
      return line;
    }
    String name = speaker.group(1);
    boolean isTool =
        ToolNames.isDriver(name)
            || ToolNames.isBackEnd(name)
            || ToolNames.fileName(name).equals(program);
    return isTool ? ToolNames.of(name) + line.substring(name.length()) : line;
  }

  private void read(String name, Printed.Content content, Consumer<String> ifText) {
    try (InputStream input = content.open()) {
      byte[] start = input.readNBytes(limits.textBytes() + 1);
      boolean isWhole = start.length <= limits.textBytes();
      int head = isWhole ? start.length : endOfHead(start);
      Optional<String> decoded = decode(start, head);
      if (decoded.isEmpty()) {
        binaries.put(name, Binary.read(from(0, start, input), known, checkout, limits));
        return;
      }
      ifText.accept(decoded.get());
      if (!isWhole) {
        binaries.put(
            Binary.REST + name, Binary.ofLongText(from(head, start, input), known, limits));
      }
    } catch (ReadLimits.TooLongException e) {
      addGap(Printed.TOO_LONG);
    } catch (IOException e) {
      addGap("an output cannot be read: " + IoErrors.describe(e));
    }
  }

  /** A count of lines, unlike one of bytes, does not depend on the lengths of paths. */
  private static int endOfHead(byte[] start) {
    int lines = 0;
    for (int i = 0; i < start.length; i++) {
      if (start[i] == '\n' && ++lines == HEAD_LINES) {
        return i + 1;
      }
    }
    return 0;
  }

  /** Empty unless the first bytes, up to {@code end}, are text. */
  private static Optional<String> decode(byte[] start, int end) {
    for (byte each : start) {
      if (each == 0) {
        return Optional.empty();
      }
    }
    try {
      return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(start, 0, end)).toString());
    } catch (CharacterCodingException notText) {
      return Optional.empty();
    }
  }

  private static InputStream from(int offset, byte[] start, InputStream rest) {
    return new SequenceInputStream(
        new ByteArrayInputStream(start, offset, start.length - offset), rest);
  }
}
