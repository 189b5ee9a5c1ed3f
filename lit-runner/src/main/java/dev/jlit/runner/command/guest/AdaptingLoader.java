package dev.jlit.runner.command.guest;

import org.jspecify.annotations.Nullable;

/** Defines anew, with changed code, the classes of its parent that are not Java's own. */
abstract class AdaptingLoader extends ClassLoader {
  AdaptingLoader(ClassLoader parent) {
    super(parent);
    Class<?> standIns = ProcessStandIns.class;
    standIns.getModule().addExports(standIns.getPackageName(), getUnnamedModule());
  }

  /** Null for a class that stays the parent's. */
  abstract MainClass.@Nullable Definition definitionOf(Class<?> original);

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
    MainClass.Definition definition = definitionOf(original);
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
