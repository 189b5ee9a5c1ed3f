package dev.jlit.runner.os.warm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which commands one holder serves although their environments differ. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class VariableReadsTest extends WithFakeTool {
  @Test
  void variablesThatTheLoadNeverReadMayBeAddedChangedAndRemoved() throws Exception {
    starter.environment.put("GONE", "1");
    String layout = starter.runWarm("layout").stdout();

    starter.environment.remove("GONE");
    starter.environment.put("ADDED", "2");
    starter.environment.put("PATH", "/bin");

    assertThat(starter.run("layout").stdout()).isEqualTo(layout);
    assertThat(starter.run("describe").stdout())
        .isEqualTo(starter.runCold("describe").stdout())
        .contains("ADDED=2", "PATH=/bin")
        .doesNotContain("GONE");
  }

  @Test
  void aVariableThatIsReadAtLoadIsNeverStale() throws Exception {
    starter.awaitHolder();
    for (String value : new String[] {"zork", "", "other"}) {
      starter.environment.put("PRODUCER", value);
      assertThat(starter.run("describe").stdout()).contains("producer: " + value + ",");
      assertThat(starter.runWarm("describe").stdout()).contains("producer: " + value + ",");
    }
    starter.environment.remove("PRODUCER");
    assertThat(starter.run("describe").stdout()).contains("producer: none,");
  }

  @ParameterizedTest
  @CsvSource({
    "secure-getenv, CHOICE",
    "built-name, CHOICE",
    "walk-environ, CHOICE",
    "walk-envp, CHOICE",
    "locale, LC_NUMERIC"
  })
  void norIsOneThatIsFoundInAnotherWay(String deed, String name) throws Exception {
    starter.environment.put("AT_LOAD", deed);
    assertThat(starter.runWarm("version").stdout()).isEqualTo("old\n");

    starter.environment.put(name, "1");

    assertThat(starter.run("version").stdout()).isEqualTo("chosen\n");
  }

  @Test
  void norIsOneWithAVeryLongName() throws Exception {
    starter.environment.put("AT_LOAD", "long-name");
    assertThat(starter.runWarm("version").stdout()).isEqualTo("old\n");
    starter.environment.put("X".repeat(5000), "1");
    assertThat(starter.run("version").stdout()).isEqualTo("chosen\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LD_LIBRARY_PATH", "MALLOC_PERTURB_"})
  void norIsOneThatTheLoaderReads(String name) throws Exception {
    String layout = starter.runWarm("layout").stdout();

    starter.environment.put(name, "7");

    assertThat(starter.run("layout").stdout()).isNotEqualTo(layout);
  }

  @Test
  void getenvIsFoundWhereNmShowsIt() throws Exception {
    String libc = tool.shell(FakeTool.compiler() + " -print-file-name=libc.so.6").strip();
    String[] row = tool.shell("nm -DS " + libc + " | grep ' getenv\\>'").split(" ", -1);

    assertThat(ElfFile.findSymbol(Path.of(libc), "getenv", 1))
        .isEqualTo(new ElfFile.Symbol(1 + Long.parseLong(row[0], 16), Long.parseLong(row[1], 16)));
    assertThat(ElfFile.findSymbol(Path.of(libc), "geten", 0)).isNull();
  }
}
