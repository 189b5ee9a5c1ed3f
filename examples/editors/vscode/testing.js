// Fills the Testing view with the workspace's suites, and shows the results that the server sends.
const path = require("node:path");
const vscode = require("vscode");

const PASSES = ["PASS", "FLAKYPASS", "XFAIL"];

class TestingView {
  #client;
  #controller = vscode.tests.createTestController("jlit", "jlit");
  #files = new Map();
  #current;
  #queue = Promise.resolve();

  constructor(client) {
    this.#client = client;
    this.#controller.refreshHandler = () => this.refresh();
    const run = (request, token) => this.#run(request, token);
    this.#controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, run, true);
  }

  async refresh() {
    this.#files.clear();
    this.#controller.items.replace([]);
    for (const folder of vscode.workspace.isTrusted ? await outermostSuites() : []) {
      const uri = vscode.Uri.file(folder);
      const suite = this.#add(this.#controller.items, uri, vscode.workspace.asRelativePath(uri));
      try {
        for (const test of await this.#execute("jlit.list", uri.toString())) {
          this.#addFile(suite, vscode.Uri.parse(test));
        }
      } catch (error) {
        suite.error = error.message;
      }
    }
  }

  /** A run of part of a test says nothing about the whole, so the view does not hear of it. */
  async runLens({ uris, line }) {
    await vscode.workspace.save(vscode.Uri.parse(uris[0]));
    const item = this.#files.get(vscode.Uri.parse(uris[0]).fsPath);
    if (item && line === 0) {
      return this.#run(new vscode.TestRunRequest([item]));
    }
    return this.#inTurn(() => this.#execute("jlit.run", { uris, line })).catch(showError);
  }

  /** Each cell of a matrix sends a result. A test passes only once all its cells have run. */
  report(result) {
    const item = this.#files.get(vscode.Uri.parse(result.uri).fsPath);
    if (!item || !this.#current) {
      return;
    }
    const { run, failed, passed } = this.#current;
    const text = `${result.code}: ${result.name}\n${result.text}`.trimEnd();
    run.appendOutput(`${text}\n`.replaceAll("\n", "\r\n"), undefined, item);
    if (result.failed) {
      // It has no location, since the server marks the line, and keeps that mark up to date.
      run.failed(item, new vscode.TestMessage(text), result.seconds * 1000);
      failed.add(item);
    } else if (!failed.has(item) && PASSES.includes(result.code)) {
      passed.set(item, result.seconds * 1000);
      if (result.cell === "") {
        run.passed(item, passed.get(item));
      }
    } else if (!failed.has(item) && !passed.has(item)) {
      run.skipped(item);
    }
  }

  dispose() {
    this.#controller.dispose();
  }

  async #run(request, token) {
    const roots = request.include ?? [...this.#controller.items].map(([, item]) => item);
    const items = roots.flatMap((root) => this.#filesUnder(root, request.exclude ?? []));
    const run = this.#controller.createTestRun(request);
    // VS Code cancels the request to stop all runs, and only the run's own token to stop one.
    const tokens = token ? [token, run.token] : [run.token];
    const isStopped = () => tokens.some((each) => each.isCancellationRequested);
    for (const item of items) {
      run.enqueued(item);
    }
    try {
      await this.#inTurn(async () => {
        const wanted = new Set(items.map((item) => item.uri.fsPath));
        const unsaved = vscode.workspace.textDocuments.filter((file) => file.isDirty && wanted.has(file.uri.fsPath));
        await Promise.all(unsaved.map((file) => file.save()));
        if (isStopped()) {
          return;
        }
        const [failed, passed] = [new Set(), new Map()];
        this.#current = { run, failed, passed };
        const uris = items.map((item) => item.uri.toString());
        // Unlike a cancelled request, a stopped one is answered after the run's last result.
        const stop = () => this.#execute("jlit.stop").catch(showError);
        const listeners = tokens.map((each) => each.onCancellationRequested(stop));
        const tally = await this.#execute("jlit.run", { uris, quiet: true }).finally(() => {
          this.#current = undefined;
          for (const listener of listeners) {
            listener.dispose();
          }
        });
        for (const [item, time] of tally === "stopped" ? [] : passed) {
          if (!failed.has(item)) {
            run.passed(item, time);
          }
        }
      });
    } catch (error) {
      if (!isStopped()) {
        showError(error);
      }
    } finally {
      run.end();
    }
  }

  /** Results do not name their run, so runs take turns. */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #execute(command, ...values) {
    return this.#client().sendRequest("workspace/executeCommand", { command, arguments: values });
  }

  #filesUnder(item, excluded) {
    if (excluded.includes(item)) {
      return [];
    }
    const below = [...item.children].flatMap(([, child]) => this.#filesUnder(child, excluded));
    return this.#files.has(item.uri.fsPath) ? [item] : below;
  }

  #addFile(suite, uri) {
    let item = suite;
    const names = path.relative(suite.uri.fsPath, uri.fsPath).split(path.sep);
    if (names[0] === "..") {
      item = this.#add(suite.children, uri, path.basename(uri.fsPath));
    } else {
      for (const name of names) {
        item = this.#add(item.children, vscode.Uri.joinPath(item.uri, name), name);
      }
    }
    this.#files.set(uri.fsPath, item);
  }

  #add(items, uri, label) {
    const item = items.get(uri.toString()) ?? this.#controller.createTestItem(uri.toString(), label, uri);
    items.add(item);
    return item;
  }
}

/** jlit finds the suites inside a suite by itself. */
async function outermostSuites() {
  const configs = await vscode.workspace.findFiles("**/lit.{toml,cfg,cfg.py}", "**/{Inputs,Output,node_modules}/**");
  const folders = [...new Set(configs.map((config) => path.dirname(config.fsPath)))].sort();
  return folders.filter((folder) => !folders.some((other) => folder.startsWith(other + path.sep)));
}

function showError(error) {
  vscode.window.showErrorMessage(`jlit: ${error.message}`);
}

module.exports = { TestingView };
