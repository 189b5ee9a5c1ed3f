package dev.jlit.runner.junit;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.run.RunOptions;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** Invokes a {@link LitTest} method once for each file. */
final class LitTestExtension implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return AnnotationSupport.isAnnotated(context.getTestMethod(), LitTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    LitTest test =
        AnnotationSupport.findAnnotation(context.getTestMethod(), LitTest.class).orElseThrow();
    Declaration declared =
        Declaration.of(test.value(), test.params(), test.features(), test.tools());
    LauncherContext around = LauncherContext.current();
    Class<?> type = context.getRequiredTestClass();
    RunOptions options;
    try {
      options = declared.options(around.settings, type, context.getTestInstance().orElse(null));
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(type.getName() + ".configure failed", e);
    }
    JupiterRun run =
        new JupiterRun(declared.paths(), options, Leaves.FILES, !surroundsEachTest(type), around);
    Stream<TestTemplateInvocationContext> files =
        run.endingAfter(run.files().map(file -> new OfFile(run, file)));
    String method = context.getRequiredTestMethod().getName();
    return JUnitClient.current() == JUnitClient.MAVEN
            && EarlierRuns.isRerunWithNamesake(type.getName(), method)
        ? files.onClose(() -> failAlongWithItsFiles(run, type.getName() + "." + method))
        : files;
  }

  /** Jupiter names the files by number, so a namesake's pass would make their failure a flake. */
  private static void failAlongWithItsFiles(JupiterRun run, String method) {
    if (run.hasFailure()) {
      throw new AssertionError("a test of " + method + " failed again");
    }
  }

  /** A file must then run between the two methods, and not ahead of them. */
  private static boolean surroundsEachTest(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = Declaration.outerOf(owner)) {
      for (var marker : List.of(BeforeEach.class, AfterEach.class)) {
        if (!AnnotationSupport.findAnnotatedMethods(owner, marker, HierarchyTraversalMode.TOP_DOWN)
            .isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  private record OfFile(JupiterRun run, TestFile file)
      implements TestTemplateInvocationContext, InvocationInterceptor {
    @Override
    public String getDisplayName(int index) {
      return file.name();
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public void interceptTestTemplateMethod(
        Invocation<Void> body, ReflectiveInvocationContext<Method> call, ExtensionContext context)
        throws Throwable {
      run.report(file, PendingFile.WHOLE_FILE);
      body.proceed();
    }
  }
}
