package dev.jlit.runner.schedule;

/** The right to use a resource, until it is closed. */
@FunctionalInterface
interface Lease extends AutoCloseable {
  Lease NONE = () -> {};

  @Override
  void close();
}
