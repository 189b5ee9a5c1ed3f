package dev.jlit.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.run.RunOptions;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledIf;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.Filter;
import org.junit.platform.launcher.TagFilter;

/** The classes are private, so that a search for tests leaves them out. */
class SuiteAnnotationsTest {
  @TempDir Path root;

  @Retention(RetentionPolicy.RUNTIME)
  @LitSuite(".")
  @Tag("gpu")
  @EnabledForJreRange(min = JRE.JAVA_17)
  private @interface GpuSuite {}

  @GpuSuite
  @DisplayName("On the GPU")
  private static class Composed {}

  @Tag("gpu")
  private static class Outer {
    @Nested
    @LitSuite(".")
    class Inner implements LitSetup {
      @Override
      public void configure(RunOptions options) {}
    }
  }

  @LitSuite("missing")
  @Disabled("until the driver is fixed")
  private static class Off {}

  @LitSuite(".")
  @EnabledIfEnvironmentVariable(named = "JLIT_NEVER_SET", matches = ".*")
  private static class WithVariable {}

  @LitSuite(".")
  @DisabledIf("lacksDevice")
  private static class WithMethod {
    @SuppressWarnings("UnusedMethod")
    static boolean lacksDevice() {
      return true;
    }
  }

  @LitSuite(".")
  private static class Assuming implements LitSetup {
    @Override
    public void configure(RunOptions options) {
      assumeTrue(false, "no device");
    }
  }

  @Retention(RetentionPolicy.RUNTIME)
  @Timeout(5)
  private @interface Quick {}

  @LitSuite(".")
  @Quick
  private static class Timed {}

  @LitSuite(".")
  private static class Prepared {
    @BeforeAll
    static void prepare() {}
  }

  private static class Server implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {}
  }

  @LitSuite(".")
  @ExtendWith(Server.class)
  private static class Extended {}

  @LitSuite(value = ".", params = "otp=-O2")
  private static class Misspelt {}

  @BeforeEach
  void writeSuite() {
    new Workspace(root).withToml().write("a.test", "RUN: echo");
  }

  private Kit run(Class<?> type, Filter<?>... filters) {
    return new Kit(
        Kit.jlit("files", selectClass(type))
            .configurationParameter("jlit.folder", root.toString())
            .filters(filters));
  }

  @Test
  void tagsOfComposedAnnotationsAndOuterClassesSelectTheSuite() {
    for (Class<?> type : new Class<?>[] {Composed.class, Outer.class}) {
      assertThat(run(type, TagFilter.includeTags("gpu")).outcomes())
          .containsExactly("a.test SUCCESSFUL");
      assertThat(run(type, TagFilter.excludeTags("gpu")).outcomes()).isEmpty();
    }
    assertThat(run(Composed.class).lineage("a.test")).startsWith("On the GPU");
  }

  @Test
  void aBrokenSuiteFailsUnlessItsClassIsExcluded() {
    new Workspace(root).withToml("[tools.no-such-compiler]\nversion = 1");
    assertThat(run(Composed.class, TagFilter.excludeTags("gpu")).outcomes()).isEmpty();
    assertThat(run(Composed.class, TagFilter.includeTags("nvptx")).outcomes())
        .containsExactly("discovery FAILED");
  }

  @Test
  void aDisabledSuiteIsSkippedWithItsReason() {
    Map.of(
            Off.class, "until the driver is fixed",
            WithVariable.class, "JLIT_NEVER_SET",
            WithMethod.class, "lacksDevice",
            Assuming.class, "no device")
        .forEach(
            (type, reason) -> {
              Kit kit = run(type);
              assertThat(kit.outcomes()).containsExactly("discovery SKIPPED");
              assertThat(kit.skipReason("discovery")).contains(reason);
            });
  }

  @Test
  void whatCannotTakeEffectIsRefusedByName() {
    Map.of(
            Timed.class, "@Timeout has no effect",
            Prepared.class, "@BeforeAll has no effect",
            Extended.class, "the extension Server has no effect",
            Misspelt.class, "reads the param 'otp'")
        .forEach(
            (type, cause) -> assertThat(run(type).thrown("discovery")).hasMessageContaining(cause));
  }
}
