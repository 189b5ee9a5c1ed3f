package dev.jlit.runner.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.IGetter;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;

/** Where picocli puts the value of an argument that it did not find by reflection. */
abstract class OptionValue implements IGetter, ISetter {
  private @Nullable Object value;

  abstract void apply(Object given) throws ReflectiveOperationException;

  final OptionSpec.Builder option(String[] names) {
    return OptionSpec.builder(names).hasInitialValue(false).getter(this).setter(this);
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // picocli's signature
  public final <T> @Nullable T get() {
    return (T) value;
  }

  @Override
  public final <T> @Nullable T set(T given) throws ReflectiveOperationException {
    value = given;
    apply(given);
    return null;
  }
}
