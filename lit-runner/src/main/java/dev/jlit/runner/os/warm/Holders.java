package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.Layouts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Decides which tools of a run are held, and keeps their number bounded. Thread-safe. */
final class Holders {
  static final int MAX_HOLDERS = 16;

  private static final int MAX_KEYS = 256;

  private final TestWriteScope reach;
  private final HugePages hugePages;
  private final BiConsumer<Path, MustStartCold> refusals;

  /** The least recently used comes first. */
  private final Map<ToolKey, HolderPool> pools = new LinkedHashMap<>(16, 0.75f, true);

  private final List<Holder> all = new ArrayList<>();

  /** A program comes here only once it has earned a first load. */
  private final Set<Path> tried = new HashSet<>();

  private int loads;
  private int evictions;
  private boolean closed;

  Holders(TestWriteScope reach, HugePages hugePages, BiConsumer<Path, MustStartCold> refusals) {
    this.reach = reach;
    this.hugePages = hugePages;
    this.refusals = refusals;
  }

  /**
   * Counts a start, and returns a holder that the test may use: a ready one, or one made for it.
   */
  synchronized @Nullable Holder serve(ToolKey wanted, Layouts layouts) throws MustStartCold {
    ToolKey key = servingKey(wanted);
    HolderPool pool = poolFor(key);
    pool.dropEnded();
    pool.requireUnrefused();
    if (layouts.wantsUnshared() && pool.isKnownTo(layouts)) {
      return null;
    }
    Holder chosen = pool.choose(layouts);
    if (closed || !pool.mayLoad()) {
      return chosen;
    }
    if (chosen != null && chosen.served() >= HolderPool.COMMANDS_PER_HOLDER) {
      pool.replace(chosen, load(key));
    } else if ((tried.add(key.program()) || pool.deservesAnother(chosen, evictions))
        && (hasRoom() || makeRoomFor(pool))) {
      Holder added = load(key);
      pool.add(added);
      return chosen == null ? added : chosen;
    }
    return chosen;
  }

  /** Kills every holder, and waits until they are gone. */
  void close() {
    hugePages.giveUp();
    List<Holder> ending;
    synchronized (this) {
      closed = true;
      ending = List.copyOf(all);
    }
    for (Holder holder : ending) {
      holder.close();
    }
    try {
      for (Holder holder : ending) {
        holder.awaitEnd();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Holder load(ToolKey key) {
    Holder holder =
        new Holder(
            loads++, key, reach, hugePages, reason -> refusals.accept(key.program(), reason));
    all.add(holder);
    return holder;
  }

  private boolean hasRoom() {
    all.removeIf(Holder::isClosed);
    return all.size() < MAX_HOLDERS;
  }

  /** Takes a holder from the largest pool, and of equal ones from the least recently used. */
  private boolean makeRoomFor(HolderPool wanting) {
    HolderPool largest = wanting;
    for (HolderPool pool : pools.values()) {
      largest = pool.size() > largest.size() ? pool : largest;
    }
    // Two tools that are both in use would otherwise take a spare holder from each other in turn.
    if (largest.size() <= (wanting.size() == 0 ? 0 : wanting.size() + 1)) {
      return false;
    }
    evict(largest);
    return true;
  }

  /** The key itself, unless it has no holder and another's would do. */
  private ToolKey servingKey(ToolKey wanted) {
    HolderPool own = pools.get(wanted);
    if (own == null || own.size() == 0) {
      for (Map.Entry<ToolKey, HolderPool> other : pools.entrySet()) {
        if (other.getValue().suits(wanted)) {
          return other.getKey();
        }
      }
    }
    return wanted;
  }

  private HolderPool poolFor(ToolKey key) {
    HolderPool pool = pools.get(key);
    if (pool == null) {
      pool = new HolderPool();
      pools.put(key, pool);
    }
    if (pools.size() > MAX_KEYS) {
      Iterator<HolderPool> each = pools.values().iterator();
      for (HolderPool oldest = each.next(); oldest.size() > 0; ) {
        evict(oldest);
      }
      each.remove();
    }
    return pool;
  }

  private void evict(HolderPool pool) {
    pool.closeOldest();
    evictions++;
  }
}
