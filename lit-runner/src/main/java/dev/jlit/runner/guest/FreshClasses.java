package dev.jlit.runner.guest;

/** Defines users' classes anew for one run, so that their static fields start as in a new JVM. */
final class FreshClasses extends ClassLoader {
  private final MainClass main;
  private final MainRun run;

  FreshClasses(MainClass main, MainRun run) {
    super(main.loader());
    this.main = main;
    this.run = run;
    Class<?> standIns = ProcessStandIns.class;
    standIns.getModule().addExports(standIns.getPackageName(), getUnnamedModule());
  }

  MainRun run() {
    return run;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : define(name);
    }
  }

  private Class<?> define(String name) throws ClassNotFoundException {
    if (name.equals(ProcessStandIns.class.getName())) {
      return ProcessStandIns.class;
    }
    Class<?> original = getParent().loadClass(name);
    MainClass.Definition definition;
    try {
      definition = main.definitionOf(original);
    } catch (RuntimeException e) {
      throw run.refuse("needs the class " + name + ", which jlit cannot adapt: " + e);
    }
    if (definition == null) {
      return original;
    }
    copyPackage(original.getPackage());
    return defineClass(name, definition.bytes(), 0, definition.bytes().length, definition.domain());
  }

  /** Programs read their version from there. */
  private void copyPackage(Package original) {
    if (!original.getName().isEmpty() && getDefinedPackage(original.getName()) == null) {
      definePackage(
          original.getName(),
          original.getSpecificationTitle(),
          original.getSpecificationVersion(),
          original.getSpecificationVendor(),
          original.getImplementationTitle(),
          original.getImplementationVersion(),
          original.getImplementationVendor(),
          null);
    }
  }
}
