package dev.jlit.runner.suite.config.toml;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A suite's file and the local files down to one folder.
 *
 * @param files the outermost first
 */
record Layers(List<Section> files) {
  Layers with(Section local) {
    List<Section> all = new ArrayList<>(files);
    all.add(local);
    return new Layers(all);
  }

  Section suite() {
    return files.get(0);
  }

  /** The innermost file that has the key. */
  @Nullable Section owner(String key) {
    for (int i = files.size() - 1; i >= 0; i--) {
      if (files.get(i).has(key)) {
        return files.get(i);
      }
    }
    return null;
  }

  boolean flag(String key, boolean otherwise) {
    Section owner = owner(key);
    return owner == null ? otherwise : owner.flag(key);
  }

  @Nullable Integer count(String key) {
    Section owner = owner(key);
    return owner == null ? null : Integer.valueOf(owner.count(key));
  }

  @Nullable List<String> strings(String key) {
    Section owner = owner(key);
    return owner == null ? null : owner.strings(key);
  }

  /** Each key of a table, with the innermost version of the table that has it. */
  Map<String, Section> table(String title) {
    Map<String, Section> owners = new LinkedHashMap<>();
    for (Section file : files) {
      Section table = file.section(title);
      for (String key : table.keys()) {
        owners.put(key, table);
      }
    }
    return owners;
  }
}
