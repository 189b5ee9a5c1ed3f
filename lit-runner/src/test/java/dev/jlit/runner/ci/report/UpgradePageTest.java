package dev.jlit.runner.ci.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each browser starts once and each page is made once, since both take long. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
class UpgradePageTest {
  private static final String SELECTED = "#detail h2";
  private static final String CURRENT_HIT = "[...CSS.highlights.get('current')][0]";

  @TempDir static Path folder;

  private final Map<String, Browser> browsers = new HashMap<>();
  private final Map<String, Path> pages = new HashMap<>();

  static Stream<Arguments> screens() {
    return Stream.of("chromium", "firefox")
        .flatMap(name -> Stream.of(390, 800, 1280).map(width -> Arguments.of(name, width)));
  }

  @AfterEach
  void noPageRaisedAnError() {
    List<String> errors = browsers.values().stream().flatMap(it -> it.errors.stream()).toList();
    browsers.values().forEach(browser -> browser.errors.clear());
    assertThat(errors).isEmpty();
  }

  @AfterAll
  void closeTheBrowsers() throws IOException {
    for (Browser browser : browsers.values()) {
      browser.close();
    }
  }

  private Browser open(String name, int width, String page, Function<Path, Path> make)
      throws IOException {
    Path file = pages.computeIfAbsent(page, fresh -> make.apply(folder.resolve(page)));
    Browser browser = browsers.get(name);
    if (browser == null) {
      Path profile = folder.resolve(name);
      browser = name.equals("firefox") ? new Firefox(profile) : new Chromium(profile);
      browsers.put(name, browser);
    }
    browser.resize(width, 800);
    browser.open(file);
    return browser;
  }

  @ParameterizedTest
  @MethodSource("screens")
  void aMatrixAnswersForAPairAndLeadsToTheEvidence(String name, int width) throws IOException {
    Browser page = open(name, width, "matrix", UpgradePages::matrix);
    theNewestPairIsAnsweredFirst(page);
    aChangeIsFoundAndOpensBothSidesAndItsTests(page);
    aCauseOpensItselfAndStaysInTheLink(page);
    aSearchStartsAtTheFailedCheck(page);
    countsFollowTheSearchAndTimeSortsAllTables(page);
    page.follow("test=s :: lost.test");
    assertThat(page.texts("#detail")).isEqualTo("This report has no test named s :: lost.test.");
    assertThat(page.shows(".missing")).isTrue();
    everyViewFitsAndHasOnlyControlsThatTheKeyboardReaches(page);
  }

  private static void theNewestPairIsAnsweredFirst(Browser page) throws IOException {
    assertThat(page.texts("h1.fail"))
        .isEqualTo("cc-2 → cc-3: 2 tests newly fail, 1 is fixed; not all was checked");
    assertThat(page.texts(".tile b")).isEqualTo("2|1|–|1");
    assertThat(page.shows(".tile:last-child")).isTrue();
    page.click(".tile", "Newly failing");
    assertThat(page.texts("tbody th")).isEqualTo("s :: cpu.test|s :: two.test");
    assertThat(page.evaluate("byId('items').clientHeight > innerHeight / 2")).isEqualTo("true");
    page.evaluate("byId('pair').focus()");
    page.press("ArrowDown");
    assertThat(page.texts("h1.warn")).startsWith("cc-1 → cc-2: no test newly fails");
    assertThat(page.texts("#shown")).startsWith("0 of");
    page.back();
  }

  private static void aChangeIsFoundAndOpensBothSidesAndItsTests(Browser page) throws IOException {
    page.press("/");
    page.type("+ptx88");
    page.press("Enter", "Enter");
    assertThat(page.texts(".tab[aria-pressed=true]")).isEqualTo("Changes 1");
    assertThat(page.texts(".sides th, .sides b")).isEqualTo("cc=cc-2|cc=cc-3|ptx87|ptx88");
    assertThat(page.texts(".sides td.pass")).endsWith(UpgradePages.MARKUP);
    assertThat(page.evaluate("document.images.length")).isEqualTo("0");
    assertThat(page.shows(".sides td.fail") && page.shows(".sides td.pass")).isTrue();
    assertThat(page.evaluate("document.querySelector('.sides td').clientWidth > 150"))
        .isEqualTo("true");
    assertThat(page.texts(".affected .row")).isEqualTo("1%cc ptx -aux-target-cpu");
    page.click(".affected .chip", "cc-3");
    assertThat(page.texts(SELECTED)).isEqualTo("s :: a-mention.test [cc=cc-3]");
    assertThat(page.shows(SELECTED)).isTrue();
  }

  private static void aCauseOpensItselfAndStaysInTheLink(Browser page) throws IOException {
    String state = SELECTED + ", .cause[open] .summary";
    String cpu = "expected `sm_52`, found `sm_75`";
    page.click(".tab", "Shared causes");
    assertThat(page.texts(".shared"))
        .isEqualTo("2 tests" + cpu + "|2 testscc: error: no such file");
    page.click(".shared", "sm_75");
    page.press("ArrowDown", "Enter");
    assertThat(page.texts(state)).isEqualTo("s :: two.test [cc=cc-3]|" + cpu);
    page.follow("test=s :: two.test [cc=cc-3]");
    page.click(".cause summary", "sm_75");
    page.reload();
    assertThat(page.texts(state)).isEqualTo("s :: two.test [cc=cc-3]|" + cpu);
    assertThat(page.evaluate("new URLSearchParams(location.hash).get('open')")).isEqualTo(cpu);
  }

  private static void aSearchStartsAtTheFailedCheck(Browser page) throws IOException {
    page.follow("q=target-cpu");
    page.press("/", "Enter", "Enter");
    assertThat(page.texts(SELECTED)).isEqualTo("s :: cpu.test [cc=cc-3]");
    String isInCheck = "!!" + CURRENT_HIT + ".startContainer.parentElement.closest('.row.fail')";
    assertThat(page.evaluate(isInCheck)).isEqualTo("true");
    assertThat(page.shows(".checks .row.fail")).isTrue();
    assertThat(page.texts(".mismatch")).contains("Input, cut to the part around the failure");
    page.press("n", "n");
    page.click("#previous-hit");
    assertThat(page.texts("#hit-count")).startsWith("2 of ");
    assertThat(page.evaluate(isInCheck)).isEqualTo("false");
  }

  private static void countsFollowTheSearchAndTimeSortsAllTables(Browser page) throws IOException {
    page.follow("q=two.test");
    assertThat(page.texts("#filters button"))
        .startsWith("All 1 test|Newly failing 1 test|Fixed by the upgrade 0 tests|");
    page.follow("view=tests");
    assertThat(page.texts("tbody th span")).endsWith("z :: slow.test");
    page.click(".sort", "Time");
    assertThat(page.texts("tbody th span")).startsWith("z :: slow.test|s :: ");
  }

  /** A list is one tab stop, within which the arrows move. */
  private static void everyViewFitsAndHasOnlyControlsThatTheKeyboardReaches(Browser page)
      throws IOException {
    String faults =
        """
        [...document.querySelectorAll('.tab')].flatMap((tab, index) => {
          document.querySelectorAll('.tab')[index].click();
          const isWide = e => e.scrollWidth > e.clientWidth;
          const isClickable = e => getComputedStyle(e).cursor === 'pointer' && e.offsetParent;
          const isReached = e => e.closest('button, summary, canvas, tbody th') && (e.closest('[tabindex="-1"]:is(button)')
            ? document.querySelector('#items [tabindex="0"]') : true);
          return [
            ...[document.documentElement, byId('whole'), byId('detail')].filter(isWide),
            ...[...document.querySelectorAll('body *')].filter(e => isClickable(e) && !isReached(e)),
          ].map(e => `${tab.textContent}: ${e.tagName}#${e.id}`);
        })""";
    assertThat(page.evaluate(faults)).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("screens")
  void theKeyboardAloneGoesFromTheSummaryToAResultAndBack(String name, int width)
      throws IOException {
    Browser page = open(name, width, "matrix", UpgradePages::matrix);
    page.press("/", "Tab");
    tabTo(page, ".item");
    page.press("Enter");
    assertThat(page.texts(SELECTED)).isEqualTo("s :: cpu.test [cc=cc-3]");
    tabTo(page, ".rows.input");
    page.press("Escape", "ArrowLeft");
    assertThat(page.texts(SELECTED)).isEqualTo("s :: cpu.test [cc=cc-2]");
    assertThat(page.shows("[aria-current]")).isTrue();
    page.evaluate("byId('pair').focus()");
    tabTo(page, "[data-key='view timeline']");
    page.press("Enter");
    tabTo(page, "canvas");
    page.press("End");
    String pointed = page.texts(".pointed");
    page.press("Enter");
    assertThat(pointed).contains(": " + page.texts(SELECTED) + ", ");
  }

  private static void tabTo(Browser page, String selector) throws IOException {
    String isThere = "document.activeElement.matches(%s)".formatted(Browser.GSON.toJson(selector));
    for (int presses = 0; !Boolean.parseBoolean(page.evaluate(isThere)); presses++) {
      assertThat(presses).as(selector).isLessThan(20);
      page.press("Tab");
    }
  }

  @ParameterizedTest
  @MethodSource("screens")
  void theChartOfKernelsLeadsToFiguresAndCode(String name, int width) throws IOException {
    Browser page = open(name, width, "kernels", UpgradePageTest::kernelsPage);
    assertThat(page.texts("h1.fail")).isEqualTo("old.o → new.o: 1 kernel got worse");
    assertThat(page.texts(".bar.fail code")).isEqualTo("stacked(float*, int)");
    String growth = page.texts(".bar.fail b");
    page.press("/", "Tab");
    tabTo(page, ".bar");
    page.press("Enter");
    assertThat(page.texts(".figures tbody tr:first-child td").replace("|", " → "))
        .isEqualTo(growth);
    assertThat(page.shows(".figures .fail")).isTrue();
    page.press("Escape", "ArrowDown", "Enter");
    assertThat(page.texts(SELECTED)).isEqualTo("caller(double*)");
    assertThat(page.texts(".sides td.fail b")).contains("0x3ff19999");
    assertThat(page.texts(".sides td.pass b")).contains("0x3ff33333");
    everyViewFitsAndHasOnlyControlsThatTheKeyboardReaches(page);
  }

  private static Path kernelsPage(Path folder) {
    Workspace files = UpgradePages.kernels(folder);
    files.jlit("kernels", "new.o", "--against", "old.o", "--code", "--html", "k.html");
    return files.path("k.html");
  }

  @ParameterizedTest
  @ValueSource(strings = {"chromium", "firefox"})
  void aMatrixWhoseTestsPassIsRedIfAKernelGotWorse(String name) throws IOException {
    Browser page = open(name, 1280, "example", UpgradePages::exampleOfKernels);
    assertThat(page.texts("h1.fail")).matches(".*: no test newly fails, \\d kernels got worse");
    page.click(".bar");
    assertThat(page.texts(SELECTED)).startsWith("stencil<double");
    page.click(".affected .chip", "clang-22");
    assertThat(page.texts(SELECTED)).isEqualTo("kernels :: stencil.hip [clang=clang-22]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"chromium", "firefox"})
  void diffGivesTheSameView(String name) throws IOException {
    Browser page =
        open(
            name,
            800,
            "diff",
            path -> {
              Workspace suite = UpgradePages.compilers(path);
              suite.jlit("diff", ".", "--matrix", "cc=cc-1,cc-2,cc-3", "--html", "d.html");
              return suite.path("d.html");
            });
    assertThat(page.texts("h1.warn"))
        .matches("cc-2 → cc-3: \\d of 6 commands changed; not all was checked");
    page.click(".item", "ptx88");
    assertThat(page.texts(".sides b, .affected b")).isEqualTo("ptx87|ptx88|s :: a-mention.test");
  }

  @ParameterizedTest
  @ValueSource(strings = {"chromium", "firefox"})
  void ofFiveThousandResultsOrKernelsOnlyAPageIsDrawn(String name) throws IOException {
    Browser page = open(name, 1280, "5000 kernels", path -> UpgradePages.manyKernels(path, 5000));
    assertThat(page.texts(".bar code")).startsWith("k5000|k4999|").endsWith("|k4991");
    for (String noun : List.of("kernels", "tests")) {
      if (noun.equals("tests")) {
        page = open(name, 1280, "5000 results", path -> UpgradePages.manyResults(path, 5000));
      }
      page.follow("view=" + noun);
      page.press("/", "Enter", "End");
      assertThat(page.texts("#shown")).matches("([\\d,]+) of \\1 " + noun + ", rows .* to \\1");
      assertThat(page.shows("[aria-current]")).isTrue();
    }
  }
}
