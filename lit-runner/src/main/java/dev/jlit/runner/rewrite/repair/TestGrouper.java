package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.record.RecordingRun;
import dev.jlit.runner.rewrite.repair.RecordedTest.CheckUse;
import dev.jlit.runner.rewrite.repair.RecordedTest.GoldenUse;
import dev.jlit.runner.suite.config.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Records the failed tests and those that share their files, and sorts them into groups. */
final class TestGrouper {
  private final Session session;
  private final Map<TestCase, ResultCode> verdicts;
  private final NamedFiles names = new NamedFiles();
  private final FileReaders readers = new FileReaders(names);
  private final Map<TestCase, RecordedTest> subjects = new HashMap<>();

  /** For each failed test, the real paths of its own file and of those that it needs changed. */
  private final Map<TestCase, Set<Path>> wanted = new LinkedHashMap<>();

  private TestGrouper(Session session, Map<TestCase, ResultCode> verdicts) {
    this.session = session;
    this.verdicts = verdicts;
    readers.addAll(verdicts.keySet());
  }

  /** {@code verdicts} has all the discovered tests, in order. */
  static List<TestGroup> of(Session session, Map<TestCase, ResultCode> verdicts, RestOfSuites rest)
      throws IOException {
    TestGrouper grouping = new TestGrouper(session, verdicts);
    List<TestCase> failed = verdicts.keySet().stream().filter(grouping::hasFailed).toList();
    Set<Path> files = new LinkedHashSet<>();
    for (RecordedTest subject : grouping.record(failed)) {
      Set<Path> own = filesWantedBy(subject);
      grouping.wanted.put(subject.test(), own);
      files.addAll(own);
    }
    List<TestCase> sharing = new ArrayList<>(failed);
    sharing.removeIf(test -> grouping.wanted.getOrDefault(test, Set.of()).size() < 2);
    grouping.readers.addAll(rest.around(sharing));
    Set<TestCase> others = new LinkedHashSet<>();
    files.forEach(file -> others.addAll(grouping.readers.of(file)));
    others.removeIf(grouping::hasFailed);
    grouping.record(List.copyOf(others));
    return session.isCancelled() ? List.of() : grouping.groups(files);
  }

  private boolean hasFailed(TestCase test) {
    return verdicts.get(test) == ResultCode.FAIL;
  }

  private List<RecordedTest> record(List<TestCase> tests) throws IOException {
    List<RecordedTest> recorded = new ArrayList<>();
    for (Recording recording : RecordingRun.record(session, tests)) {
      RecordedTest subject =
          new RecordedTest(recording, hasFailed(recording.test()), session::isCancelled);
      subjects.put(recording.test(), subject);
      recorded.add(subject);
    }
    return recorded;
  }

  private static Set<Path> filesWantedBy(RecordedTest subject) throws IOException {
    Set<Path> files = new LinkedHashSet<>(List.of(subject.test().source().toRealPath()));
    for (CheckUse use : subject.checks()) {
      ExpectedText checks = use.reference();
      if (checks != null && !files.contains(checks.file()) && use.fails()) {
        files.add(checks.file());
      }
    }
    for (GoldenUse use : subject.goldens()) {
      if (use.asksForUpdate()) {
        files.add(use.reference().file());
      }
    }
    return files;
  }

  /** The connected parts of the graph of tests and the files that are to change. */
  private List<TestGroup> groups(Set<Path> files) throws IOException {
    Map<Path, List<TestCase>> testsOfFile = new HashMap<>();
    Map<TestCase, List<Path>> filesOfTest = new HashMap<>();
    files.forEach(file -> testsOfFile.put(file, new ArrayList<>(readers.of(file))));
    wanted.forEach((test, own) -> own.forEach(file -> listAt(testsOfFile, file).add(test)));
    files.forEach(
        file -> listAt(testsOfFile, file).forEach(test -> listAt(filesOfTest, test).add(file)));
    List<TestGroup> groups = new ArrayList<>();
    Set<Path> placed = new HashSet<>();
    for (Path first : files) {
      Set<TestCase> members = new LinkedHashSet<>();
      List<Path> own = new ArrayList<>();
      Queue<Path> next = new ArrayDeque<>(List.of(first));
      for (Path file = next.poll(); file != null; file = next.poll()) {
        if (placed.add(file)) {
          own.add(file);
          listAt(testsOfFile, file).stream()
              .filter(members::add)
              .forEach(test -> next.addAll(listAt(filesOfTest, test)));
        }
      }
      if (!members.isEmpty()) {
        groups.add(group(members, own));
      }
    }
    return groups;
  }

  private TestGroup group(Set<TestCase> members, List<Path> files) throws IOException {
    List<RecordedTest> recorded = new ArrayList<>();
    Set<Path> sources = new HashSet<>();
    for (TestCase member : members) {
      sources.add(member.source().toRealPath());
      RecordedTest subject = subjects.get(member);
      if (subject == null) {
        throw new IOException("the run stopped before " + member.id().fullName() + " was tried");
      }
      recorded.add(subject);
    }
    Set<TestCase> bystanders = new LinkedHashSet<>();
    for (Path file : files) {
      if (!sources.contains(file)) {
        bystanders.addAll(readers.ofFoldersAbove(file));
      }
    }
    bystanders.removeIf(test -> members.contains(test) || verdicts.get(test) != ResultCode.PASS);
    return new TestGroup(recorded, List.copyOf(bystanders), names);
  }

  private static <K, V> List<V> listAt(Map<K, List<V>> map, K key) {
    return map.computeIfAbsent(key, absent -> new ArrayList<>());
  }
}
