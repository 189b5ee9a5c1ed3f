package dev.jlit.runner.util;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks for the constructors of records that are read from users' files. */
public final class Fields {
  private Fields() {}

  /** Gson passes null for a field that is absent, or an unknown enum name. */
  public static <T> T required(@Nullable T value, String field) {
    if (value == null
        || (value instanceof Collection<?> list && hasNull(list))
        || (value instanceof Map<?, ?> map && hasNull(map.values()))) {
      throw new IllegalArgumentException("\"" + field + "\" is missing or has an unknown value");
    }
    return value;
  }

  private static boolean hasNull(Collection<?> values) {
    for (Object value : values) {
      if (value == null) {
        return true;
      }
    }
    return false;
  }
}
