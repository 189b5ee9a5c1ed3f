package dev.jlit.runner.util;

import java.lang.ref.SoftReference;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** An unmodifiable map that is read again whenever memory was needed since its last use. */
public final class ReloadedMap<K, V> extends AbstractMap<K, V> {
  private final Supplier<Map<K, V>> loader;
  private SoftReference<Map<K, V>> loaded = new SoftReference<>(null);

  public ReloadedMap(Supplier<Map<K, V>> loader) {
    this.loader = loader;
  }

  @Override
  public synchronized Set<Entry<K, V>> entrySet() {
    Map<K, V> map = loaded.get();
    if (map == null) {
      map = Map.copyOf(loader.get());
      loaded = new SoftReference<>(map);
    }
    return map.entrySet();
  }
}
