package dev.jlit.runner.suite.discovery;

import dev.jlit.runner.suite.config.FolderSettings.Root;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Detects loops of symbolic links, so that each is walked once. A link that is no part of a loop is
 * followed, as under lit, where a folder with two names gives two sets of tests.
 */
final class LoopGuard {
  private static final class Visit {
    final Path real;
    final boolean throughLink;
    boolean ledToLoop;

    Visit(Path real, boolean throughLink) {
      this.real = real;
      this.throughLink = throughLink;
    }
  }

  /** The walk of one suite. Two suites may share their folders. */
  private record Walk(Path root, Deque<Visit> visits, Set<Path> looping) {
    Walk(Path root) {
      this(root, new ArrayDeque<>(), new HashSet<>());
    }
  }

  private final List<Walk> walks = new ArrayList<>();
  private final List<Root> nestedSuites = new ArrayList<>();

  /** Starts afresh, at a folder whose parents in the suite count as entered. */
  void startBelow(Path suiteRoot, Path folder) {
    walks.clear();
    Walk walk = new Walk(suiteRoot);
    walks.add(walk);
    for (Path above = folder.getParent();
        above != null && above.startsWith(suiteRoot);
        above = above.getParent()) {
      walk.visits().addLast(new Visit(Suites.realPath(above), false));
    }
  }

  /** Whether to walk a nested suite: not if the walk is already inside it. */
  @SuppressWarnings("ReferenceEquality") // Each suite is loaded once.
  boolean enterSuite(Root suite) {
    for (Root entered : nestedSuites) {
      if (entered == suite) {
        return false;
      }
    }
    nestedSuites.add(suite);
    walks.add(new Walk(suite.sourceRoot()));
    return true;
  }

  void leaveSuite() {
    nestedSuites.remove(nestedSuites.size() - 1);
    walks.remove(walks.size() - 1);
  }

  /** Whether to walk a folder. If so, {@link #leaveAndWasRepeat} must follow. */
  boolean enter(Path folder) {
    Walk walk = walks.get(walks.size() - 1);
    Path real = Suites.realPath(folder);
    Visit parent = walk.visits().peek();
    boolean isLink = parent != null && !parent.real.equals(real.getParent());
    boolean loops = isLink && walk.looping().contains(real);
    for (Visit visit : walk.visits()) {
      loops |= isLink && visit.real.startsWith(real);
    }
    if (loops) {
      for (Visit visit : walk.visits()) {
        visit.ledToLoop = true;
      }
      return false;
    }
    walk.visits().push(new Visit(real, isLink));
    return true;
  }

  /** Whether the folder was part of a loop, and is walked under its own name as well. */
  boolean leaveAndWasRepeat() {
    Walk walk = walks.get(walks.size() - 1);
    Visit visit = walk.visits().pop();
    if (visit.ledToLoop) {
      walk.looping().add(visit.real);
    }
    return visit.ledToLoop && visit.throughLink && visit.real.startsWith(walk.root());
  }
}
