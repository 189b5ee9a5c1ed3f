package dev.jlit.runner.suite.lint;

import com.google.gson.GsonBuilder;
import com.google.gson.annotations.SerializedName;
import dev.jlit.filecheck.Position;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Findings as SARIF 2.1.0, which code hosts and editors show in place. */
public final class Sarif {
  private static final String SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
  private static final String ROOT = "%SRCROOT%";
  private static final Pattern LINK_TEXT = Pattern.compile("\\[([^\\[\\]]*)](?=\\()");

  private record SarifLog(
      @SerializedName("$schema") String schema, String version, List<Analysis> runs) {}

  private record Analysis(
      Analyser tool,
      Map<String, Artifact> originalUriBaseIds,
      String columnKind,
      List<SarifResult> results) {}

  private record Analyser(Driver driver) {}

  private record Driver(String name, List<RuleEntry> rules) {}

  private record RuleEntry(String id, Prose shortDescription, Prose fullDescription, Prose help) {}

  private record Prose(String text) {
    /** In a message, braces would be placeholders, and {@code [a](b)} a link. */
    static Prose of(String plain) {
      String doubled = plain.replace("{", "{{").replace("}", "}}");
      return new Prose(LINK_TEXT.matcher(doubled).replaceAll("\\\\[$1\\\\]"));
    }
  }

  private record Content(String text) {}

  private record SarifResult(
      String ruleId,
      String level,
      Prose message,
      List<Location> locations,
      @Nullable List<SarifFix> fixes) {}

  private record Location(PhysicalLocation physicalLocation) {}

  private record PhysicalLocation(Artifact artifactLocation, Region region) {}

  private record Artifact(String uri, @Nullable String uriBaseId) {
    static Artifact of(Path file, URI root) {
      URI whole = file.toUri();
      if (root.relativize(whole).equals(whole)) {
        return new Artifact(whole.toASCIIString(), null);
      }
      // In a relative reference, what comes before a colon would be read as a scheme.
      return new Artifact(root.relativize(whole).getRawPath().replace(":", "%3A"), ROOT);
    }
  }

  private record Region(int startLine, int startColumn, int endLine, int endColumn) {}

  private record SarifFix(List<ArtifactChange> artifactChanges) {}

  private record ArtifactChange(Artifact artifactLocation, List<Replacement> replacements) {}

  private record Replacement(Region deletedRegion, Content insertedContent) {}

  private Sarif() {}

  /** Files under {@code root}, the root of the repository, are named relative to it. */
  public static String of(List<LintFinding> findings, Path root) {
    List<RuleEntry> rules = Arrays.stream(Rule.values()).map(Sarif::entry).toList();
    URI base = root.toUri();
    List<SarifResult> results = findings.stream().map(found -> result(found, base)).toList();
    Map<String, Artifact> roots = Map.of(ROOT, new Artifact(base.toASCIIString(), null));
    Analysis run =
        new Analysis(new Analyser(new Driver("jlit", rules)), roots, "utf16CodeUnits", results);
    SarifLog log = new SarifLog(SCHEMA, "2.1.0", List.of(run));
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(log);
  }

  private static RuleEntry entry(Rule rule) {
    Prose description = Prose.of(rule.description());
    String help =
        "%s If the line is meant as it is, write jlit-ignore[%s] in a comment above it."
            .formatted(rule.description(), rule.id());
    return new RuleEntry(rule.id(), description, description, Prose.of(help));
  }

  private static SarifResult result(LintFinding finding, URI base) {
    Artifact file = Artifact.of(finding.file(), base);
    Position end = finding.span().end();
    Region region = new Region(finding.line(), finding.column(), end.line(), end.column());
    List<SarifFix> fixes = null;
    if (finding.fix() != null) {
      Replacement replacement = new Replacement(region, new Content(finding.fix()));
      fixes = List.of(new SarifFix(List.of(new ArtifactChange(file, List.of(replacement)))));
    }
    List<Location> places = List.of(new Location(new PhysicalLocation(file, region)));
    return new SarifResult(
        finding.rule().id(), finding.severity(), Prose.of(finding.message()), places, fixes);
  }
}
