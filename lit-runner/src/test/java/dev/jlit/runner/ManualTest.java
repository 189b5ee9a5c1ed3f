package dev.jlit.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Path README = ROOT.resolve("README.md");
  private static final Path ARCHIVE_README = Path.of("src/assembly/README.md");

  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```");
  private static final Pattern CODE_SPAN = Pattern.compile("`[^`]*`");
  private static final Pattern LINK = Pattern.compile("]\\(([^)#]*)#?([^)]*)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

  private record Link(Path file, String anchor) {}

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    List<Path> pages = new ArrayList<>(manualPages());
    pages.addAll(List.of(README, ARCHIVE_README, ROOT.resolve("CHANGELOG.md")));
    pages.add(ROOT.resolve("examples/junit/README.md"));
    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      for (Link link : linksOf(page)) {
        if (!Files.exists(link.file())
            || (!link.anchor().isEmpty() && !anchorsOf(link.file()).contains(link.anchor()))) {
          broken.add(page + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void bothReadmesLinkToEveryPage() throws IOException {
    for (Path readme : List.of(README, ARCHIVE_README)) {
      assertThat(linksOf(readme)).as("%s", readme).map(Link::file).containsAll(manualPages());
    }
  }

  private static List<Path> manualPages() throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
      return files.filter(file -> file.toString().endsWith(".md")).toList();
    }
  }

  private static List<Link> linksOf(Path page) throws IOException {
    // The archive's README is packed beside docs/.
    Path place = page.equals(ARCHIVE_README) ? README : page;
    return LINK.matcher(CODE_SPAN.matcher(proseOf(page)).replaceAll(""))
        .results()
        .filter(link -> !link.group(1).contains("://"))
        .map(
            link ->
                new Link(
                    link.group(1).isEmpty() ? page : place.resolveSibling(link.group(1)),
                    link.group(2)))
        .toList();
  }

  /** The anchors that GitHub gives to a page's headings. */
  private static List<String> anchorsOf(Path page) throws IOException {
    return HEADING
        .matcher(proseOf(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(title -> title.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String proseOf(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }
}
