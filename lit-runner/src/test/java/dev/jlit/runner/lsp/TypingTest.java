package dev.jlit.runner.lsp;

import static dev.jlit.runner.lsp.ScriptedEditor.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the server answers about a buffer that was never saved, and is in no suite. */
class TypingTest {
  @TempDir Path folder;
  private ScriptedEditor editor;

  @BeforeEach
  void start() throws Exception {
    editor = new ScriptedEditor(new Workspace(folder), false);
  }

  @AfterEach
  void stop() throws Exception {
    editor.close();
  }

  private void type(String... lines) {
    editor.open("a folder/é.test", String.join("\r\n", lines) + "\r\n");
  }

  @Test
  void aQuickFixLandsOnItsUtf16Columns() throws Exception {
    type("// RUN: %cc %s | FileCheck %s", "// CHECK: a", "f(\"😀é\"); // CHECK-NXET: b");
    assertThat(editor.diagnostics())
        .singleElement()
        .matches(found -> editor.textOf(found.getRange()).equals("CHECK-NXET"));
    editor.apply(editor.fixesAt(editor.at("CHECK-NXET")).get(0).getEdit());
    assertThat(editor.text()).endsWith("f(\"😀é\"); // CHECK-NEXT: b\r\n");
    assertThat(editor.diagnostics()).isEmpty();
  }

  @Test
  void aMalformedPatternIsMarkedUntilItIsCorrected() throws Exception {
    type("RUN: true | FileCheck %s", "CHECK: a {{(b}}");
    assertThat(editor.diagnostics())
        .singleElement()
        .matches(found -> found.getMessage().contains("parentheses"));
    editor.replace("(b", "(b)");
    assertThat(editor.diagnostics()).isEmpty();
  }

  @Test
  void aFileWithoutARunLineIsLeftToOtherServers() throws Exception {
    type("// CHECK-NXET: a", "puts(\"RUN: b\");");
    assertThat(editor.diagnostics()).isEmpty();
    assertThat(
            await(editor.documents().semanticTokensFull(new SemanticTokensParams(editor.file()))))
        .isNull();
  }

  @Test
  void onlyEnabledPrefixesAreColoured() throws Exception {
    editor.open(
        "a.test",
        "\uFEFFRUN: true | FileCheck %s --check-prefix=ON\nON-NEXT: 😀[[X:a+]] {{b}}\nCHECK: [[X]]");
    List<Integer> data =
        await(editor.documents().semanticTokensFull(new SemanticTokensParams(editor.file())))
            .getData();
    List<String> tokens = new ArrayList<>();
    for (int i = 0, line = 0, column = 0; i < data.size(); i += 5) {
      line += data.get(i);
      column = data.get(i + 1) + (data.get(i) == 0 ? column : 0);
      String type = SemanticTokenizer.legend().getTokenTypes().get(data.get(i + 3));
      tokens.add(
          type + " " + editor.textOf(BufferText.range(line, column, column + data.get(i + 2))));
    }
    assertThat(tokens)
        .containsExactly("macro RUN", "keyword ON-NEXT", "variable X", "regexp a+", "regexp b");
  }

  @Test
  void aUseLeadsToTheDefinitionThatItsOwnCallSees() throws Exception {
    type(
        "RUN: true | FileCheck %s --check-prefixes=A,BOTH",
        "RUN: true | FileCheck %s --check-prefixes=B,BOTH",
        "A: [[R:a]]",
        "B: [[R:b]]",
        "A: [[R]] alone",
        "BOTH: [[R]] shared",
        "A: [[#N:]]",
        "A: [[#N:N+1]]");
    assertThat(definitionLines("R]] alone")).containsExactly(2);
    assertThat(definitionLines("R]] shared")).containsExactly(2, 3);
    assertThat(definitionLines("N+1")).containsExactly(6);
    assertThat(definitionLines("BOTH:")).containsExactly(0, 1);
    ReferenceParams params =
        new ReferenceParams(editor.file(), editor.at("R:a"), new ReferenceContext(false));
    assertThat(lines(await(editor.documents().references(params)))).containsExactly(3, 4, 5);
  }

  @Test
  void renamingAVariableSparesItsNamesakeInTheNextFunction() throws Exception {
    type(
        "RUN: true | FileCheck %s",
        "CHECK: [[R:f]]", "CHECK: [[R]] [[R]]", "CHECK: [[R:g]]", "CHECK: [[R]]");
    rename("R:f", "FIRST");
    assertThat(editor.text())
        .endsWith(
            "[[FIRST:f]]\r\nCHECK: [[FIRST]] [[FIRST]]\r\nCHECK: [[R:g]]\r\nCHECK: [[R]]\r\n");
  }

  @Test
  void aNegativeCheckIsRenamedWithTheDefinitionAfterIt() throws Exception {
    type("RUN: true | FileCheck %s", "CHECK-NOT: [[R]]", "CHECK: [[R:f]]");
    rename("R:f", "S");
    assertThat(editor.text()).contains("CHECK-NOT: [[S]]");
  }

  @Test
  void renamingReachesTheDefinitionOfFileCheckButNotTheCompilers() throws Exception {
    type("RUN: cc -DARCH=1 %s | FileCheck %s \\", "RUN:   -DARCH=2", "CHECK: [[ARCH]]");
    rename("ARCH]]", "GPU");
    assertThat(editor.text()).contains("cc -DARCH=1", "-DGPU=2", "[[GPU]]");
  }

  @Test
  void renamingAPrefixReachesRunLinesAndDefinitions() throws Exception {
    type(
        "DEFINE: %{p} = GPU",
        "RUN: cc -DGPU %s | FileCheck %s --check-prefixes=GPU-2,GPU",
        "RUN: cc %s | FileCheck %s --check-prefix=%{p}",
        "GPU-2: a",
        "GPU-NEXT: GPU");
    rename("GPU-NEXT", "PTX");
    assertThat(editor.text())
        .contains("= PTX", "cc -DGPU ", "=GPU-2,PTX", "GPU-2: a", "PTX-NEXT: GPU");
  }

  @Test
  void aRenameThatWouldChangeWhatIsCheckedIsRefused() {
    type("RUN: true | FileCheck %s --implicit-check-not='[[X]]'", "CHECK: [[X:a]] [[Y:b]]");
    assertThatThrownBy(() -> rename("CHECK:", "NEW")).hasMessageContaining("cannot be edited");
    assertThatThrownBy(() -> rename("X:a", "Z")).hasMessageContaining("cannot be edited");
    assertThatThrownBy(() -> rename("Y:b", "X")).hasMessageContaining("already in use");
    assertThatThrownBy(() -> rename("Y:b", "a b")).hasMessageContaining("not a valid name");
    type("RUN: true | FileCheck %s --check-prefix=A", "A: a", "OFF: b");
    assertThatThrownBy(() -> rename("A: a", "OFF")).hasMessageContaining("which lines are checks");
  }

  @Test
  void aRenameNeverMakesOrUnmakesADirectiveOfLits() {
    type("RUN: true | FileCheck %s --check-prefix=P", "P: 3");
    for (String name : List.of("REQUIRES", "UNSUPPORTED", "NO-XFAIL", "ALLOW_RETRIES", "MYRUN")) {
      assertThatThrownBy(() -> rename("P: 3", name), name).hasMessageContaining("lit reads");
    }
    assertThatThrownBy(() -> rename("P: 3", "COM")).hasMessageContaining("already in use");
    type("RUN: true | FileCheck %s", "CHECK: [[V:a]]");
    assertThatThrownBy(() -> rename("V:a", "RUN")).hasMessageContaining("lit reads");
    type("RUN: true | FileCheck %s --check-prefix=NOXFAIL", "NOXFAIL: a");
    assertThatThrownBy(() -> rename("NOXFAIL: a", "P")).hasMessageContaining("lit reads");
  }

  @Test
  void aRenameMindsEachCallOfFileCheckEvenOneThatMayBeHidden() {
    String first = "RUN: true | FileCheck %s --check-prefix=A";
    type(first, "RUN: true | FileCheck %s --check-prefix=B", "A: [[V:a]]", "B: b");
    assertThatThrownBy(() -> rename("V:a", "B")).hasMessageContaining("which lines are checks");
    type(first, "RUN: true | %check_all %s", "A: a");
    assertThatThrownBy(() -> rename("A: a", "C")).hasMessageContaining("config is not known");
  }

  @Test
  void completionKnowsWhereTheCursorIs() throws Exception {
    type(
        "// DEFINE: %{own} = x",
        "// RUN: true %{o$ | FileCheck %s -DGIVEN=1 --check-prefix=P",
        "// P: [[EARLY:a]]",
        "// P: [[E?",
        "// P: [[LATE:a]]",
        "// P-N!");
    assertThat(completions("$")).contains("%{own}", "%s", "%t");
    assertThat(completions("?")).containsExactly("EARLY", "GIVEN");
    assertThat(completions("!")).contains("P-NEXT:", "REQUIRES:").doesNotContain("CHECK:");
  }

  @Test
  void halfTypedTextIsNeverAnInternalError() throws Exception {
    String whole =
        """
        DEFINE: %{p} = \\
        DEFINE: A,B
        RUN: cc -DX=1 | FileCheck %s -D#N=1 --check-prefixes=%{p} %if a %{ -DX=2 %}
        REQUIRES: a
        A: [[X:a+]] [[X]] 😀 [[#%x, M : N + @LINE]] [[$G:.]]
        B-NOT: {{\\d}} [[X]] [[#M:M+1]] [[@LINE+1]]
        """;
    Random random = new Random(7);
    int renames = 0;
    for (int round = 0; round < 300; round++) {
      int from = random.nextInt(whole.length());
      int to = Math.min(whole.length(), from + random.nextInt(6));
      editor.open("a.test", whole.substring(0, from) + whole.substring(to));
      Position at = new Position(random.nextInt(8), random.nextInt(45));
      TextDocumentService server = editor.documents();
      await(server.semanticTokensFull(new SemanticTokensParams(editor.file())));
      await(server.completion(new CompletionParams(editor.file(), at)));
      await(server.hover(new HoverParams(editor.file(), at)));
      try {
        renames += await(server.rename(new RenameParams(editor.file(), at, "Z"))) == null ? 0 : 1;
      } catch (ExecutionException refusal) {
        assertThat(refusal).hasMessageContaining("cannot rename");
      }
    }
    assertThat(renames).isPositive();
  }

  @Test
  void theEditBetweenTwoTextsAlwaysGivesTheSecond() {
    Random random = new Random(7);
    for (int round = 0; round < 2000; round++) {
      String end = random.nextBoolean() ? "\n" : "\r\n";
      BufferText one = randomText(random, end);
      BufferText other = randomText(random, end);
      assertThat(one.apply(List.of(one.editTo(other))).text()).isEqualTo(other.text());
    }
  }

  private static BufferText randomText(Random random, String end) {
    List<String> pieces = List.of("a", "😀", end, end);
    return new BufferText(
        random.ints(random.nextInt(9), 0, 4).mapToObj(pieces::get).collect(Collectors.joining()));
  }

  private void rename(String at, String name) throws Exception {
    editor.apply(
        await(editor.documents().rename(new RenameParams(editor.file(), editor.at(at), name))));
  }

  private List<Integer> definitionLines(String at) throws Exception {
    return lines(
        await(editor.documents().definition(new DefinitionParams(editor.file(), editor.at(at))))
            .getLeft());
  }

  private static List<Integer> lines(List<? extends Location> locations) {
    return locations.stream().map(location -> location.getRange().getStart().getLine()).toList();
  }

  private List<String> completions(String at) throws Exception {
    return await(editor.documents().completion(new CompletionParams(editor.file(), editor.at(at))))
        .getLeft()
        .stream()
        .map(CompletionItem::getLabel)
        .toList();
  }
}
