package dev.jlit.runner.toolchain.kernels;

import static dev.jlit.runner.toolchain.kernels.Builds.HIP;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KernelsTest {
  @SuppressWarnings("NullAway.Init")
  private Builds builds;

  @BeforeAll
  void compile(@TempDir Path folder) {
    builds =
        new Builds(folder.resolve("a b"))
            .make(
                "nvcc -arch=sm_80 -ptx k.cu",
                "ptxas -v -arch=sm_80 k.ptx -o k.cubin 2>k.log; sed 's/$/\\r/' k.log >crlf.log",
                "nvcc -arch=sm_80 -Xfatbin -compress-all -fatbin k.ptx",
                "nvcc -arch=sm_80 -c k.cu -o cuda.o",
                "hip -c -o hip.bundle; hip -c --offload-compress -o hip.packed; hip -S -o hip.s",
                "echo '" + LAUNCH + "' >launch.h",
                "hip -c --no-gpu-bundle-output -o hip.co",
                "hip -c -DSLOTS=64 -DEXTRA -o more.co; hip -c -DSCALE=1.2 -o scaled.co",
                "clang-22 " + HIP + " -fPIC -c k.cu -o hip.o -include launch.h",
                "echo 'int x;' | clang-22 -xc -c - -o host.o",
                "ar rc both.a hip.o host.o cuda.o; clang-22 -shared hip.o -o hip.so",
                "for f in cuda.o k.cubin hip.bundle hip.packed both.a hip.s; do",
                "  head -c $(($(wc -c <$f) / 2)) $f >half-$f",
                "done");
  }

  /** What the host's half of a kernel calls. */
  private static final String LAUNCH =
      "struct dim3 { unsigned x, y, z; }; extern \"C\" int"
          + " hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);";

  @ParameterizedTest
  @ValueSource(strings = {"k.cubin", "k.fatbin", "cuda.o", "both.a", "k.ptx", "k.log", "crlf.log"})
  void readsEachFormOfNvidiasCode(String file) {
    assertThat(builds.kernels(file).out())
        .containsPattern("stacked\\(float\\*, int\\) sm_80 \\d+ 64 [0?] 0 64/64 100%")
        .containsPattern("tiled<1000>\\(float\\*, int\\) sm_80 \\d+ 0 [0?] 4000 ")
        .doesNotContain("scale");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hip.bundle", "hip.packed", "hip.s", "hip.o", "hip.so", "both.a"})
  void readsEachFormOfAmdsCode(String file) {
    assertThat(builds.kernels(file + " --arch gfx90a").out())
        .containsPattern("stacked\\(float\\*, int\\) gfx90a \\d+ v, \\d+ s 80 0 0 8/8 100% \\d+")
        .isEqualTo(builds.kernels("hip.co").out());
  }

  @Test
  void readsWhatGccOffloads() {
    Tools.require("x86_64-linux-gnu-accel-amdgcn-amdhsa-gcc-12");
    builds.files.write(
        "omp.c", "int main() { int x = 0;", "#pragma omp target map(x)", "x++; return x; }");
    builds.make(
        "gcc -fopenmp -foffload=amdgcn-amdhsa -foffload-options=-march=gfx906 omp.c -o omp");

    assertThat(builds.kernels("omp").out())
        .containsPattern("main._omp_fn.0 gfx906 \\d+ v, \\d+ s \\d+ \\? ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          half-cuda.o                        | damaged
          half-k.cubin                       | damaged
          half-hip.bundle                    | damaged
          half-hip.packed                    | damaged
          half-both.a                        | damaged
          half-hip.s                         | damaged
          k.cubin host.o                     | host.o holds no machine code
          k.cubin --kernel plain --kernel z9 | 'z9' matches no kernel
          k.cubin --arch sm_8                | sm_8 matches no kernel
          k.cubin --kernel (                 | is no regex
          k.cubin --max-stack 1k             | takes a whole number
          k.cubin --max-stak 0               | cannot take --max-stak
          --against k.cubin k.cubin          | name a file
          k.log --against k.log --code       | needs binaries or PTX
          more.co --max-stack 9999           | recursive(float*, int) on gfx90a: cannot check
          """)
  void givesNoVerdictAndSaysWhy(String arguments, String cause) {
    Output said = builds.kernels(arguments);

    assertThat(said.err()).contains(cause);
    assertThat(said.status()).isEqualTo(2);
  }

  @Test
  void namesTheMissingTool() {
    Builds bare = new Builds(builds.files.path(""));
    bare.environment.put("PATH", "/nowhere");

    assertThat(bare.kernels("cuda.o").err()).contains("cuobjdump is needed");
  }

  @ParameterizedTest
  @CsvSource({
    "--max-stack, 64, 63, stack is 64",
    "--max-shared, 4000, 3999, shared is 4000",
    "--max-registers, 255, 1, registers is",
    "--min-occupancy, 64, 65, occupancy is 64/64",
    "--block-size 32 --min-occupancy, 50%, 51%, occupancy is 32/64"
  })
  void aBudgetHoldsUpToItsLimit(String option, String kept, String broken, String message) {
    Output over = builds.kernels("k.cubin " + option + " " + broken);

    assertThat(builds.kernels("k.cubin " + option + " " + kept).status()).isZero();
    assertThat(over.status()).isEqualTo(1);
    assertThat(over.err()).contains(" on sm_80: " + message);
  }

  @Test
  void relocatableCodeCanBreakABudgetButNotKeepOne() {
    builds.make(
        "nvcc -arch=sm_80 -Xcompiler -fPIC -dc k.cu -o unlinked.o; nvcc -arch=sm_80 -shared unlinked.o -o linked.so");

    assertThat(builds.kernels("unlinked.o --max-stack 0").err()).contains("stack is 64+");
    assertThat(builds.kernels("unlinked.o --max-stack 64").status()).isEqualTo(2);
    assertThat(builds.kernels("linked.so --max-stack 64").status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"False", "True"})
  void aRunLineNeedsNoJlitOnPathAndCannotNegateAnError(String external, @TempDir Path folder) {
    String call = "jlit kernels '" + builds.files.path("hip.co") + "' --max-stack 0";
    Output run =
        new Builds(folder)
            .files
            .withPython("config.test_format = lit.formats.ShTest(" + external + ")")
            .write("kept.test", "RUN: " + call + " --kernel plain")
            .write("broken.test", "RUN: " + call)
            .write("typo.test", "RUN: " + call + " --kernel plane || true")
            .jlit(".");

    assertThat(run.out())
        .contains("PASS: s :: kept", "FAIL: s :: broken", "UNRESOLVED: s :: typo")
        .contains("stacked(float*, int) on gfx90a: stack is 80, over --max-stack 0");
  }

  @Test
  void aComparisonFailsForWhatIsWorseOrGoneAndListsThatFirst() {
    Output up =
        builds.files.jlit("kernels", "more.co", "--against", "hip.co", "hip.s", "--arch=gfx90a");
    Output down = builds.kernels("hip.co --against more.co");

    assertThat(up.status()).isEqualTo(1);
    assertThat(up.out())
        .containsPattern("\n\nworse +stacked.* gfx90a +stack 80 -> 272.*\nnew +rec");
    assertThat(down.status()).isEqualTo(1);
    assertThat(down.out()).containsPattern("\n\ngone recursive.*\nbetter stacked");
    assertThat(builds.kernels("hip.co --against more.co --kernel stacked").status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sm_80", "sm_120"})
  void aStackThatGrowsOnNvidiaKeepsNoBudget(String architecture) {
    builds.files.write(
        "grows.cu",
        "#define OWN volatile float s[100]; s[n] = *x; *x = s[threadIdx.x]",
        "__device__ float walk(float *x, int n) {",
        "  return n ? x[n] * walk(x, n - 1) + walk(x, n / 2) : 1; }",
        "__device__ __noinline__ void leaf(float *x, int n) { OWN; }",
        "__global__ void recurses(float *x, int n) { *x = walk(x, n); }",
        "__global__ void recursesToo(float *x, int n) { OWN + walk(x, n); }",
        "__global__ void bounded(float *x, int n) { leaf(x, n); OWN + sin((double)n); }",
        "__global__ void allocates(float *x, int n) {",
        "  volatile float *s = (float *)alloca(n); s[n] = *x; *x = s[threadIdx.x]; }");
    builds.make(
        "test -f grows.ptx || nvcc -arch=sm_80 -ptx grows.cu",
        "ptxas -v -arch=" + architecture + " grows.ptx -o grows.cubin 2>grows.log",
        "ptxas -v -c -arch=" + architecture + " grows.ptx -o /dev/null 2>apart.log");

    for (String file : List.of("grows.cubin", "grows.log")) {
      assertThat(builds.kernels(file).out())
          .containsPattern("recurses\\(.* sm_\\d+ \\d+ [1-9]\\d\\+ ")
          .containsPattern("recursesToo.* sm_\\d+ \\d+ 4\\d\\d\\+ ");
      assertThat(builds.kernels(file + " --kernel bounded --max-stack 999").status()).isZero();
    }
    assertThat(builds.kernels("grows.cubin --kernel alloc --max-stack 0").status()).isEqualTo(2);
    assertThat(builds.kernels("apart.log --kernel bound --max-stack 500").status()).isEqualTo(2);
  }

  @Test
  void anArchiveThatIsCutBetweenTwoMembersIsDamaged() {
    builds.make("head -c -$((60 + ($(wc -c <cuda.o) + 1) / 2 * 2)) both.a >cut.a");

    assertThat(builds.kernels("cut.a --max-stack 999").err()).contains("its index names");
  }

  @Test
  void aKernelThatALibraryHasOnlyAsPtxKeepsNoBudget() {
    builds.make(
        "sed 's/stacked/jitting/g' k.ptx >jit.ptx; nvcc -arch=compute_80 -fatbin jit.ptx",
        "ar rc partly.a cuda.o jit.fatbin");

    assertThat(builds.kernels("partly.a --max-stack 999").err())
        .endsWith(
            "jitting(float*, int) on sm_80: cannot check --max-stack 999: its stack is not known");
  }

  @Test
  void aComparisonWithAnUnknownFigureGivesNoVerdict() {
    builds.make("grep -v Used k.log >cut.log", "ptxas -c -arch=sm_80 k.ptx -o k.rdc");

    for (String pair :
        List.of("cut.log k.log", "k.log cut.log", "cut.log cut.log", "k.rdc k.cubin")) {
      Output said = builds.kernels(pair.replace(" ", " --against ") + " --kernel plain");

      assertThat(said.status()).as(pair).isEqualTo(2);
      assertThat(said.err()).contains("cannot say that it is no worse");
    }
  }

  @Test
  void oneOfTwoKernelsOfOneNameCanBeGone() {
    String both = " --against hip.co more.co --kernel stacked";

    assertThat(builds.kernels("hip.co" + both).out()).startsWith("2 kernels: 1 gone, 1 unchanged");
    assertThat(builds.kernels("hip.co --against hip.co hip.o").status()).isZero();
  }

  @Test
  void aCopyOfAKernelCannotHideBehindAWorseOne() {
    assertThat(builds.kernels("more.co ./more.co --against more.co hip.co").out())
        .contains("worse stacked");
  }

  @Test
  void machineCodeIncludesWhatAKernelCallsAndItsConstants() {
    builds.make(
        "sed 's/0d3FF199999999999A/0d3FF199999999999B/' k.ptx >scaled.ptx",
        "sed 's/%rd/%renamed/g' k.ptx >renamed.ptx");

    for (String pair : List.of("scaled.co --against hip.co", "scaled.ptx --against k.ptx")) {
      assertThat(builds.kernels(pair + " --code").out())
          .startsWith("4 kernels: 1 changed, 3 unchanged")
          .containsPattern("changed caller.* machine code");
    }
    assertThat(builds.kernels("renamed.ptx --against k.ptx --code").out())
        .startsWith("4 kernels: 4 same code");
  }

  @Test
  void jsonHasNullForTheUnknownAndBothListings() {
    JsonObject json =
        JsonParser.parseString(builds.kernels("scaled.co --against hip.co --code --json").out())
            .getAsJsonObject();
    JsonObject change =
        json.getAsJsonObject("comparison").getAsJsonArray("changes").get(0).getAsJsonObject();

    assertThat(change.getAsJsonObject("listing").toString()).contains("0x3ff19999", "0x3ff33333");
    assertThat(builds.kernels("k.cubin --json").out()).contains("\"spills\": null");
  }

  @Test
  void mixedLinesOfALogGiveNoKernelAnothersRegisters() {
    String frame = "    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads";
    builds.files.write(
        "mixed.log",
        "ptxas info    : Compiling entry function 'a' for 'sm_80'",
        "ptxas info    : Function properties for a",
        frame,
        "ptxas info    : Compiling entry function 'b' for 'sm_80'",
        "ptxas info    : Function properties for b",
        frame,
        "ptxas info    : Used 8 registers",
        "ptxas info    : Used 200 registers");

    assertThat(builds.kernels("mixed.log").out()).contains("a sm_80 ? ?", "b sm_80 ? ?");
  }

  @Test
  void longNamesKeepWhatTellsThemApart() {
    String name = "library::detail::gemm<" + "Layout<RowMajor>, ".repeat(8) + "%s, 64>(Parameters)";
    Map<String, String> labels =
        ShortNames.of(List.of(name.formatted("half"), name.formatted("float")));

    assertThat(labels.get(name.formatted("half"))).contains("gemm<", "half").hasSizeLessThan(64);
    assertThat(labels.get(name.formatted("float"))).contains("gemm<", "float");
  }
}
