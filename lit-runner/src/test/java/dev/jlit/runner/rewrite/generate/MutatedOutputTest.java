package dev.jlit.runner.rewrite.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.filecheck.FileCheck;
import dev.jlit.filecheck.Options;
import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The oracle of generated checks: any small change of real output fails them, and one more function
 * does not. {@code -Dseed=N} tries other changes.
 */
class MutatedOutputTest {
  private static final int CHANGES = 150;
  private static final String GPU = "-nogpulib -nogpuinc --cuda-device-only --offload-arch=";
  private static final String PRELUDE =
      """
      #if defined __CUDA__ || defined __HIP__
      #define KERNEL extern "C" __attribute__((global, launch_bounds(64)))
      #define DEVICE __attribute__((device))
      #define SHARED __attribute__((shared))
      #else
      #define KERNEL
      #define DEVICE
      #define SHARED static
      #endif
      """;
  private static final String UNRELATED =
      """
      KERNEL __attribute__((cold)) void unrelated(double *x, const char **s, int n) {
        *s = "other";
        while (n--) x[n] *= 77.5;
      }
      """;
  private static final String SOURCE =
      """
      static DEVICE const int primes[] = {2, 3, 5, 7, 11};
      KERNEL void first(int *p, float *x, const char **s) {
        SHARED int table[20];
        volatile int own[9];
        table[p[0]] = primes[p[1]];
        own[p[2]] = table[p[3]];
        if (p[4] > 4) *s = "a ; b # c // d";
        x[1] *= 3.25f;
      }
      KERNEL void second(int *p, float *x, int n) {
        _Pragma("nounroll") for (int i = 0; i < n; i += 7) x[i] *= 1.7f;
        switch (n) {
          case 0: p[1] = 4; break;
          case 1: p[7] ^= n; break;
          case 2: x[2] = 0; break;
          case 3: p[9] += 2; break;
          case 4: p[3] *= 5; break;
        }
      }
      """;
  private static final String MLIR =
      """
      memref.global "private" constant @g : memref<2xi32> = dense<[1, 2]>
      func.func @first(%a: i32, %n: index) -> i32 {
        %c = arith.constant 1 : index
        %i = affine.apply affine_map<(d0) -> (d0 + 3)>(%n)
        %g = memref.get_global @g : memref<2xi32>
        %r = scf.for %k = %c to %i step %c iter_args(%p = %a) -> i32 {
          %x = memref.load %g[%k] : memref<2xi32>
          %s = arith.addi %p, %x : i32
          scf.yield %s : i32
        }
        cf.br ^end(%r : i32)
      ^end(%z: i32):
        return %z : i32
      }
      """;

  private static final Pattern INSTRUCTION =
      Pattern.compile("(?:\t[a-z@]|  [%a-z](?!\\w+\\.(?:global|func))| {4,6}[%a-z]).*");
  private static final Pattern DATA =
      Pattern.compile(
          "\\s*\\.(?:amdhsa_(?!kernel|code)\\w+|long|word|comm|shared|local|const|global|maxntid"
              + "|max_flat_workgroup_size:)\\s.*|(?:attributes |#map|  memref.global |@(?!_|llvm)).*");
  private static final Pattern COMMENT = Pattern.compile("\\s+(?:#|;|//) [^\"]*$");
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w.%!]|[) ]#|\\.str\\.)\\d+\\b");

  private final Random random = new Random(Long.getLong("seed", 1));

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "clang-22 -x c --target=x86_64-linux-gnu",
        "clang-22 -x c --target=x86_64-linux-gnu -fno-verbose-asm",
        "clang-22 -x c --target=aarch64-linux-gnu",
        "clang-22 -x c --target=arm64-apple-macos",
        "clang-22 -x c -emit-llvm",
        "clang-22 -x cuda " + GPU + "sm_80",
        "clang-22 -x hip " + GPU + "gfx90a",
        "gcc -x c"
      })
  void aCompilersChecksNoticeEachChangeButNoOtherFunction(String compiler) {
    Tools.require(compiler.split(" ", 2)[0]);
    String command = compiler + " -w -O2 -S -o -";
    mutate(output(command, PRELUDE + SOURCE), output(command, PRELUDE + UNRELATED + SOURCE));
  }

  @Test
  void soDoThoseOfMlir() {
    String command = Tools.requireFile("/usr/lib/llvm-22/bin/mlir-opt").toString();
    String unrelated = MLIR.replace("@g", "@h").replace("@first", "@other").replace("+ 3", "* 4");
    mutate(output(command, MLIR), output(command, unrelated + MLIR));
  }

  private String output(String command, String source) {
    Workspace.Output output =
        new Workspace(folder.resolve("source")).write("in", source).script(command + " in");
    assertThat(output.err()).isEmpty();
    return output.out();
  }

  private void mutate(String output, String withUnrelated) {
    OneTestSuite test = new OneTestSuite(folder.resolve("suite"));
    test.suite.write("Inputs/a", output).write("Inputs/b", withUnrelated);
    String checks = test.write("// RUN: cat %S/Inputs/a | FileCheck %s").generate();
    assertThat(checks).doesNotStartWith("refused");
    Path llvm = Tools.requireFile("/usr/lib/llvm-22/bin/FileCheck");
    for (String input : List.of("a", "b")) {
      assertThat(test.suite.script(llvm + " --enable-var-scope a.test < Inputs/" + input).err())
          .isEmpty();
    }
    FileCheck ours = FileCheck.compile(checks, Options.builder().explain(false).build());
    assertThat(ours.check(withUnrelated).passed()).isTrue();
    String recommented = output.replaceAll("(?m) (#|;|//) (?!-- )[^\"\n]*$", " $1 other words");
    assertThat(ours.check(recommented).passed()).isTrue();

    List<String> lines = output.lines().toList();
    int[] meaningful =
        IntStream.range(0, lines.size())
            .filter(i -> isInstruction(lines.get(i)) || DATA.matcher(lines.get(i)).matches())
            .toArray();
    List<String> unnoticed = new ArrayList<>();
    for (int i = 0; i < CHANGES; i++) {
      int at = meaningful[random.nextInt(meaningful.length)];
      List<String> changed = changed(lines, at);
      if (!changed.equals(lines) && ours.check(String.join("\n", changed) + "\n").passed()) {
        unnoticed.add(lines.get(at) + " -> " + changed.get(at));
      }
    }
    assertThat(unnoticed).isEmpty();
  }

  private static boolean isInstruction(String line) {
    return INSTRUCTION.matcher(line).matches() && !line.matches(" +\\w+: .*");
  }

  private List<String> changed(List<String> lines, int at) {
    List<String> changed = new ArrayList<>(lines);
    String line = lines.get(at);
    String code = COMMENT.matcher(line).replaceFirst("");
    String comment = line.substring(code.length());
    switch (isInstruction(line) ? random.nextInt(6) : -1) {
      case 0 -> changed.set(at, line.replaceFirst("\\S", "lock $0"));
      case 1 -> changed.set(at, code + " offset:400" + comment);
      case 2 -> changed.remove(at);
      case 3 -> changed.add(at, line);
      case 4 -> Collections.swap(changed, at, isInstruction(lines.get(at + 1)) ? at + 1 : at);
      default -> {
        List<MatchResult> numbers = NUMBER.matcher(code).results().toList();
        if (!numbers.isEmpty()) {
          int end = numbers.get(random.nextInt(numbers.size())).end();
          changed.set(at, line.substring(0, end) + "4" + line.substring(end));
        }
      }
    }
    return changed;
  }
}
