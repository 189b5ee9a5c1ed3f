package dev.jlit.runner.junit;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotation;
import static org.junit.platform.commons.support.AnnotationSupport.findRepeatableAnnotations;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.jlit.runner.support.JlitException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.ConfigurationParameters;
import org.opentest4j.TestAbortedException;

/**
 * Jupiter's annotations on a {@link LitSuite} class, which Jupiter itself never sees. Each takes
 * effect here or is refused. As in Jupiter, an inner class has those of its outer classes too.
 */
final class JupiterAnnotations {
  private static final String OBEYED =
      "org.junit.(jupiter.api.(Tags?|Disabled|DisplayName|Nested|condition..*"
          + "|extension.(ExtendWith|Extensions))|platform.commons.annotation.Testable)";
  private static final String LIFECYCLE = "org.junit.*[.](Before|After)\\w*";

  /** The outermost comes first. */
  private final List<Class<?>> classes = new ArrayList<>();

  private final Class<?> type;

  JupiterAnnotations(Class<?> type) {
    this.type = type;
    for (Class<?> inner = type; inner != null; inner = Declaration.outerOf(inner)) {
      classes.add(0, inner);
    }
  }

  Optional<String> displayName() {
    return findAnnotation(type, DisplayName.class)
        .map(DisplayName::value)
        .filter(name -> !name.isBlank());
  }

  Set<String> tags() {
    Set<String> tags = new LinkedHashSet<>();
    for (Class<?> marked : classes) {
      findRepeatableAnnotations(marked, Tag.class).forEach(tag -> tags.add(tag.value()));
    }
    return tags;
  }

  /**
   * @throws TestAbortedException if the class is disabled
   * @throws JlitException if an annotation cannot take effect
   */
  void requireEnabled(ConfigurationParameters parameters) {
    for (Class<?> marked : classes) {
      Optional<Disabled> disabled = findAnnotation(marked, Disabled.class);
      if (disabled.isPresent()) {
        String reason = disabled.get().value();
        throw new TestAbortedException(reason.isBlank() ? marked + " is @Disabled" : reason);
      }
      refuseOthers(marked);
      for (ExtendWith extensions : findRepeatableAnnotations(marked, ExtendWith.class)) {
        for (Class<?> extension : extensions.value()) {
          evaluate(extension, marked, parameters);
        }
      }
    }
  }

  private void refuseOthers(Class<?> marked) {
    refuse(marked, name -> !name.matches(OBEYED), new HashSet<>());
    for (Method method : ReflectionSupport.findMethods(marked, any -> true, TOP_DOWN)) {
      refuse(method, name -> name.matches(LIFECYCLE), new HashSet<>());
    }
    for (Field field : ReflectionSupport.findFields(marked, any -> true, TOP_DOWN)) {
      refuse(field, name -> true, new HashSet<>());
    }
  }

  /** Looks through composed annotations and interfaces for one of JUnit's with a refused name. */
  private void refuse(AnnotatedElement element, Predicate<String> refused, Set<Class<?>> seen) {
    List<Class<?>> further = new ArrayList<>();
    for (Annotation annotation : element.getAnnotations()) {
      Class<?> kind = annotation.annotationType();
      if (!kind.getName().startsWith("org.junit.")) {
        further.add(kind);
      } else if (refused.test(kind.getName())) {
        throw refusal("@" + kind.getSimpleName());
      }
    }
    if (element instanceof Class<?> marked) {
      further.addAll(List.of(marked.getInterfaces()));
    }
    for (Class<?> next : further) {
      if (seen.add(next)) {
        refuse(next, refused, seen);
      }
    }
  }

  private void evaluate(Class<?> extension, Class<?> marked, ConfigurationParameters parameters) {
    String name = "the extension " + extension.getSimpleName();
    if (!ExecutionCondition.class.isAssignableFrom(extension) || doesMore(extension)) {
      throw refusal(name);
    }
    InvocationHandler answers =
        (proxy, method, args) ->
            switch (method.getName()) {
              case "getElement", "getTestClass" -> Optional.of(marked);
              case "getDisplayName", "toString" -> marked.getSimpleName();
              case "getTags" -> tags();
              case "getTestMethod", "getTestInstance", "getTestInstances" -> Optional.empty();
              case "getConfigurationParameter" ->
                  parameters
                      .get((String) args[0])
                      .map(text -> args.length == 1 ? text : convert(args[1], text));
              default -> {
                if (!method.isDefault()) {
                  throw refusal(name + ", which calls ExtensionContext." + method.getName() + ",");
                }
                yield InvocationHandler.invokeDefault(proxy, method, args);
              }
            };
    Class<?>[] context = {ExtensionContext.class};
    ConditionEvaluationResult result =
        ((ExecutionCondition) ReflectionSupport.newInstance(extension))
            .evaluateExecutionCondition(
                (ExtensionContext)
                    Proxy.newProxyInstance(context[0].getClassLoader(), context, answers));
    if (result.isDisabled()) {
      throw new TestAbortedException(result.getReason().orElse("disabled by " + name));
    }
  }

  @SuppressWarnings("unchecked") // The signature of getConfigurationParameter says so.
  private static Object convert(Object converter, String text) {
    return ((Function<String, ?>) converter).apply(text);
  }

  /** Whether a condition is another kind of extension too. */
  private static boolean doesMore(Class<?> extension) {
    for (Class<?> kind : extension.getInterfaces()) {
      boolean jupiters = kind.getPackage().equals(ExecutionCondition.class.getPackage());
      if (jupiters ? kind != ExecutionCondition.class : doesMore(kind)) {
        return true;
      }
    }
    return extension.getSuperclass() != null && doesMore(extension.getSuperclass());
  }

  private JlitException refusal(String what) {
    return new JlitException(
        "%s has no effect on the @LitSuite class %s; use a @LitTest method, which Jupiter runs"
            .formatted(what, type.getName()));
  }
}
