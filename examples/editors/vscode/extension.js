// Starts `jlit lsp`, and tells it whether the workspace is trusted. The server does the rest.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { TestingView } = require("./testing");

let client;

async function activate(context) {
  const view = new TestingView(() => client);
  const configs = vscode.workspace.createFileSystemWatcher("**/lit.*");
  const restart = async () => {
    await deactivate();
    client = newClient(view, configs);
    client.onNotification("jlit/result", (result) => view.report(result));
    await client.start();
    await view.refresh();
  };
  context.subscriptions.push(
    view,
    configs,
    vscode.commands.registerCommand("jlit.restart", restart),
    // Trust also brings the workspace's own settings into force.
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("jlit") && restart()),
  );
  await restart();
}

function newClient(view, configs) {
  const settings = vscode.workspace.getConfiguration("jlit");
  // `--lsp` is the subcommand even where the workspace has a folder called lsp.
  const server = { command: settings.get("command"), args: ["--lsp", ...settings.get("arguments")] };
  return new LanguageClient("jlit", "jlit", server, {
    // A test may be in any language. The server says nothing about a file without a RUN line.
    documentSelector: [{ scheme: "file" }],
    initializationOptions: { trusted: vscode.workspace.isTrusted },
    synchronize: { fileEvents: configs },
    middleware: {
      executeCommand: (command, args, next) => (command === "jlit.run" ? view.runLens(args[0]) : next(command, args)),
    },
  });
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

module.exports = { activate, deactivate };
