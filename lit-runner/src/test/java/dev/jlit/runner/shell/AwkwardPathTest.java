package dev.jlit.runner.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.util.OneWord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class AwkwardPathTest {
  @TempDir Path root;
  private Bench bench;

  @BeforeEach
  void setUp() throws IOException {
    bench = new Bench(root, "suite");
  }

  private static final String PATH = "/a b/'c' \"d\" $e `f` \\g *?[h] & (i);#~!%{j}<k>|\t";
  private static final List<String> PLAIN_FORMS = List.of("args @", "args '@'", "args \"@\"");
  private static final List<String> SCRIPT_FORMS =
      List.of(
          "sh -c 'args @'",
          "sh -c \"args '@'\"",
          "env A=1 bash -ec 'args \"@\"'",
          "sh -c \"sh -c 'args @'\"");
  private static final List<String> BASH_FORMS =
      List.of(
          "printf %s \"$(args @)\"", "eval args @", "x=@; args \"$x\"", "args $'@'", "(args @)");

  private static String fill(String form, String path) {
    return form.replace("@", OneWord.protect(path));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPathStaysOneWordHoweverItIsQuoted(boolean external) {
    bench.external = external;
    List<String> forms = new ArrayList<>(PLAIN_FORMS);
    forms.addAll(SCRIPT_FORMS);
    forms.addAll(external ? BASH_FORMS : List.of());
    Random random = new Random(1);
    for (String form : forms) {
      StringBuilder shuffled = new StringBuilder("/");
      random.ints(30, 0, PATH.length()).forEach(i -> shuffled.append(PATH.charAt(i)));
      assertThat(bench.output(fill(form, PATH), fill(form, shuffled.toString())))
          .as(form)
          .isEqualTo("[" + PATH + "][" + shuffled + "]");
    }
  }

  @Test
  void theLoggedLineCanBePasted() {
    for (String form : Stream.concat(PLAIN_FORMS.stream(), SCRIPT_FORMS.stream()).toList()) {
      bench.external = false;
      String logged = bench.run(fill(form, PATH)).runLines().get(0).command();
      bench.external = true;
      assertThat(bench.output(logged)).as(logged).isEqualTo("[" + PATH + "]");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x=@; args $x",
        "args `echo @`",
        "args $(dirname @)",
        "for x in @; do args ${x}; done",
        "f() { args $1; }; f @",
        "x=\"$(dirname @)\"; args $x"
      })
  void aScriptThatWouldSplitAPathIsRefused(String form) {
    for (boolean external : List.of(false, true)) {
      bench.external = external;
      String line = external ? form : "sh -c '" + form + "'";
      ScriptResult result = bench.run(fill(line, "/my suite/t"));
      assertThat(result.ending()).isEqualTo(Ending.UNRESOLVED);
      assertThat(result.problem()).contains("would split it");
      assertThat(bench.output(fill(line, "/job%2Fmain~1/t"))).startsWith("[/job%2Fmain~1");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSuiteWorksInAnAwkwardFolderAndLeavesItsSiblingsAlone(boolean external) throws IOException {
    boolean utf8 = "UTF-8".equals(System.getProperty("sun.jnu.encoding"));
    String first = utf8 ? "größe" : "size";
    Path sibling = Files.createDirectory(root.resolve(first));
    Bench awkward = new Bench(root, first + " & 'test' [s]uite*");
    awkward.external = external;
    String[] lines =
        Stream.of(
                "rm -rf @/t && mkdir @/t && cd @/t",
                "cat @/a*.txt >@/t/out",
                "not diff ou? @/b.txt >/dev/null",
                "FileCheck @/check <@/t/out",
                "sh -c 'cat @/t/out | count 2'",
                "cat *")
            .map(form -> fill(form, awkward.folder.toString()))
            .toArray(String[]::new);
    assertThat(awkward.output(lines)).isEqualTo("one\ntwo\n");
    assertThat(sibling).exists();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void xargsNeverSplitsAPathForACommandThatChangesFiles(boolean external) throws IOException {
    bench.external = external;
    Path sibling = Files.createFile(root.resolve("my"));
    Path own = Files.createFile(root.resolve("my file"));
    assertThat(bench.run(fill("echo @ | xargs rm -f", own.toString())).problem()).contains("xargs");
    bench.output(fill("find @ -print0 | xargs -0 rm", own.toString()));
    assertThat(sibling).exists();
    assertThat(own).doesNotExist();
  }

  @Test
  void rmNeverFollowsALink() {
    String links =
        "mkdir d keep; touch keep/f; ln -s ../keep d/in; ln -s keep l; ln -s keep m; ln -s gone n";
    assertThat(bench.output(links, "rm -rf d l/ ''", "rm m n", "not rm -r keep/.", "ls keep", "ls"))
        .isEqualTo("f\na.txt\nb.txt\ncheck\nkeep\n");
  }
}
