package dev.jlit.runner.junit;

import dev.jlit.runner.command.ToolCommand;
import dev.jlit.runner.command.guest.StandardStreams;
import dev.jlit.runner.run.RunOptions;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.ReflectionSupport;

/** What a {@link LitSuite} or a {@link LitTest} says. */
record Declaration(
    List<Path> paths, List<String> params, List<String> features, List<String> tools) {
  static Declaration of(String[] paths, String[] params, String[] features, String[] tools) {
    return new Declaration(
        Stream.of(paths).map(Path::of).toList(),
        List.of(params),
        List.of(features),
        List.of(tools));
  }

  /**
   * The options that it and the class ask for. Without an {@code instance}, one is made if needed.
   */
  RunOptions options(JUnitSettings settings, Class<?> type, @Nullable Object instance)
      throws Exception {
    RunOptions options = settings.newOptions();
    for (String param : params) {
      String[] parts = param.split("=", 2);
      options.param(parts[0], parts.length > 1 ? parts[1] : "");
    }
    features.forEach(options::feature);
    tools.stream().map(ToolCommand::find).forEach(options::tool);
    if (LitSetup.class.isAssignableFrom(type)) {
      StandardStreams.route();
      ((LitSetup) (instance != null ? instance : newInstance(type))).configure(options);
    }
    return options;
  }

  /** The class whose instance an instance of this one needs, as a {@code @Nested} class does. */
  static @Nullable Class<?> outerOf(Class<?> type) {
    return Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
  }

  private static Object newInstance(Class<?> type) {
    Class<?> outer = outerOf(type);
    return outer == null
        ? ReflectionSupport.newInstance(type)
        : ReflectionSupport.newInstance(type, newInstance(outer));
  }
}
