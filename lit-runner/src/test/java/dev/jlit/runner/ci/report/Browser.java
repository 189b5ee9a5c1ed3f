package dev.jlit.runner.ci.report;

import com.google.gson.Gson;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A headless browser that shows a file. */
abstract class Browser implements AutoCloseable {
  static final Gson GSON = new Gson();

  /** Whether the middle of an element is on the screen, with nothing over it. */
  private static final String SHOWS =
      """
      (e => {
        const box = e.getClientRects()[0];
        return !!box && e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
      })""";

  /** The exceptions and the refused loads since the page was opened. */
  final List<String> errors = new ArrayList<>();

  /** Loads the address anew, and waits for its script. */
  abstract void load(String url) throws IOException;

  abstract void reload() throws IOException;

  abstract void resize(int width, int height) throws IOException;

  /** The value of a JavaScript expression or promise, as a string. */
  abstract String evaluate(String expression) throws IOException;

  /** Presses keys, each a character or a name such as {@code Tab}. */
  abstract void press(String... keys) throws IOException;

  @Override
  public abstract void close() throws IOException;

  void open(Path page) throws IOException {
    errors.clear();
    load(page.toUri().toString());
  }

  /** Goes to a link within the page, which is given without its {@code #}. */
  void follow(String link) throws IOException {
    await("location.hash === to ? done() : (location.hash = to)", "#" + link);
  }

  void back() throws IOException {
    await("history.back()", "");
  }

  private void await(String step, String to) throws IOException {
    evaluate(
        "new Promise(done => { const to = %s; onpopstate = () => done(); %s; })"
            .formatted(GSON.toJson(to), step));
  }

  void click(String selector) throws IOException {
    click(selector, "");
  }

  /** Scrolls to the first such element that holds the text, which must then be in sight. */
  void click(String selector, String text) throws IOException {
    evaluate(
        """
        (e => {
          e.scrollIntoView({ block: 'center', inline: 'center' });
          if (!%s(e)) throw new Error(`${e.outerHTML} is out of sight`);
          e.focus();
          e.click();
        })([...document.querySelectorAll(%s)].find(e => e.textContent.includes(%s)))"""
            .formatted(SHOWS, GSON.toJson(selector), GSON.toJson(text)));
  }

  boolean shows(String selector) throws IOException {
    return Boolean.parseBoolean(
        evaluate("%s(document.querySelector(%s))".formatted(SHOWS, GSON.toJson(selector))));
  }

  void type(String text) throws IOException {
    press(text.split(""));
  }

  /** The text of each element that a CSS selector finds, with a bar between. */
  String texts(String selector) throws IOException {
    return evaluate(
        "[...document.querySelectorAll(%s)].map(e => e.textContent).join('|')"
            .formatted(GSON.toJson(selector)));
  }

  /** A browser's helpers must end too, before its profile is deleted. */
  static void end(Process browser, Closeable request) throws IOException {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(browser.toHandle()), browser.descendants()).toList();
    request.close();
    browser.onExit().completeOnTimeout(browser, 10, TimeUnit.SECONDS).join();
    all.forEach(ProcessHandle::destroyForcibly);
  }
}
