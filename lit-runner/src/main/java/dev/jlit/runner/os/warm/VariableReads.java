package dev.jlit.runner.os.warm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The variables that a tool looks at while it loads. One hardware breakpoint tells the names that
 * it passes to getenv, and another shows whether anything else walks the environment.
 */
final class VariableReads {
  /** The loader walks the environment itself, for names that begin so. */
  private static final List<String> LOADERS = List.of("LD_", "GLIBC_", "MALLOC_");

  /** A longer name may have been cut short as it was read. */
  private static final int MAX_NAME_CHARS = 1000;

  private final Set<String> names = new HashSet<>();
  private long envp;
  private @Nullable Mapping loader;
  private ElfFile.@Nullable Symbol getenv;

  /** The loader's walk shows that breakpoints work here. */
  private boolean sawLoader;

  private boolean sawOther;

  /** For a tool that stands before the loader's first instruction. */
  void begin(Tracee tool, long envp, @Nullable Mapping loader) throws IOException {
    this.envp = envp;
    this.loader = loader;
    try {
      tool.setBreakpoint(Breakpoint.ENVIRONMENT, envp);
    } catch (MustStartCold unsupported) {
      sawOther = true;
    }
  }

  /** The loader sets its thread up once all libraries are mapped, and before any of them runs. */
  void observeThreadSetup(Tracee tool) throws IOException {
    if (getenv != null || sawOther) {
      return;
    }
    for (Mapping mapping : Mapping.allOf(tool)) {
      if (getenv == null
          && mapping.isOfLibc()
          && mapping.isReadOnlyFile()
          && mapping.offset() == 0) {
        getenv = ElfFile.findSymbol(Path.of(mapping.owner()), "getenv", mapping.start());
      }
    }
    if (getenv != null) {
      tool.setBreakpoint(Breakpoint.ENVIRONMENT, envp);
      tool.setBreakpoint(Breakpoint.GETENV, getenv.address());
    }
  }

  /** Says whether the tool has stopped at one of these breakpoints. */
  boolean observeTrap(Tracee tool) throws IOException {
    Registers now = tool.registers();
    long at = now.programCounter();
    Set<Breakpoint> hits = tool.takeHits();
    if (hits.contains(Breakpoint.GETENV)) {
      String name = tool.readString(now.parameter(0));
      names.add(name);
      sawOther |= name.length() > MAX_NAME_CHARS || name.indexOf('\uFFFD') >= 0;
    }
    if (hits.contains(Breakpoint.ENVIRONMENT)) {
      boolean inLoader = loader != null && loader.contains(at);
      sawLoader |= inLoader;
      sawOther |= !inLoader && (getenv == null || !getenv.contains(at));
      if (getenv == null) {
        // It would slow each of the loader's many system calls, and nothing else runs meanwhile.
        tool.clearBreakpoint(Breakpoint.ENVIRONMENT);
      }
    }
    return !hits.isEmpty();
  }

  void end(Tracee tool) throws IOException {
    tool.clearBreakpoint(Breakpoint.ENVIRONMENT);
    tool.clearBreakpoint(Breakpoint.GETENV);
  }

  boolean askedFor(String name) {
    return names.contains(name);
  }

  /** Whether the load would have gone the same way in both. */
  boolean cannotTellApart(Map<String, String> one, Map<String, String> other) {
    return sawLoader && getenv != null && !sawOther && agree(one, other) && agree(other, one);
  }

  private boolean agree(Map<String, String> one, Map<String, String> other) {
    for (Map.Entry<String, String> variable : one.entrySet()) {
      if (!variable.getValue().equals(other.get(variable.getKey())) && matters(variable.getKey())) {
        return false;
      }
    }
    return true;
  }

  private boolean matters(String name) {
    for (String start : LOADERS) {
      if (name.startsWith(start)) {
        return true;
      }
    }
    return names.contains(name);
  }
}
