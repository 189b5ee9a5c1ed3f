package dev.jlit.runner.warm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Decides which tools of a run are held, and keeps their number bounded. Thread-safe. */
final class Holders {
  static final int MAX_HOLDERS = 16;

  private static final int MAX_KEYS = 256;

  /** Loading costs about two cold starts, so a command must have come this often before. */
  private static final int STARTS_BEFORE_HOLDING = 2;

  /** With this many workers waiting for each of its holders, a tool gets another. */
  private static final int BUSY_BACKLOG = 3;

  private static final class Demand {
    final List<Holder> holders = new ArrayList<>();
    int unservedStarts;
    int losses;
    boolean refused;
  }

  private final TestsReach reach;
  private final BiConsumer<Path, String> refusals;

  /** The least recently used comes first. */
  private final Map<ToolKey, Demand> demands = new LinkedHashMap<>(16, 0.75f, true);

  private final List<Holder> all = new ArrayList<>();
  private int evictions;
  private boolean closed;

  Holders(TestsReach reach, BiConsumer<Path, String> refusals) {
    this.reach = reach;
    this.refusals = refusals;
  }

  /** Counts a start, and returns the least busy holder that is ready for it, if there is one. */
  synchronized @Nullable Holder serve(ToolKey key) {
    Demand demand = demandFor(key);
    Holder best = null;
    boolean loading = false;
    for (Iterator<Holder> each = demand.holders.iterator(); each.hasNext(); ) {
      Holder holder = each.next();
      if (holder.isClosed()) {
        each.remove();
        demand.refused |= holder.wasRefused();
        demand.losses++;
      } else if (!holder.isReady()) {
        loading = true;
      } else if (best == null || holder.backlog() < best.backlog()) {
        best = holder;
      }
    }
    if (!closed && !demand.refused && !loading && deservesAnother(demand, best)) {
      demand.unservedStarts = 0;
      Holder holder = new Holder(key, reach, reason -> refusals.accept(key.program(), reason));
      demand.holders.add(holder);
      all.add(holder);
    }
    return best;
  }

  /** Kills every holder, and waits until they are gone. */
  void close() {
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

  /** Each holder that was lost or pushed out raises the bar, so that loading cannot thrash. */
  private boolean deservesAnother(Demand demand, @Nullable Holder best) {
    if (best != null) {
      return best.backlog() >= BUSY_BACKLOG && hasRoom();
    }
    int bar = (STARTS_BEFORE_HOLDING << Math.min(demand.losses, 16)) + evictions;
    if (demand.unservedStarts++ < bar) {
      return false;
    }
    for (Iterator<Demand> oldest = demands.values().iterator(); !hasRoom(); ) {
      evict(oldest.next());
    }
    return true;
  }

  private boolean hasRoom() {
    all.removeIf(Holder::isClosed);
    return all.size() < MAX_HOLDERS;
  }

  private Demand demandFor(ToolKey key) {
    Demand demand = demands.get(key);
    if (demand == null) {
      demand = new Demand();
      demands.put(key, demand);
    }
    if (demands.size() > MAX_KEYS) {
      Iterator<Demand> oldest = demands.values().iterator();
      evict(oldest.next());
      oldest.remove();
    }
    return demand;
  }

  private void evict(Demand demand) {
    for (Holder holder : demand.holders) {
      holder.close();
      evictions++;
    }
    demand.holders.clear();
  }
}
