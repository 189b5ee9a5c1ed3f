package dev.jlit.filecheck.match;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.filecheck.match.Finding.Substitution;
import dev.jlit.filecheck.syntax.CheckFile;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Expression;
import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.syntax.Variable;
import dev.jlit.filecheck.text.Range;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that a check file's variables have during one run. */
final class Variables {
  private final byte[] @Nullable [] strings;
  private final @Nullable Number[] numbers;

  /** The variables that may have a value and are not global, so that forgetting them is cheap. */
  private final List<Variable> locals = new ArrayList<>();

  /** Why the last expression had no value. */
  private final List<Expression> failed = new ArrayList<>();

  Variables(CheckFile checks) {
    List<Variable> all = checks.variables();
    strings = checks.definitions().strings(all.size());
    numbers = checks.definitions().numbers(all.size());
    for (Variable variable : all) {
      if (hasValue(variable) && !variable.isGlobal()) {
        locals.add(variable);
      }
    }
  }

  void setString(Variable variable, byte[] value) {
    noteDefinition(variable);
    strings[variable.index()] = value;
  }

  void setNumber(Variable variable, Number value) {
    noteDefinition(variable);
    numbers[variable.index()] = value;
  }

  void forget(Variable variable) {
    strings[variable.index()] = null;
    numbers[variable.index()] = null;
  }

  void forgetLocals() {
    for (Variable variable : locals) {
      forget(variable);
    }
    locals.clear();
  }

  /** The text that stands in for a part for which {@link Part#isSubstitution} holds, or null. */
  byte @Nullable [] valueOf(Part part) {
    if (part instanceof Part.Use use) {
      return strings[use.variable().index()];
    }
    Part.Numeric numeric = (Part.Numeric) part;
    Expression expression = numeric.expression();
    failed.clear();
    Number value = expression == null ? null : expression.evaluate(numbers, failed);
    String text = value == null ? null : numeric.format().write(value);
    return text == null ? null : text.getBytes(ISO_8859_1);
  }

  /** The present value of each of a directive's substitutions, or why it has none. */
  List<Substitution> substitutions(Directive directive) {
    List<Substitution> substitutions = new ArrayList<>(0);
    for (Part part : directive.parts()) {
      if (part.isSubstitution()) {
        byte[] value = valueOf(part);
        List<Fault> faults = value == null ? faults(directive, part) : List.of();
        substitutions.add(new Substitution(new Range(part.start(), part.end()), value, faults));
      }
    }
    return substitutions;
  }

  private List<Fault> faults(Directive directive, Part part) {
    if (part instanceof Part.Use use) {
      return List.of(undefined(directive, use.variable(), use.start()));
    }
    Fault overflow =
        new Fault(
            "unable to substitute variable or numeric expression: overflow error",
            directive.source(),
            part.start(),
            false);
    List<Fault> faults = new ArrayList<>();
    for (Expression cause : failed) {
      faults.add(
          cause instanceof Expression.Use use
              ? undefined(directive, use.variable(), use.offset())
              : overflow);
    }
    return faults.isEmpty() ? List.of(overflow) : faults;
  }

  private static Fault undefined(Directive directive, Variable variable, int offset) {
    return new Fault("undefined variable: " + variable.name(), directive.source(), offset, false);
  }

  private void noteDefinition(Variable variable) {
    if (!hasValue(variable) && !variable.isGlobal()) {
      locals.add(variable);
    }
  }

  private boolean hasValue(Variable variable) {
    return strings[variable.index()] != null || numbers[variable.index()] != null;
  }
}
