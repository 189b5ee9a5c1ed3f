package dev.jlit.runner.command.guest;

import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A class with a main method, and the bytes of the classes that its runs load. Thread-safe. */
public final class MainClass {
  /** A class as it is defined for each run. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  record Definition(byte[] bytes, ProtectionDomain domain) {}

  private final Class<?> type;
  private final Map<String, Definition> definitions = new ConcurrentHashMap<>();

  /** Throws {@link JlitException} unless the class is the user's and has a main method. */
  public MainClass(Class<?> type) {
    this.type = type;
    if (isTheJdks(type)) {
      throw new JlitException(
          type.getName() + " is part of Java itself; register its ToolProvider instead");
    }
    mainOf(type);
  }

  /** Runs it as the current {@link GuestCall}, and gives its exit status. */
  public int run(List<String> args, Map<String, String> environment) throws Exception {
    GuestCall call = Objects.requireNonNull(GuestCall.ofThisThread(), "called outside a test");
    return new MainRun(this, call, environment).execute(args);
  }

  String name() {
    return type.getName();
  }

  ClassLoader loader() {
    return type.getClassLoader();
  }

  /** As Java 25 chooses: a method with arguments before one without. */
  static Method mainOf(Class<?> type) {
    for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
      for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
        try {
          return owner.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException expected) {
          // The next candidate may exist.
        }
      }
    }
    throw new JlitException(type.getName() + " has no main method");
  }

  /** Null for a class that all runs share. */
  @Nullable Definition definitionOf(Class<?> original) {
    return isTheJdks(original)
        ? null
        : definitions.computeIfAbsent(
            original.getName(), name -> read(original, ClassRewriter::rewrite));
  }

  static Definition read(Class<?> original, UnaryOperator<byte[]> change) {
    String file = original.getName().replace('.', '/') + ".class";
    URL url = Objects.requireNonNull(original.getClassLoader().getResource(file), file);
    try (InputStream bytes = url.openStream()) {
      return new Definition(change.apply(bytes.readAllBytes()), original.getProtectionDomain());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static boolean isTheJdks(Class<?> type) {
    String module = type.getModule().getName();
    return type.getClassLoader() == null
        || (module != null && (module.startsWith("java.") || module.startsWith("jdk.")));
  }
}
