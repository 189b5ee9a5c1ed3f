package dev.jlit.runner.ci.report;

import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.RunSetup;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.util.XmlText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** xunit XML, with lit's names for suites and classes. */
public final class XunitReport {
  private XunitReport() {}

  public static void write(RunResult run, Writer out) throws IOException {
    Map<String, List<TestResult>> suites = new LinkedHashMap<>();
    for (TestResult test : run.tests()) {
      String suite = test.id().suite().replace('.', '-');
      suites.computeIfAbsent(suite, name -> new ArrayList<>()).add(test);
    }
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuites");
      xml.writeAttribute("time", seconds(run.seconds()));
      xml.writeCharacters("\n");
      for (Map.Entry<String, List<TestResult>> suite : suites.entrySet()) {
        writeSuite(xml, suite.getKey(), suite.getValue(), run.setup());
      }
      endLine(xml);
      xml.flush();
    } catch (XMLStreamException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static void writeSuite(
      XMLStreamWriter xml, String name, List<TestResult> tests, RunSetup setup)
      throws XMLStreamException {
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", XmlText.valid(name));
    xml.writeAttribute("tests", Integer.toString(tests.size()));
    long failures = tests.stream().filter(test -> test.code().isFailure()).count();
    xml.writeAttribute("failures", Long.toString(failures));
    long skipped = tests.stream().filter(test -> isSkipped(test.code())).count();
    xml.writeAttribute("skipped", Long.toString(skipped));
    xml.writeAttribute(
        "time", seconds(tests.stream().mapToDouble(test -> test.timing().seconds()).sum()));
    xml.writeCharacters("\n");
    writeTools(xml, tests, setup);
    for (TestResult test : tests) {
      writeTest(xml, name, test);
    }
    endLine(xml);
  }

  private static void writeTools(XMLStreamWriter xml, List<TestResult> tests, RunSetup setup)
      throws XMLStreamException {
    Map<String, String> versions = new LinkedHashMap<>();
    for (TestResult test : tests) {
      String cell = test.id().cell().isEmpty() ? "" : " [" + test.id().cell() + "]";
      setup.toolsOf(test.id()).forEach((tool, version) -> versions.put(tool + cell, version));
    }
    if (versions.isEmpty()) {
      return;
    }
    xml.writeStartElement("properties");
    for (Map.Entry<String, String> tool : versions.entrySet()) {
      xml.writeEmptyElement("property");
      xml.writeAttribute("name", XmlText.valid(tool.getKey()));
      xml.writeAttribute("value", XmlText.valid(tool.getValue()));
    }
    endLine(xml);
  }

  private static void writeTest(XMLStreamWriter xml, String suite, TestResult test)
      throws XMLStreamException {
    TestId id = test.id();
    int slash = id.path().lastIndexOf('/');
    String folder = slash < 0 ? suite : id.path().substring(0, slash).replace('.', '_');
    String cell = id.cell().isEmpty() ? "" : " [" + id.cell() + "]";
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", XmlText.valid(suite + "." + folder));
    xml.writeAttribute("name", XmlText.valid(id.path().substring(slash + 1) + cell));
    xml.writeAttribute("time", seconds(test.timing().seconds()));
    if (test.code().isFailure()) {
      xml.writeStartElement("failure");
      xml.writeCharacters(XmlText.valid(test.log()));
      xml.writeEndElement();
    } else if (isSkipped(test.code())) {
      xml.writeEmptyElement("skipped");
      xml.writeAttribute("message", XmlText.valid(test.note()));
    }
    endLine(xml);
  }

  private static boolean isSkipped(ResultCode code) {
    return code == ResultCode.EXCLUDED
        || code == ResultCode.SKIPPED
        || code == ResultCode.UNSUPPORTED;
  }

  private static void endLine(XMLStreamWriter xml) throws XMLStreamException {
    xml.writeEndElement();
    xml.writeCharacters("\n");
  }

  private static String seconds(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }
}
