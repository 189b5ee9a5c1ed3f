package dev.jlit.runner.ci.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

class LitReportsTest {
  private static Workspace suite;

  @BeforeAll
  static void runOnce(@TempDir Path folder) {
    suite = new Workspace(folder).withToml();
    suite.write("bytes", "]]> <&> \u001b \u0000 \uFFFE");
    suite.write("sub.dir/<fail>.test", "RUN: cat ../bytes && false");
    suite.write("pass.test", "RUN: echo hello").write("skip.test", "REQUIRES: a && b", "RUN: true");
    suite.jlit(
        "-o=lit.json",
        "--xunit-xml-output=xunit.xml",
        "--resultdb-output=db.json",
        "--time-trace-output=trace.json",
        ".");
  }

  private static JsonArray entries(String file, String key) {
    return JsonParser.parseString(suite.read(file)).getAsJsonObject().getAsJsonArray(key);
  }

  @Test
  void jsonHoldsEachTestsNameCodeAndLog() {
    JsonObject first = entries("lit.json", "tests").get(0).getAsJsonObject();
    assertThat(first.get("name").getAsString()).isEqualTo("s :: pass.test");
    assertThat(first.get("code").getAsString()).isEqualTo("PASS");
    assertThat(first.get("output").getAsString()).contains("# | hello");
  }

  @Test
  void xunitIsValidWhateverATestPrints() throws Exception {
    Document xml =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(suite.path("xunit.xml").toFile());
    Element failed = (Element) xml.getElementsByTagName("failure").item(0).getParentNode();
    assertThat(failed.getAttribute("classname")).isEqualTo("s.sub_dir");
    assertThat(failed.getAttribute("name")).isEqualTo("<fail>.test");
    assertThat(failed.getTextContent()).contains("]]> <&> <U+001B> <U+0000> <U+FFFE>");
    assertThat(((Element) xml.getElementsByTagName("skipped").item(0)).getAttribute("message"))
        .endsWith("a && b");
  }

  @Test
  void resultDbAndTheTraceCoverEveryTest() {
    assertThat(entries("db.json", "tests"))
        .map(test -> test.getAsJsonObject().get("status").getAsString())
        .containsExactly("PASS", "SKIP", "FAIL");
    assertThat(entries("trace.json", "traceEvents")).hasSize(3);
  }

  @Test
  void resultDbLeavesOutTestsThatWereNotSelected() {
    suite.jlit("--resultdb-output=some.json", "--filter=pass", ".");
    assertThat(entries("some.json", "tests")).hasSize(1);
  }

  @Test
  void aReportCanHoldTheFailuresAlone() {
    suite.jlit("-o", "failures.json", "--report-failures-only", ".");
    assertThat(entries("failures.json", "tests")).hasSize(1);
  }
}
