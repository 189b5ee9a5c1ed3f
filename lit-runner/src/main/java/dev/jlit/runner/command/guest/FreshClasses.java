package dev.jlit.runner.command.guest;

import org.jspecify.annotations.Nullable;

/** Defines users' classes anew for one run, so that their static fields start as in a new JVM. */
final class FreshClasses extends AdaptingLoader {
  private final MainClass main;
  private final MainRun run;

  FreshClasses(MainClass main, MainRun run) {
    super(main.loader());
    this.main = main;
    this.run = run;
  }

  MainRun run() {
    return run;
  }

  @Override
  MainClass.@Nullable Definition definitionOf(Class<?> original) {
    try {
      return main.definitionOf(original);
    } catch (RuntimeException e) {
      throw run.refuse("needs the class " + original.getName() + ", which jlit cannot adapt: " + e);
    }
  }
}
