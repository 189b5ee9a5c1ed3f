package dev.jlit.runner.cli;

import dev.jlit.runner.ci.report.Upgrade;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.toolchain.kernels.Budget;
import dev.jlit.runner.toolchain.kernels.KernelReport;
import dev.jlit.runner.toolchain.kernels.KernelRequest;
import dev.jlit.runner.workflow.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "kernels",
    sortOptions = false,
    description =
        "Lists the registers, stack, spills and occupancy of GPU kernels, holds them to budgets,"
            + " or compares two builds.",
    footer =
        "Exits 1 if a budget is broken or a kernel got worse or is gone, 2 if it could not tell.")
final class KernelsCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description = "A binary, PTX, AMDGCN assembly, or a log of ptxas -v. - is standard input.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--against",
      paramLabel = "OLD",
      arity = "1..*",
      parameterConsumer = UpToNextOption.class,
      description = "List what changed since these files, the worst first.")
  List<String> against = new ArrayList<>();

  @Option(names = "--code", description = "With --against, compare the machine code too.")
  boolean code;

  @Option(
      names = "--kernel",
      paramLabel = "REGEX",
      description = "Take only kernels whose name or symbol matches. Repeatable.")
  List<String> patterns = new ArrayList<>();

  @Option(
      names = "--arch",
      paramLabel = "NAME",
      description = "Take only this architecture. Repeatable.")
  List<String> architectures = new ArrayList<>();

  @Option(names = "--json", description = "Print JSON in place of the table.")
  boolean json;

  @Mixin UpgradeReports reportOptions = new UpgradeReports();

  private final List<Budget> budgets = new ArrayList<>();
  private final Host host;
  private OptionalInt blockSize = OptionalInt.empty();

  KernelsCommand(Host host) {
    this.host = host;
  }

  @Option(names = "--max-stack", paramLabel = "BYTES", description = "Limit stack or scratch.")
  void maxStack(String value) {
    budgets.add(Budget.parse("--max-stack", value));
  }

  @Option(names = "--max-registers", paramLabel = "N", description = "Limit registers or VGPRs.")
  void maxRegisters(String value) {
    budgets.add(Budget.parse("--max-registers", value));
  }

  @Option(names = "--max-shared", paramLabel = "BYTES", description = "Limit shared memory or LDS.")
  void maxShared(String value) {
    budgets.add(Budget.parse("--max-shared", value));
  }

  @Option(
      names = "--min-occupancy",
      paramLabel = "N[%]",
      description = "Require so many warps or waves, or such a share of the most.")
  void minOccupancy(String value) {
    budgets.add(Budget.parse("--min-occupancy", value));
  }

  @Option(
      names = "--block-size",
      paramLabel = "THREADS",
      description = "Give the occupancy for blocks of this size.")
  void blockSize(int threads) {
    blockSize = OptionalInt.of(threads);
  }

  /** Takes all that a glob expands to, which would otherwise count as new files. */
  static final class UpToNextOption implements IParameterConsumer {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's interface
    public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
      if (words.isEmpty()) {
        throw new JlitException("--against needs a value");
      }
      do {
        option.<List<String>>getValue().add(words.pop());
      } while (!words.isEmpty() && !words.peek().matches("-.+"));
    }
  }

  @Override
  public Integer call() throws IOException {
    KernelRequest request =
        new KernelRequest(files, against, patterns, architectures, budgets, blockSize, code);
    Reports reports = reportOptions.open(host);
    Stream.concat(files.stream(), against.stream())
        .forEach(input -> reports.protect(Path.of(input), "an input"));
    Path folder = Path.of("").toAbsolutePath();
    Invocation call =
        new Invocation(List.of(), folder, host.environment(), System.in, host.out(), host.err());
    ProcessScope scope = new ProcessScope();
    KernelReport report;
    Signals signals = new Signals(scope.cancellation());
    try (signals) {
      report = request.answer(call, scope);
    }
    if (reportOptions.areWanted()) {
      reports.writeUpgrades(List.of(Upgrade.ofKernels(report, request)));
    }
    return report.print(json, host.out(), host.err());
  }
}
