package dev.jlit.runner.ci.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.jlit.runner.ci.baseline.Judgement;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/**
 * One page that needs nothing else. Its script draws it from the data, as text and never markup.
 */
public final class HtmlReport {
  private static final List<String> SCRIPTS =
      List.of(
          "dom.js",
          "results.js",
          "search.js",
          "address.js",
          "overview.js",
          "filters.js",
          "mismatch.js",
          "detail.js",
          "list.js",
          "table.js",
          "timeline.js",
          "sides.js",
          "tests.js",
          "changes.js",
          "kernels.js",
          "chart.js",
          "summary.js",
          "page.js");
  private static final List<String> STYLES =
      List.of("page.css", "table.css", "detail.css", "upgrade.css");

  private HtmlReport() {}

  public static void write(Judgement judgement, Writer out) throws IOException {
    write(PageData.of(judgement), out);
  }

  /** The page of {@code jlit diff} or {@code jlit kernels}. It opens on the first upgrade. */
  public static void write(List<Upgrade> upgrades, Writer out) throws IOException {
    write(PageData.of(upgrades), out);
  }

  private static void write(PageData data, Writer out) throws IOException {
    String style = joined(STYLES);
    String script = joined(SCRIPTS);
    String policy =
        "default-src 'none'; style-src %s; script-src %s".formatted(hash(style), hash(script));
    String[] halves =
        resource("page.html")
            .replace("{{policy}}", policy)
            .replace("{{style}}", style)
            .replace("{{script}}", script)
            .split("\\{\\{data}}", 2);
    out.write(halves[0]);
    // Gson escapes <, > and &, so nothing in the data can end its element.
    Gson gson = new Gson();
    gson.getAdapter(PageData.class).write(gson.newJsonWriter(out), data);
    out.write(halves[1]);
  }

  private static String joined(List<String> names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      text.append(resource(name));
    }
    return text.toString();
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = HtmlReport.class.getResourceAsStream("html/" + name)) {
      // A browser hashes the text after it has dropped carriage returns.
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8).replace("\r", "");
    }
  }

  /** How a content security policy names the one inline text that it allows. */
  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
