package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.command.RefusedCallException;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;

/** {@code jlit kernels} in a RUN line, where picocli may be absent. */
public final class KernelsTool implements JavaCommand {
  private final ProcessScope scope;

  /** The vendors' tools run in this scope. */
  public KernelsTool(ProcessScope scope) {
    this.scope = scope;
  }

  /** The arguments start with {@code kernels}. What would exit 2 gives no verdict. */
  @Override
  public int run(Invocation call) throws IOException, RefusedCallException {
    List<String> words = new ArrayList<>(call.args().subList(1, call.args().size()));
    boolean json = words.removeIf("--json"::equals);
    try {
      return parse(words).answer(call, scope).print(json, call.stdout(), call.stderr());
    } catch (JlitException e) {
      throw new RefusedCallException("jlit kernels: " + e.getMessage());
    }
  }

  private static KernelRequest parse(List<String> arguments) {
    boolean code = arguments.removeIf("--code"::equals);
    List<String> files = new ArrayList<>();
    List<String> against = new ArrayList<>();
    List<String> patterns = new ArrayList<>();
    List<String> architectures = new ArrayList<>();
    List<Budget> budgets = new ArrayList<>();
    OptionalInt blockSize = OptionalInt.empty();
    List<String> operands = files;
    for (Deque<String> words = new ArrayDeque<>(arguments); !words.isEmpty(); ) {
      String word = words.remove();
      if (!word.matches("-.+")) {
        operands.add(word);
        continue;
      }
      String[] parts = word.split("=", 2);
      String option = parts[0];
      if (!Budget.OPTIONS.containsKey(option)
          && !option.matches("--(?:against|kernel|arch|block-size)")) {
        throw new JlitException("a RUN line cannot take " + word + "; see jlit kernels --help");
      } else if (parts.length == 1 && words.isEmpty()) {
        throw new JlitException(option + " needs a value");
      }
      String value = parts.length == 2 ? parts[1] : words.remove();
      operands = option.equals("--against") ? against : files;
      switch (option) {
        case "--against" -> against.add(value);
        case "--kernel" -> patterns.add(value);
        case "--arch" -> architectures.add(value);
        case "--block-size" ->
            blockSize = OptionalInt.of(value.matches("\\d{1,4}") ? Integer.parseInt(value) : 0);
        default -> budgets.add(Budget.parse(option, value));
      }
    }
    return new KernelRequest(files, against, patterns, architectures, budgets, blockSize, code);
  }
}
