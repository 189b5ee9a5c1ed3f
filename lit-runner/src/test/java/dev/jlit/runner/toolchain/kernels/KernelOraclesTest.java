package dev.jlit.runner.toolchain.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.result.Kernel.Figure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the figures against those of the vendors' own programs, on random kernels. */
class KernelOraclesTest {
  private static final List<Integer> BLOCK_SIZES = List.of(32, 64, 96, 192, 256, 320, 768, 1024);

  private final Random random = new Random(7);
  private final Builds builds;

  KernelOraclesTest(@TempDir Path folder) {
    builds = new Builds(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx803",
        "gfx908",
        "gfx942",
        "gfx950",
        "gfx1010",
        "gfx1030",
        "gfx1102",
        "gfx1201",
        "gfx1100 -mwavefrontsize64",
        "gfx1100 -mcumode"
      })
  void amdsFiguresAreThoseOfClangsRemarks(String target) {
    List<String> source = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      source.add(
          """
          extern "C" __attribute__((global, amdgpu_flat_work_group_size(1, %d))) void k%d(int *x) {
            __attribute__((shared)) volatile int lds[%d];
            lds[x[0]] = 1;
            asm volatile("" ::: "v%d", "s%d");
          }"""
              .formatted(
                  blockSize(),
                  i,
                  1 + random.nextInt(1 << random.nextInt(15)),
                  random.nextInt(1 << (5 + random.nextInt(4))),
                  random.nextInt(95)));
    }
    builds.files.write("k.cu", source.toArray(String[]::new));
    builds.make(
        "clang-22 -x hip -nogpulib -nogpuinc -O1 --cuda-device-only -S k.cu -o k.s"
            + " -Rpass-analysis=kernel-resource-usage 2>remarks --offload-arch="
            + target,
        "clang-22 --target=amdgcn-amd-amdhsa -nogpulib -c k.s -o k.o -mcpu=" + target);
    String remarks = builds.files.read("remarks");

    for (String file : List.of("k.s", "k.o")) {
      assertThat(kernels(file))
          .hasSize(60)
          .allSatisfy(
              (name, kernel) -> {
                String own = remarks.substring(remarks.indexOf("Function Name: " + name + " "));
                assertThat(kernel.registers()).isEqualTo(number(" VGPRs: (\\d+)", own));
                assertThat(kernel.scalarRegisters()).isEqualTo(number("SGPRs: (\\d+)", own));
                assertThat(kernel.shared()).isEqualTo(number("block]: (\\d+)", own));
                assertThat(Figure.OCCUPANCY.of(kernel))
                    .as("%s", kernel)
                    .isEqualTo(number("SIMD]: (\\d+)", own));
              });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sm_75", "sm_90a", "sm_120"})
  void aCubinsFiguresAreThoseThatPtxasGave(String architecture) {
    builds.make(
        "sed -i 's/KERNEL plain/KERNEL __launch_bounds__(96) plain/' k.cu",
        "nvcc -cubin -Xptxas -v k.cu 2>log -arch=" + architecture);
    String log = builds.files.read("log");

    assertThat(kernels("k.cubin"))
        .hasSize(4)
        .allSatisfy(
            (symbol, kernel) -> {
              String own =
                  log.substring(log.indexOf("'" + symbol + "'")).split("Compile time", 2)[0];
              assertThat(kernel.architecture()).isEqualTo(architecture);
              assertThat(kernel.registers()).isEqualTo(number("Used (\\d+)", own));
              assertThat(kernel.stack()).isEqualTo(number("(\\d+) bytes stack", own));
              assertThat(kernel.shared()).isEqualTo(number("(\\d+) bytes smem", own));
            });
    assertThat(builds.kernels("k.cubin --kernel plain --json").out()).contains("\"blockSize\": 96");
  }

  @Test
  void nvidiasOccupancyIsThatOfTheToolkitsCalculator() {
    // The compute capability, threads and KiB of shared memory of a multiprocessor.
    int[][] devices = {
      {52, 2048, 96}, {60, 2048, 64}, {70, 2048, 96}, {75, 1024, 64}, {80, 2048, 164},
      {86, 1536, 100}, {89, 1536, 100}, {90, 2048, 228}, {110, 1536, 228}, {120, 1536, 100}
    };
    List<String> questions = new ArrayList<>();
    List<String> ours = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      int[] device = devices[i % devices.length];
      KernelDraft kernel = new KernelDraft("k", "sm_" + device[0]);
      kernel.registers = 1 + random.nextInt(255);
      kernel.shared = random.nextInt(48 << random.nextInt(11));
      int size = blockSize();
      questions.add(
          "%s %s %s %s %s %s"
              .formatted(device[0], device[1], device[2], kernel.registers, kernel.shared, size));
      ours.add(
          "" + Objects.requireNonNull(NvidiaOccupancy.of(kernel, OptionalInt.of(size))).waves());
    }
    builds.files.write("questions", questions.toArray(String[]::new));
    builds.files.write(
        "ask.cpp",
        """
        #include <cstdio>
        #include <cuda_occupancy.h>
        int main() {
          cudaOccDeviceProp device;
          cudaOccFuncAttributes kernel;
          cudaOccDeviceState state;
          cudaOccResult result;
          int sm, kib, size;
          while (scanf("%d %d %d %d %zu %d", &sm, &device.maxThreadsPerMultiprocessor, &kib,
                       &kernel.numRegs, &kernel.sharedSizeBytes, &size) == 6) {
            device.computeMajor = sm / 10, device.computeMinor = sm % 10;
            device.maxThreadsPerBlock = kernel.maxThreadsPerBlock = 1024;
            device.regsPerBlock = device.regsPerMultiprocessor = 65536;
            device.warpSize = 32, device.numSms = 1;
            device.sharedMemPerBlock = device.sharedMemPerBlockOptin = 48 * 1024;
            device.sharedMemPerMultiprocessor = kib * 1024;
            device.reservedSharedMemPerBlock = sm >= 80 ? 1024 : 0;
            if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, size, 0))
              return 1;
            printf("%d\\n", result.activeBlocksPerMultiprocessor * size / 32);
          }
        }""");
    builds.make("nvcc -cudart none ask.cpp -o ask; ./ask <questions >answers");

    assertThat(ours).isEqualTo(builds.files.read("answers").lines().toList());
  }

  private int blockSize() {
    return BLOCK_SIZES.get(random.nextInt(BLOCK_SIZES.size()));
  }

  private Map<String, Kernel> kernels(String file) {
    Map<String, Kernel> bySymbol = new HashMap<>();
    JsonParser.parseString(builds.kernels(file + " --json").out())
        .getAsJsonObject()
        .getAsJsonObject("files")
        .getAsJsonArray(file)
        .forEach(
            json -> {
              Kernel kernel = new Gson().fromJson(json, Kernel.class);
              bySymbol.put(kernel.symbol(), kernel);
            });
    return bySymbol;
  }

  /** ptxas leaves out what is 0. */
  private static int number(String pattern, String text) {
    Matcher found = Pattern.compile(pattern).matcher(text);
    return found.find() ? Integer.parseInt(found.group(1)) : 0;
  }
}
