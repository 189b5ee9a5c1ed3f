package dev.jlit.runner.lsp;

import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.util.FileTrees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;

/** The folders that an editor's trust is about: its workspace, and the builds of {@code --site}. */
final class TrustedFolders {
  private final Set<Path> workspace = ConcurrentHashMap.newKeySet();
  private final List<Path> builds;
  private final ConfigFiles configs;

  TrustedFolders(Collection<Path> builds, ConfigFiles configs) {
    this.builds = List.copyOf(builds);
    this.configs = configs;
  }

  /** A client that knows nothing of workspaces means the folder in which it started the server. */
  @SuppressWarnings("deprecation") // Some editors send only the older fields.
  void learn(InitializeParams hello, Path workingFolder) {
    WorkspaceClientCapabilities can =
        hello.getCapabilities() == null ? null : hello.getCapabilities().getWorkspace();
    if (hello.getWorkspaceFolders() != null) {
      change(hello.getWorkspaceFolders(), List.of());
    } else if (hello.getRootUri() != null) {
      change(List.of(new WorkspaceFolder(hello.getRootUri(), "")), List.of());
    } else if (hello.getRootPath() != null) {
      workspace.add(workingFolder.resolve(hello.getRootPath()));
    } else if (can == null || !Boolean.TRUE.equals(can.getWorkspaceFolders())) {
      workspace.add(workingFolder);
    }
  }

  void change(List<WorkspaceFolder> added, List<WorkspaceFolder> removed) {
    paths(removed).forEach(workspace::remove);
    workspace.addAll(paths(added));
  }

  /** Links count as what they lead to. */
  boolean contain(Path path) {
    Path real = FileTrees.realPath(path);
    return workspace.stream().map(FileTrees::realPath).anyMatch(real::startsWith)
        || builds.stream().map(FileTrees::realPath).anyMatch(real::startsWith);
  }

  /** The config that discovery would start from, if it lies outside or reaches the path so. */
  Optional<Path> outsideConfigOf(Path path) {
    // As in discovery, links are resolved only if no suite is above the path as it is written.
    for (Path start : List.of(path.normalize(), FileTrees.realPath(path))) {
      boolean inside = true;
      for (Path folder = start; folder != null; folder = folder.getParent()) {
        inside &= contain(folder);
        Path config = configs.suite(folder);
        if (config != null) {
          return inside ? Optional.empty() : Optional.of(config);
        }
      }
    }
    return Optional.empty();
  }

  private static List<Path> paths(List<WorkspaceFolder> folders) {
    List<Path> paths = new ArrayList<>();
    for (WorkspaceFolder folder : folders) {
      Path path = Project.pathOf(folder.getUri());
      if (path != null) {
        paths.add(path);
      }
    }
    return paths;
  }
}
