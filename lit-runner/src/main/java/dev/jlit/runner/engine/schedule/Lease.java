package dev.jlit.runner.engine.schedule;

import java.util.List;

/** The right to use a resource, until it is closed. */
@FunctionalInterface
interface Lease extends AutoCloseable {
  Lease NONE = () -> {};

  /** One lease that ends them all. */
  static Lease of(List<Lease> leases) {
    return () -> leases.forEach(Lease::close);
  }

  @Override
  void close();
}
