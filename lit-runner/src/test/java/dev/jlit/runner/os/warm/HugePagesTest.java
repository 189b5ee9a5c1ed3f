package dev.jlit.runner.os.warm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.os.process.ProcFileSystem;
import dev.jlit.runner.util.FileTrees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A held tool's code on huge pages. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class HugePagesTest extends WithFakeTool {
  private static final int ENOUGH_TO_EARN_COPIES = 200;

  @TempDir Path place;

  @BeforeEach
  void requireCollapse() throws IOException {
    JnaLoader.require();
    String program = tool.program().toString();
    HugeCopy copy = new HugeCopy(new MappedFile(program, FileStamp.of(program)), 0, 1);
    try {
      copy.copy(0);
    } catch (MustStartCold refused) {
      assumeFalse(refused.reason().contains("MADVISE"), "needs huge pages");
      throw refused;
    } finally {
      copy.close();
    }
  }

  @Test
  void usedPagesAreSwappedAndTheCommandSeesTheSame() throws Exception {
    FakeTool large = useLarge("");
    starter.awaitHolder();
    assertThat(copiesIn(large)).as("before they are earned").isEmpty();

    runUntil(() -> String.join("", copiesIn(large)).contains("r-xp"));

    assertSameWarmAndCold();
    assertThat(starter.run("nothing").stdout()).contains("through in " + place);
    assertThat(starter.run("describe").stdout()).doesNotContain("descriptor 3");
    assertThat(copiesIn(large).stream().mapToLong(HugePagesTest::bytes).sum())
        .as("of 18 MiB, 6 are never read")
        .isLessThanOrEqualTo(14 << 20);
    starter.close();
    assertThat(new File("/proc/self/fd").listFiles())
        .noneMatch(descriptor -> target(descriptor).contains("large.so"));
  }

  @Test
  void aPageThatTheLoadHasChangedIsKept() throws Exception {
    FakeTool large = useLarge("");
    String unchanged = starter.runCold("nothing").stdout();
    starter.environment.put("PATCH", "1");

    runUntil(() -> !copiesIn(large).isEmpty());
    runMany();

    assertSameWarmAndCold();
    assertThat(starter.run("nothing").stdout()).isNotEqualTo(unchanged);
  }

  @Test
  void holdersThatAreEquallyAlignedShareOneCopyUntilTheLastHasEnded() {
    Mapping mapping = mappingOfProgram();
    HugePages pages =
        new HugePages(
            new TestWriteScope(List.of(), Long.MAX_VALUE), new Outlook(), starter.cache, () -> 0);
    HugeCopy first = pages.share(mapping, 0, 1);

    assertThat(pages.share(mapping, 0, 1)).isNotNull().isSameAs(first);
    HugeCopy shifted = pages.share(mapping, 4096, 1);
    assertThat(shifted).isNotSameAs(first);
    File descriptor = new File("/proc/self/fd/" + first.descriptor());
    pages.release(first);
    assertThat(target(descriptor)).startsWith("/memfd:");
    pages.release(first);
    assertThat(target(descriptor)).doesNotStartWith("/memfd:");
    pages.release(shifted);
  }

  @Test
  void aToolThatMayReadItsOwnMapsKeepsItsFiles() throws Exception {
    FakeTool large = useLarge("-DNAMES_MAPS");
    runMany();
    assertThat(copiesIn(large)).isEmpty();
  }

  @Test
  void aRecordSparesTheSearchOnlyForTheVerySameFiles() throws IOException {
    Path file = Files.writeString(place.resolve("constants"), "/nope\0");
    assertThat(readsMaps(file)).isFalse();
    Path records = starter.cache.folder("tools").orElseThrow();
    assertThat(FileTrees.names(records)).hasSize(1);
    assertThat(readsMaps(file)).isFalse();

    FileTime date = Files.getLastModifiedTime(file);
    tool.shell("sleep 0.02"); // A tick of the kernel's clock for files.
    Files.setLastModifiedTime(Files.writeString(file, "/maps\0"), date);

    assertThat(readsMaps(file)).isTrue();
    assertThat(readsMaps(file)).isTrue();
    assertThat(FileTrees.names(records)).hasSize(1);
  }

  @Test
  void whereTheKernelRefusesCommandsStayWarm() {
    String out = longSuite().script(tool.program() + " no-huge-pages \"${JLIT[@]}\" -a .").out();

    assertThat(out).contains("PASS: ", " layout\n# note: started warm", "copies: 0");
  }

  @ParameterizedTest
  @CsvSource({"15000, 0", "17000, 1"})
  void theCopiesTakeAtMostAnEighthOfTheFreeMemory(int freeKib, int copies) {
    Workspace suite = longSuite().write("meminfo", "MemAvailable: " + freeKib + " kB");

    String out = suite.scriptWithMounts("mount --bind meminfo /proc/meminfo", "jlit -a .").out();

    assertThat(out).contains("PASS: ", "copies: " + copies);
  }

  @ParameterizedTest
  @CsvSource({
    "0::/a/b, a/b/memory.max=max, 1024000",
    "0::/a/b, a/b/memory.max=900 a/b/memory.current=100 a/memory.max=800 a/memory.current=300, 500",
    "0::/unseen, memory.max=900 memory.current=800 memory.stat=inactive_file_600, 700",
    "4:memory:/a, memory/a/memory.limit_in_bytes=90 memory/a/memory.usage_in_bytes=50, 40",
    "4:memory:/, memory/memory.limit_in_bytes=9223372036854771712, 1024000"
  })
  void freeMemoryIsTheLeastOfTheMachinesAndEachGroups(String group, String files, long free) {
    Workspace root = new Workspace(place);
    root.write("proc/meminfo", "MemFree: 1 kB", "MemAvailable:    1000 kB");
    root.write("proc/self/cgroup", "1:cpu:/a", group);
    for (String file : files.split(" ", -1)) {
      String[] parts = file.split("=", 2);
      root.write("sys/fs/cgroup/" + parts[0], parts[1].replace("file_", "file "));
    }
    assertThat(new FreeMemory(place).getAsLong()).isEqualTo(free);
  }

  private FakeTool useLarge(String flags) {
    return useCopy(
        place,
        "%s -shared -fPIC %s large.c -o large.so; %s -Wl,--no-as-needed $PWD/large.so"
            .formatted(FakeTool.compiler(), flags, FakeTool.linkStatically()));
  }

  /** It earns copies, and then prints how many huge pages jlit holds. */
  private Workspace longSuite() {
    useLarge("");
    String line = "RUN: " + starter.program + " nothing | FileCheck %s\n";
    return new Workspace(folder)
        .withToml()
        .write(
            "a.test",
            line.repeat(ENOUGH_TO_EARN_COPIES) + "RUN: " + starter.program + " layout",
            "RUN: sh %S/count",
            "CHECK: through in")
        .write(
            "count",
            "find /proc/$PPID/fd -lname '/memfd:*large.so*' -exec stat -L -c %b {} + |",
            "  awk '{ pages += int($1 / 4096) } END { print \"copies:\", pages + 0 }'");
  }

  private void runUntil(BooleanSupplier done) throws InterruptedException {
    Workspace.await(() -> starter.run("nothing").warm() && done.getAsBoolean());
  }

  private boolean readsMaps(Path file) throws IOException {
    long inode = FileStamp.of(file.toString()).inode();
    return new MapsReaders(new TestWriteScope(List.of(), Long.MAX_VALUE), starter.cache)
        .includes(List.of(new Mapping(0, 4096, "r--p", 0, inode, file.toString())));
  }

  private void runMany() throws InterruptedException {
    starter.awaitHolder();
    for (int i = 0; i < ENOUGH_TO_EARN_COPIES / 2; i++) {
      starter.run("nothing");
    }
  }

  private void assertSameWarmAndCold() {
    Starter.Ran cold = starter.runCold("backtrace");
    assertThat(starter.run("backtrace"))
        .isEqualTo(new Starter.Ran(cold.end(), cold.stdout(), cold.stderr(), true));
  }

  private static Mapping mappingOfProgram() {
    String program = tool.program().toString();
    return new Mapping(0, 4 << 20, "r-xp", 0, FileStamp.of(program).inode(), program);
  }

  private static List<String> copiesIn(FakeTool held) {
    return held.holders().stream()
        .limit(1)
        .flatMap(
            holder -> ProcFileSystem.read("/proc/" + holder.pid() + "/maps").orElse("").lines())
        .filter(line -> line.contains("/memfd:"))
        .toList();
  }

  private static long bytes(String line) {
    String[] range = line.split("[- ]", 3);
    return Long.parseLong(range[1], 16) - Long.parseLong(range[0], 16);
  }

  private static String target(File link) {
    try {
      return Files.readSymbolicLink(link.toPath()).toString();
    } catch (IOException closed) {
      return "closed";
    }
  }
}
