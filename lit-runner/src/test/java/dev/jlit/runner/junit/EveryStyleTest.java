package dev.jlit.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.run.RunOptions;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.DiscoverySelector;

/** What the engine, dynamic tests and annotated methods all do under the real launcher. */
class EveryStyleTest {
  @TempDir Path root;
  private Workspace workspace;

  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @ValueSource(classes = {Engine.class, Dynamic.class, Annotated.class})
  private @interface InEveryStyle {}

  private static class Commands implements LitSetup {
    @Override
    public void configure(RunOptions options) {
      CyclicBarrier barrier = new CyclicBarrier(2);
      options.command("meet", call -> barrier.await(30, TimeUnit.SECONDS) < 0 ? 1 : 0);
      options.command("crash", call -> Integer.parseInt("bug"));
      options.command(
          "say",
          call -> {
            System.out.println(String.join(" ", call.args()));
            return 0;
          });
    }
  }

  @LitSuite("lit")
  private static class Engine extends Commands {}

  @LitSuite("other")
  private static class OtherEngine {}

  static class Dynamic {
    @TestFactory
    Stream<DynamicNode> tests() {
      RunOptions options = LauncherContext.current().settings.newOptions();
      new Commands().configure(options);
      return LitTests.of(Path.of("lit"), options);
    }
  }

  static class Annotated extends Commands {
    @LitTest("lit")
    void tests() {}
  }

  @BeforeEach
  void startSuite() {
    workspace =
        new Workspace(root.resolve("lit"))
            .withToml("[params]\nword = 'default'\n[substitutions]\n'%word' = '%{word}'");
    new Workspace(root.resolve("other")).withToml().write("other.test", "RUN: echo");
  }

  private Kit run(Class<?> style, String... settings) {
    return Kit.launch(root, List.of(selectClass(style)), settings);
  }

  /** The container that a fault of the whole run fails. */
  private static String whole(Class<?> style) {
    return style == Engine.class ? "Engine" : "tests()";
  }

  @InEveryStyle
  void filesRunAtOnceOnTheWorkersThatASettingAsksFor(Class<?> style) {
    workspace.write("a.test", "RUN: meet").write("sub/b.test", "RUN: meet");
    assertThat(run(style, "jlit.workers=2").outcomes())
        .containsExactlyInAnyOrder("a.test SUCCESSFUL", "sub/b.test SUCCESSFUL");
  }

  @InEveryStyle
  void theIdOfTheFirstFileRunsNoOther(Class<?> style) throws IOException {
    workspace.write("a.test", "RUN: echo").write("b.test", "RUN: echo > ran");
    var id = run(style).node("a.test").getUniqueId();
    Files.delete(workspace.path("ran"));
    assertThat(Kit.launch(root, List.of(selectUniqueId(id))).outcomes())
        .containsExactly("a.test SUCCESSFUL");
    assertThat(workspace.path("ran")).doesNotExist();
  }

  @InEveryStyle
  void aMatrixRunsEachCell(Class<?> style) {
    workspace.write("a.test", "RUN: say %word | FileCheck %s", "CHECK: one");
    assertThat(run(style, "jlit.matrix.word=one,two").outcomes())
        .containsExactlyInAnyOrder("a.test [word=one] SUCCESSFUL", "a.test [word=two] FAILED");
  }

  @InEveryStyle
  void aCommandsExceptionIsTheCause(Class<?> style) {
    workspace.write("a.test", "RUN: crash");
    assertThat(run(style).thrown("a.test")).hasCauseInstanceOf(NumberFormatException.class);
  }

  @InEveryStyle
  void anUpdateUsesTheJavaCommands(Class<?> style) {
    workspace.write("a.test", "RUN: say add r1 r2 | FileCheck %s", "CHECK: add r1 r3");
    assertThat(run(style, "jlit.update=true").outcomes()).containsExactly("a.test FAILED");
    assertThat(workspace.read("a.test")).contains("CHECK: add r1 r2");
  }

  @InEveryStyle
  void aBaselineExcusesKnownFailuresAndNothingElse(Class<?> style) throws IOException {
    workspace.write("known.test", "RUN: not say");
    Stream.of("breaks", "goes", "hides")
        .forEach(name -> workspace.write(name + ".test", "RUN: say"));
    run(style, "jlit.writeBaseline=base.json");
    assertThat(run(style, "jlit.baseline=base.json").outcomes())
        .contains("known.test ABORTED")
        .noneMatch(outcome -> outcome.endsWith("FAILED"));

    workspace
        .write("breaks.test", "RUN: not say")
        .write("hides.test", "UNSUPPORTED: true", "RUN: say");
    Files.delete(workspace.path("goes.test"));
    Kit kit = run(style, "jlit.baseline=base.json");
    assertThat(kit.thrown("breaks.test")).hasMessageContaining("was PASS, is FAIL");
    assertThat(kit.thrown("hides.test")).hasMessageContaining("was PASS, is UNSUPPORTED");
    assertThat(kit.thrown(whole(style))).hasMessageContaining("goes.test: was PASS, is gone");
  }

  @InEveryStyle
  void aRunThatExecutesNoTestFails(Class<?> style) {
    workspace.write("a.test", "UNSUPPORTED: true", "RUN: echo");
    assertThat(run(style).thrown(whole(style))).hasMessageContaining("no test was executed");
    assertThat(run(style, "jlit.allowEmptyRuns=true").outcomes()).hasSize(1);
  }

  @InEveryStyle
  void anUnknownSettingFails(Class<?> style) {
    workspace.write("a.test", "RUN: echo");
    assertThat(run(style, "jlit.filtre=a").thrown(style == Engine.class ? "discovery" : "tests()"))
        .hasMessageContaining("unknown setting jlit.filtre");
  }

  @InEveryStyle
  void aFilterOrParamFailsTheBuildOnlyIfNoSuiteUsesIt(Class<?> style) {
    workspace.write("a.test", "RUN: echo");
    var both = List.<DiscoverySelector>of(selectClass(style), selectClass(OtherEngine.class));
    assertThat(Kit.launch(root, both, "jlit.filter=other", "jlit.param.word=x").outcomes())
        .contains("other.test SUCCESSFUL")
        .noneMatch(outcome -> outcome.endsWith("FAILED"));
    assertThatThrownBy(() -> Kit.launch(root, both, "jlit.filter=neither"))
        .hasMessageContaining("jlit.filter did not match any tests");
    assertThatThrownBy(() -> Kit.launch(root, both, "jlit.param.wrod=x"))
        .hasMessageContaining("no suite of this run reads jlit.param.wrod");
  }

  @InEveryStyle
  void inAModuleOutputsGoUnderTargetAndAFailureEndsWithItsRerun(Class<?> style) {
    new Workspace(root)
        .write("pom.xml", "<modules><module>back end</module></modules>")
        .write("back end/pom.xml", "<project/>");
    Path module = root.resolve("back end");
    new Workspace(module.resolve("lit")).withToml().write("a.test", "RUN: not echo %t");
    Throwable failure = Kit.launch(module, List.of(selectClass(style))).thrown("a.test");
    assertThat(failure.getMessage())
        .contains("| target/lit/suite-", "\nRerun: mvn test -pl 'back end' -am ")
        .endsWith(style == Engine.class ? "#a.test'" : "#tests' '-Djlit.filter=^s :: a\\.test$'");
    assertThat(module.resolve("lit").toFile().list()).containsOnly("lit.toml", "a.test");
    assertThat(Kit.launch(module, List.of(selectClass(style)), "jlit.filter=elsewhere").outcomes())
        .noneMatch(outcome -> outcome.endsWith("FAILED"));
  }

  @Test
  void gradlesRerunNamesTheModuleAndKeepsTheFilesDotFromTheClass() {
    new Workspace(root)
        .write("settings.gradle", "")
        .write("gradlew", "")
        .write("a/b/build.gradle", "");
    assertThat(BuildProject.in(root.resolve("a/b")).rerun("p.C", "x/y.test", new JUnitSettings()))
        .isEqualTo("./gradlew :a:b:test --tests 'p.C*.x/y.test'");
  }

  @Test
  void eachRunOfABuildKeepsItsOwnPageAndNoneReplacesATest() {
    workspace.write("a.test", "RUN: echo");
    List<DiscoverySelector> both = List.of(selectClass(Engine.class), selectClass(Dynamic.class));
    Kit.launch(root, both, "jlit.html=pages/lit.html");
    assertThat(root.resolve("pages").toFile().list((folder, name) -> name.endsWith(".html")))
        .hasSize(2)
        .contains("lit.html");
    assertThat(run(Engine.class, "jlit.html=lit/a.test").thrown("Engine"))
        .hasMessageContaining("a report would overwrite");
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  static class Surrounded extends Commands {
    private int prepared;

    @Override
    public void configure(RunOptions options) {
      options.command("prepared", call -> prepared-- == 1 ? 0 : 1);
    }

    @BeforeEach
    void prepare() {
      prepared++;
    }

    @LitTest("lit")
    void eachFile() {}
  }

  @Test
  void aFileRunsAfterItsBeforeEachMethod() {
    Stream.of("a", "b", "c").forEach(name -> workspace.write(name + ".test", "RUN: prepared"));
    assertThat(run(Surrounded.class).outcomes()).hasSize(3).allMatch(o -> o.endsWith("SUCCESSFUL"));
  }
}
