package dev.jlit.runner.toolchain.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.RefusedCallException;
import dev.jlit.runner.os.process.ProcessScope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A folder with {@code k.cu}, in which real compilers and {@code jlit kernels} run. */
public final class Builds {
  public static final String HIP = "-x hip -nogpulib -nogpuinc -O2 --offload-arch=gfx90a";

  public final Workspace files;
  final Map<String, String> environment = new HashMap<>(System.getenv());

  public Builds(Path folder) {
    List.of("nvcc", "cuobjdump", "nvdisasm", "clang-22", "llvm-objdump-22").forEach(Tools::require);
    files = new Workspace(folder);
    try (InputStream source = Builds.class.getResourceAsStream("sample.cu")) {
      files.write("k.cu", Objects.requireNonNull(source).readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs lines of bash, in which {@code hip} compiles {@code k.cu} for the device alone. */
  public Builds make(String... lines) {
    String hip = "hip() { clang-22 " + HIP + " --cuda-device-only k.cu \"$@\"; }";
    Output made = files.script("set -e", hip, String.join("\n", lines));
    assertThat(made.status()).as(made.err()).isZero();
    return this;
  }

  /** As in a RUN line, with single blanks in the output, and status 2 for no verdict. */
  Output kernels(String arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    List<String> words = List.of(("kernels " + arguments).split(" ", -1));
    Invocation call =
        new Invocation(words, files.path(""), environment, InputStream.nullInputStream(), out, err);
    try {
      int status = new KernelsTool(new ProcessScope()).run(call);
      return new Output(status, out.toString(UTF_8).replaceAll(" +", " "), err.toString(UTF_8));
    } catch (RefusedCallException e) {
      return new Output(2, out.toString(UTF_8), String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
