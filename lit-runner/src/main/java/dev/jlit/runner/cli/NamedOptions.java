package dev.jlit.runner.cli;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Option;

/**
 * Describes to picocli only the options that a command line names. Its own model of all of them
 * takes longer to build than a quick test takes to run. NamedOptionsTest holds the two to the same
 * results.
 */
final class NamedOptions {
  private final RunCommand run;
  private final Map<String, EverydayOption> everyday = new HashMap<>();
  private final Map<String, Binding> annotated = new HashMap<>();

  /** By the {@link EverydayOption} or the {@link Binding}. */
  private final Map<Object, OptionSpec> named = new HashMap<>();

  private NamedOptions(RunCommand run) {
    this.run = run;
    for (EverydayOption option : EverydayOption.values()) {
      for (String name : option.names) {
        everyday.put(name, option);
      }
    }
  }

  /** Null unless each word is a path, a value, or a plain option that is spelt in full. */
  static @Nullable CommandSpec specFor(RunCommand run, List<String> words)
      throws ReflectiveOperationException {
    NamedOptions options = new NamedOptions(run);
    for (String word : words) {
      if (word.startsWith("@") || (word.startsWith("-") && !options.recognise(word))) {
        return null;
      }
    }
    CommandSpec spec = CommandSpec.wrapWithoutInspection(run).name("jlit");
    for (OptionSpec option : options.named.values()) {
      spec.addOption(option);
    }
    Binding paths = new Binding(run, RunCommand.class.getDeclaredField("paths"));
    run.spec = spec;
    return spec.addPositional(
        PositionalParamSpec.builder()
            .index("0..*")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .hasInitialValue(false)
            .getter(paths)
            .setter(paths)
            .build());
  }

  private void index(Object group, AccessibleObject[] members) {
    for (AccessibleObject member : members) {
      Option option = member.getAnnotation(Option.class);
      if (option != null && option.arity().isEmpty() && !option.negatable()) {
        Binding binding = new Binding(group, member);
        for (String name : option.names()) {
          annotated.put(name, binding);
        }
      }
    }
  }

  private boolean recognise(String word) throws ReflectiveOperationException {
    if (word.startsWith("--") || everyday.containsKey(word)) {
      return use(word.split("=", 2)[0]) != null;
    }
    // Letters may be run together, up to one that takes a value.
    for (int i = 1; i < word.length(); i++) {
      OptionSpec option = use("-" + word.charAt(i));
      if (option == null || option.type() != boolean.class) {
        return option != null;
      }
    }
    return word.length() > 1;
  }

  private @Nullable OptionSpec use(String name) throws ReflectiveOperationException {
    EverydayOption usual = everyday.get(name);
    if (usual != null) {
      named.putIfAbsent(usual, usual.describe(run));
      return named.get(usual);
    }
    if (annotated.isEmpty()) {
      for (Object group :
          List.of(run.configFlags, run.outputFlags, run.executionFlags, run.selectionFlags)) {
        index(group, group.getClass().getDeclaredFields());
        index(group, group.getClass().getDeclaredMethods());
      }
    }
    Binding binding = annotated.get(name);
    if (binding != null) {
      named.putIfAbsent(binding, binding.describe());
    }
    return named.get(binding);
  }

  /** The field or method that takes an argument's value. */
  private static final class Binding extends OptionValue {
    private final Object group;
    private final AccessibleObject member;

    Binding(Object group, AccessibleObject member) {
      this.group = group;
      this.member = member;
    }

    Class<?> type() {
      return member instanceof Field field
          ? field.getType()
          : ((Method) member).getParameterTypes()[0];
    }

    OptionSpec describe() throws ReflectiveOperationException {
      Option option = member.getAnnotation(Option.class);
      OptionSpec.Builder builder =
          option(option.names())
              .paramLabel(option.paramLabel())
              .type(type())
              .auxiliaryTypes(type() == List.class ? String.class : type());
      if (option.converter().length > 0) {
        builder.converters(option.converter()[0].getDeclaredConstructor().newInstance());
      }
      return builder.build();
    }

    @Override
    void apply(Object given) throws ReflectiveOperationException {
      if (member instanceof Field field) {
        field.set(group, given);
      } else {
        ((Method) member).invoke(group, given);
      }
    }
  }
}
