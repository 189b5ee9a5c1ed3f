package dev.jlit.runner.lint;

import com.google.gson.GsonBuilder;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Findings as SARIF 2.1.0, which code hosts and editors show in place. */
public final class Sarif {
  private record Log(String version, List<Run> runs) {}

  private record Run(Tool tool, List<Result> results) {}

  private record Tool(Driver driver) {}

  private record Driver(String name, List<RuleEntry> rules) {}

  private record RuleEntry(String id, Text shortDescription) {}

  private record Text(String text) {}

  private record Result(String ruleId, String level, Text message, List<Location> locations) {}

  private record Location(Place physicalLocation) {}

  private record Place(Artifact artifactLocation, Region region) {}

  private record Artifact(String uri) {}

  private record Region(int startLine, int startColumn) {}

  private Sarif() {}

  /** Files under {@code folder} are named relative to it. */
  public static String of(List<Finding> findings, Path folder) {
    List<RuleEntry> rules =
        Arrays.stream(Rule.values())
            .map(rule -> new RuleEntry(rule.id(), new Text(rule.description())))
            .toList();
    List<Result> results = findings.stream().map(found -> result(found, folder.toUri())).toList();
    Log log = new Log("2.1.0", List.of(new Run(new Tool(new Driver("jlit", rules)), results)));
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(log);
  }

  private static Result result(Finding finding, URI folder) {
    Artifact file = new Artifact(folder.relativize(finding.file().toUri()).toASCIIString());
    Location place = new Location(new Place(file, new Region(finding.line(), finding.column())));
    return new Result(
        finding.rule().id(), finding.severity(), new Text(finding.message()), List.of(place));
  }
}
