package dev.jlit.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClasspathRoots;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectDirectory;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectFile;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.command.ToolCommand;
import dev.jlit.runner.suite.python.VariantsTest;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.DirectorySource;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.testkit.engine.EngineTestKit;

class EngineSelectorTest {
  private static final List<String> ALL =
      List.of("a.test SUCCESSFUL", "sub/b.test SUCCESSFUL", "sub/deep/c.test SUCCESSFUL");

  @TempDir Path root;
  private Workspace workspace;

  // Private, so that scanning the class path for tests leaves them out.
  @LitSuite("my suite")
  private static class Marker {}

  @LitSuite({"my suite", "my suite/empty"})
  private static class WithEmptyFolder {}

  @LitSuite("missing")
  private static class WithMissingFolder {}

  @LitSuite({})
  private static class WithNoPath {}

  @BeforeEach
  void writeSuite() {
    workspace =
        new Workspace(root.resolve("my suite"))
            .withToml()
            .write("a.test", "", "RUN: echo a", "RUN: echo b")
            .write("sub/b.test", "RUN: echo b")
            .write("sub/lit.local.toml", "timeout = 50")
            .write("sub/deep/c.test", "RUN: echo c")
            .write("empty/notes.txt", "no test");
  }

  @Test
  void eachVariantOfAFileIsANodeThatCanBeSelected() {
    Workspace levels = new Workspace(root.resolve("levels")).withPython(VariantsTest.LEVELS);
    levels.write("sub/a.test", "RUN: echo %level | grep O0");
    Kit all = run(selectDirectory(levels.path("sub").toFile()));
    assertThat(all.outcomes())
        .containsExactlyInAnyOrder("sub/a.test:O0 SUCCESSFUL", "sub/a.test:O2 FAILED");
    assertThat(all.place("sub/a.test:O2")).isEqualTo("a.test:1");
    assertThat(run(selectUniqueId(all.node("sub/a.test:O2").getUniqueId())).outcomes())
        .containsExactly("sub/a.test:O2 FAILED");
  }

  private Kit run(DiscoverySelector... selectors) {
    return new Kit(request(selectors));
  }

  private EngineTestKit.Builder request(DiscoverySelector... selectors) {
    return Kit.jlit("files", selectors).configurationParameter("jlit.folder", root.toString());
  }

  private DiscoverySelector directory(String name) {
    return selectDirectory(workspace.path(name).toString());
  }

  private DiscoverySelector file(String name) {
    return selectFile(workspace.path(name).toString());
  }

  @Test
  void aMarkedClassHoldsItsSuiteAndHasAClassSource() {
    Kit kit = run(selectClass(Marker.class));
    assertThat(kit.outcomes()).containsExactlyInAnyOrderElementsOf(ALL);
    assertThat(kit.lineage("sub/deep/c.test"))
        .containsExactly("Marker", "s", "sub", "deep", "sub/deep/c.test");
    assertThat(kit.node("Marker").getSource()).contains(ClassSource.from(Marker.class));
  }

  @Test
  void classesWithoutTheMarkerAndOtherEnginesIdsAreIgnored() {
    assertThat(run(selectClass(Kit.class), selectUniqueId("[engine:other]/[class:X]")).outcomes())
        .isEmpty();
  }

  @Test
  void scanningFindsMarkedClassesAndHeedsNameFilters() throws Exception {
    Path classes = root.resolve("classes");
    new Workspace(root)
        .write(
            "Found.java",
            "package p; @dev.jlit.runner.junit.LitSuite(\"my suite\") class Found {}");
    String source = root.resolve("Found.java").toString();
    ToolCommand.find("javac")
        .run(System.out, System.err, "-proc:none", "-d", classes.toString(), source);
    ClassLoader original = Thread.currentThread().getContextClassLoader();
    try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, original)) {
      Thread.currentThread().setContextClassLoader(loader);
      assertThat(run(selectPackage("p")).outcomes()).hasSameElementsAs(ALL);
      assertThat(run(selectClasspathRoots(Set.of(classes)).get(0)).outcomes())
          .hasSameElementsAs(ALL);
      Filter<String> others = ClassNameFilter.includeClassNamePatterns(".*Test");
      assertThat(new Kit(request(selectPackage("p")).filters(others)).outcomes()).isEmpty();
    } finally {
      Thread.currentThread().setContextClassLoader(original);
    }
  }

  @Test
  void filesAndDirectoriesOfOneSuiteShareATree() {
    Kit kit = run(file("a.test"), directory("sub/deep"), file("sub/deep/c.test"));
    assertThat(kit.outcomes()).containsExactlyInAnyOrder(ALL.get(0), ALL.get(2));
    assertThat(kit.node("s").getChildren()).hasSize(2);
  }

  @Test
  void aFileNeedsNoConfig() {
    Path lone = new Workspace(root).write("lone/x.c", "// RUN: echo").path("lone/x.c");
    UniqueId id = run(selectFile(lone.toString())).node("lone :: x.c").getUniqueId();
    assertThat(run(selectUniqueId(id)).outcomes()).containsExactly("lone :: x.c SUCCESSFUL");
  }

  @Test
  void theUniqueIdOfAFileOrFolderSelectsJustThat() {
    for (DiscoverySelector first : List.of(selectClass(Marker.class), directory(""))) {
      Kit all = run(first);
      assertThat(run(selectUniqueId(all.node("sub/b.test").getUniqueId())).outcomes())
          .containsExactly(ALL.get(1));
      assertThat(run(selectUniqueId(all.node("sub").getUniqueId())).outcomes())
          .containsExactlyInAnyOrder(ALL.get(1), ALL.get(2));
    }
  }

  @Test
  void idsAndPathsAddUp() {
    UniqueId id = run(directory("")).node("sub/b.test").getUniqueId();
    assertThat(run(selectUniqueId(id), file("sub/deep/c.test"), file("sub/b.test")).outcomes())
        .containsExactlyInAnyOrder(ALL.get(1), ALL.get(2));
  }

  @Test
  void theUniqueIdOfARunLineRunsItsWholeFile() {
    UniqueId id = Kit.runLines(directory("")).node("line 3").getUniqueId();
    assertThat(Kit.runLines(selectUniqueId(id)).outcomes())
        .containsExactly("line 2 SUCCESSFUL", "line 3 SUCCESSFUL");
  }

  @Test
  void cellsAndSuitesOfTheSameNameStayApart() {
    workspace.withToml("[params]\nx = 'p'\n[matrix]\nx = ['p', 'q']");
    new Workspace(workspace.path("inner")).withToml().write("a.test", "RUN: not echo");
    assertThat(run(directory("")).outcomes())
        .map(outcome -> outcome.replace(workspace.path("").toString(), "."))
        .contains(
            "a.test [x=p] in . SUCCESSFUL",
            "a.test [x=q] in . SUCCESSFUL",
            "a.test in ./inner FAILED")
        .hasSize(7);
  }

  @Test
  void aLeafsNameSetsItApartInAFlatReport() {
    assertThat(run(directory("")).node("sub/b.test").getDisplayName()).isEqualTo("s :: sub/b.test");
    assertThat(Kit.runLines(directory("sub/deep")).node("line 1").getDisplayName())
        .isEqualTo("sub/deep/c.test:1 RUN: echo c");
  }

  @Test
  void everyNodeLeadsToAFileAndLine() {
    Kit kit = Kit.runLines(directory(""));
    assertThat(Stream.of("s", "sub", "a.test", "line 3").map(kit::place))
        .containsExactly("lit.toml:1", "lit.local.toml:1", "a.test:2", "a.test:3");
    assertThat(kit.node("deep").getSource().orElseThrow()).isInstanceOf(DirectorySource.class);
  }

  @Test
  void aSelectorThatFindsNoTestFails() throws IOException {
    UniqueId gone = run(directory("")).node("a.test").getUniqueId();
    Files.delete(workspace.path("a.test"));
    Map.of(
            selectClass(WithEmptyFolder.class), "contained no tests",
            selectClass(WithMissingFolder.class), "no such file or folder",
            selectClass(WithNoPath.class), "did not discover any tests",
            directory("empty"), "contained no tests",
            file("empty/notes.txt"), "none of the config's suffixes",
            selectUniqueId(gone), "there is no test")
        .forEach(
            (selector, cause) -> {
              Kit kit = run(selector);
              assertThat(kit.outcomes()).containsExactly("discovery FAILED");
              assertThat(kit.thrown("discovery")).hasMessageContaining(cause);
            });
    assertThatThrownBy(() -> run(selectUniqueId("[engine:jlit]/[class:Gone]")))
        .hasStackTraceContaining("there is no test");
  }

  @Test
  void aBrokenConfigFailsWhateverTagsAreAskedForAndItsIdRerunsAll() {
    workspace.withToml("timeout = 'soon'");
    Kit kit = new Kit(request(selectClass(Marker.class)).filters(TagFilter.includeTags("gpu")));
    assertThat(kit.outcomes()).containsExactly("discovery FAILED");
    assertThat(kit.thrown("discovery")).hasMessageContaining("lit.toml:3");
    workspace.withToml();
    assertThat(run(selectUniqueId(kit.node("discovery").getUniqueId())).outcomes())
        .hasSameElementsAs(ALL);
  }

  @Test
  void aTestThatLeasesAGpuHasThatTagAndGetsItsDevice() {
    String uuid = "GPU-" + UUID.randomUUID();
    workspace
        .withToml("path = ['bin']", "[environment]", "CUDA_VISIBLE_DEVICES = false")
        .write("bin/nvidia-smi", "#!/bin/sh", "echo '0, " + uuid + ", 9.0, Card'")
        .write("gpu.test", "RUN: %{gpu} printenv CUDA_VISIBLE_DEVICES | grep " + uuid);
    assertThat(workspace.path("bin/nvidia-smi").toFile().setExecutable(true)).isTrue();
    Kit kit = new Kit(Kit.jlit("run-lines", directory("")).filters(TagFilter.includeTags("gpu")));
    assertThat(kit.outcomes()).containsExactly("line 1 SUCCESSFUL");
  }

  @Test
  void requiredFeaturesAreTags() {
    workspace
        .withToml("[features]\ngpu = true\nslow = false")
        .write("gpu.test", "REQUIRES: gpu && !slow", "RUN: echo");
    Kit kit = new Kit(Kit.jlit("run-lines", directory("")).filters(TagFilter.includeTags("gpu")));
    assertThat(kit.outcomes()).containsExactly("line 2 SUCCESSFUL");
    assertThat(kit.node("gpu.test").getTags()).containsExactly(TestTag.create("gpu"));
  }
}
