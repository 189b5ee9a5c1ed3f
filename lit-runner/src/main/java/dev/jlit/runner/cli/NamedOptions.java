package dev.jlit.runner.cli;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.IGetter;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Option;

/**
 * Describes to picocli only the options that a command line names. Its own model of all of them
 * takes longer to build than a quick test takes to run. NamedOptionsTest holds the two to the same
 * results.
 */
final class NamedOptions {
  private final Map<String, Binding> byName = new HashMap<>();
  private final Set<Binding> named = new HashSet<>();

  private NamedOptions(List<Object> groups) {
    for (Object group : groups) {
      index(group, group.getClass().getDeclaredFields());
      index(group, group.getClass().getDeclaredMethods());
    }
  }

  /** Null unless each word is a path, a value, or an everyday option that is spelt in full. */
  static @Nullable CommandSpec specFor(RunCommand run, List<String> words)
      throws ReflectiveOperationException {
    NamedOptions options =
        new NamedOptions(
            List.of(run.configFlags, run.outputFlags, run.executionFlags, run.selectionFlags));
    for (String word : words) {
      if (word.startsWith("@") || (word.startsWith("-") && !options.recognise(word))) {
        return null;
      }
    }
    CommandSpec spec = CommandSpec.wrapWithoutInspection(run).name("jlit");
    for (Binding binding : options.named) {
      spec.addOption(binding.describe());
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
          byName.put(name, binding);
        }
      }
    }
  }

  private boolean recognise(String word) {
    if (word.startsWith("--") || byName.containsKey(word)) {
      return use(word.split("=", 2)[0]) != null;
    }
    // Letters may be run together, up to one that takes a value.
    for (int i = 1; i < word.length(); i++) {
      Binding binding = use("-" + word.charAt(i));
      if (binding == null || binding.type() != boolean.class) {
        return binding != null;
      }
    }
    return word.length() > 1;
  }

  private @Nullable Binding use(String name) {
    Binding binding = byName.get(name);
    if (binding != null) {
      named.add(binding);
    }
    return binding;
  }

  /** The field or method that takes an argument's value. */
  private static final class Binding implements IGetter, ISetter {
    private final Object group;
    private final AccessibleObject member;
    private @Nullable Object value;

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
          OptionSpec.builder(option.names())
              .paramLabel(option.paramLabel())
              .type(type())
              .auxiliaryTypes(type() == List.class ? String.class : type())
              .hasInitialValue(false)
              .getter(this)
              .setter(this);
      if (option.converter().length > 0) {
        builder.converters(option.converter()[0].getDeclaredConstructor().newInstance());
      }
      return builder.build();
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // picocli's signature
    public <T> @Nullable T get() {
      return (T) value;
    }

    @Override
    public <T> @Nullable T set(T newValue) throws ReflectiveOperationException {
      value = newValue;
      if (member instanceof Field field) {
        field.set(group, newValue);
      } else {
        ((Method) member).invoke(group, newValue);
      }
      return null;
    }
  }
}
