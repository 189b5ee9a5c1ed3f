// Names the things in the data. A row is a test, and a result is that test in one cell of the matrix.

const VERDICTS = {
  FAIL: { label: "Failed", tone: "fail" },
  XPASS: { label: "Unexpectedly passed", tone: "fail" },
  TIMEOUT: { label: "Timed out", tone: "fail" },
  UNRESOLVED: { label: "Unresolved", tone: "fail" },
  PASS: { label: "Passed", tone: "pass" },
  FLAKYPASS: { label: "Passed with retry", tone: "warn" },
  FIXED: { label: "Passed after update", tone: "warn" },
  XFAIL: { label: "Expectedly failed", tone: "pass" },
  UNSUPPORTED: { label: "Unsupported", tone: "idle" },
  SKIPPED: { label: "Skipped", tone: "warn" },
  EXCLUDED: { label: "Excluded", tone: "idle" },
};

const CHANGES = {
  REGRESSION: { label: "Regression", plural: "Regressions", tone: "fail" },
  KNOWN: { label: "Known failure", plural: "Known failures", tone: "warn" },
  FIXED: { label: "Fixed", plural: "Fixed", tone: "pass" },
};

/** What may become of a test from one toolchain to another. The name is that of its filter. */
const OUTCOMES = {
  NEWLY_FAILING: { name: "newly-failing", label: "Newly failing", tone: "fail" },
  FIXED: { name: "newly-passing", label: "Fixed by the upgrade", tone: "pass" },
  STILL_FAILING: { name: "still-failing", label: "Failing under both", tone: "warn" },
  NOT_COMPARED: { name: "not-compared", label: "Not compared", tone: "warn" },
};

/** Joins a stored result with what the gate says of it. A cause's key is its name in links. */
function resultOf({ result, causes, ...gate }) {
  const withNotes = result.causes.map((cause, index) => {
    const mismatches = result.runLines.find(({ line }) => line === cause.runLines[0])?.fault?.mismatches ?? [];
    const blamesCheck = mismatches.some(({ directive }) => directive.line === cause.line);
    return { ...cause, ...causes[index], id: cause.key ?? cause.summary, blamesCheck };
  });
  return {
    ...result,
    ...gate,
    code: result.ownCode?.countsAs ?? result.code,
    note: result.ownCode ? `${result.code} ${result.note}` : result.note,
    log: result.output,
    lines: result.runLines,
    causes: withNotes,
  };
}

/** Gives each row its table and each result its row, and returns all the results. */
function link(tables) {
  return tables.flatMap((table) =>
    table.rows.flatMap((row) => {
      row.cells = row.cells.map((entry, index) => entry && { ...resultOf(entry), column: table.columns[index] });
      const results = row.cells.filter(Boolean).map((result) => Object.assign(result, { row }));
      Object.assign(row, { table, elapsed: results.reduce((sum, result) => sum + result.elapsed, 0) });
      return results;
    }),
  );
}

function rowsOf(results) {
  return [...new Set(results.map((result) => result.row))];
}

function fullName(result) {
  return result.cell ? `${result.row.name} [${result.cell}]` : result.row.name;
}

/** A known failure does not stop the gate, so it is not drawn as an alarm. */
function toneOf(result) {
  return result.change ? CHANGES[result.change].tone : VERDICTS[result.code].tone;
}

function hasCause(result, id) {
  return result.causes.some((cause) => cause.id === id);
}

function blocks(result) {
  return toneOf(result) === "fail";
}

/** Such as "3 tests", or in a matrix "5 results in 3 tests". */
function amount(results) {
  const tests = rowsOf(results).length;
  return (tests === results.length ? "" : `${counted(results.length, "result")} in `) + counted(tests, "test");
}
