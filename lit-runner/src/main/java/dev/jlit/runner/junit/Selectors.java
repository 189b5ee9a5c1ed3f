package dev.jlit.runner.junit;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.ClasspathRootSelector;
import org.junit.platform.engine.discovery.DirectorySelector;
import org.junit.platform.engine.discovery.FileSelector;
import org.junit.platform.engine.discovery.ModuleSelector;
import org.junit.platform.engine.discovery.PackageNameFilter;
import org.junit.platform.engine.discovery.PackageSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;

/** Sorts a request's selectors by the origin of their tests. */
final class Selectors {
  /** What was selected of one origin: everything under the paths, and under the ids. */
  record Wanted(Origin origin, Set<Path> paths, Set<UniqueId> ids) {}

  private final Map<Origin, Wanted> wanted = new LinkedHashMap<>();
  private final Set<UniqueId> unknown = new LinkedHashSet<>();
  private final Set<Class<?>> classes = new LinkedHashSet<>();

  Selectors(EngineDiscoveryRequest request, UniqueId engine) {
    List<Filter<String>> filters = new ArrayList<>(request.getFiltersByType(ClassNameFilter.class));
    filters.addAll(request.getFiltersByType(PackageNameFilter.class));
    Predicate<String> names = Filter.composeFilters(filters).toPredicate();
    for (DiscoverySelector selector : request.getSelectorsByType(DiscoverySelector.class)) {
      if (selector instanceof ClassSelector named) {
        unlessForeign(named.getClassName(), () -> addWithMembers(named.getJavaClass()));
      } else if (selector instanceof FileSelector file) {
        addPath(file.getPath());
      } else if (selector instanceof DirectorySelector directory) {
        addPath(directory.getPath());
      } else if (selector instanceof UniqueIdSelector id && id.getUniqueId().hasPrefix(engine)) {
        addId(id.getUniqueId());
      } else {
        classes.addAll(scan(selector, names));
      }
    }
    for (Class<?> type : classes) {
      of(new Origin.Marked(type)).ids().add(new Origin.Marked(type).id(engine));
    }
  }

  Collection<Wanted> wanted() {
    return wanted.values();
  }

  /** The ids that claim to be this engine's, but name no origin. */
  Set<UniqueId> unknown() {
    return unknown;
  }

  private static List<Class<?>> scan(DiscoverySelector selector, Predicate<String> names) {
    Predicate<Class<?>> visible =
        type -> !Modifier.isPrivate(type.getModifiers()) && Origin.Marked.isMarked(type);
    if (selector instanceof PackageSelector where) {
      return ReflectionSupport.findAllClassesInPackage(where.getPackageName(), visible, names);
    }
    if (selector instanceof ClasspathRootSelector where) {
      return ReflectionSupport.findAllClassesInClasspathRoot(
          where.getClasspathRoot(), visible, names);
    }
    if (selector instanceof ModuleSelector where) {
      return ReflectionSupport.findAllClassesInModule(where.getModuleName(), visible, names);
    }
    return List.of();
  }

  /** Build tools name only top-level classes. */
  private void addWithMembers(Class<?> type) {
    if (Origin.Marked.isMarked(type)) {
      classes.add(type);
    }
    for (Class<?> member : membersOf(type)) {
      if (!Modifier.isPrivate(member.getModifiers())) {
        unlessForeign(member.getName(), () -> addWithMembers(member));
      }
    }
  }

  /** One member that needs an absent library must not hide the others. */
  private static List<Class<?>> membersOf(Class<?> type) {
    try {
      return List.of(type.getDeclaredClasses());
    } catch (LinkageError e) {
      String member = Pattern.quote(type.getName()) + "[$][^$\\d][^$]*";
      return Stream.of(type.getNestMembers())
          .filter(loadable -> loadable.getName().matches(member))
          .toList();
    }
  }

  /** A class that cannot be inspected is another engine's concern, unless it names our mark. */
  private static void unlessForeign(String className, Runnable inspection) {
    try {
      inspection.run();
    } catch (LinkageError | RuntimeException e) {
      if (namesOurMark(className)) {
        throw e;
      }
    }
  }

  private static boolean namesOurMark(String className) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try (InputStream code = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      return code != null
          && new String(code.readAllBytes(), StandardCharsets.ISO_8859_1)
              .contains(LitSuite.class.descriptorString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void addPath(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    of(Origin.Home.of(absolute)).paths().add(absolute);
  }

  private void addId(UniqueId id) {
    UniqueId.Segment first = id.getSegments().get(Math.min(1, id.getSegments().size() - 1));
    Optional<Origin> origin = Optional.empty();
    if (first.getType().equals(Origin.Home.SEGMENT)) {
      origin = Optional.of(new Origin.Home(Path.of(first.getValue())));
    } else if (first.getType().equals(Origin.Marked.SEGMENT)) {
      origin =
          ReflectionSupport.tryToLoadClass(first.getValue())
              .toOptional()
              .filter(Origin.Marked::isMarked)
              .map(Origin.Marked::new);
    }
    origin.ifPresentOrElse(found -> of(found).ids().add(id), () -> unknown.add(id));
  }

  private Wanted of(Origin origin) {
    return wanted.computeIfAbsent(
        origin, key -> new Wanted(key, new LinkedHashSet<>(), new LinkedHashSet<>()));
  }
}
