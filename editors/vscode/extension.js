// Starts `lorewright lsp`. The server does all the rest.
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const IN_VENV = process.platform === "win32" ? ".venv/Scripts/lorewright.exe" : ".venv/bin/lorewright";
const FILES = "**/*.{yaml,yml,json,jsonc,toml,csv,tsv,md,markdown,yarn,twee,tw}";

let client;

function server() {
  const settings = vscode.workspace.getConfiguration("lorewright");
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const local = folders.map((folder) => path.join(folder, IN_VENV)).find((file) => fs.existsSync(file));
  return {
    command: settings.get("path") || local || "lorewright",
    args: ["lsp", ...settings.get("plugins").flatMap((file) => ["--plugin", file])],
    options: { cwd: folders[0] },
  };
}

async function start(watcher) {
  const executable = server();
  client = new LanguageClient("lorewright", "lorewright", executable, {
    documentSelector: [{ scheme: "file", pattern: FILES }],
    synchronize: { fileEvents: watcher },
  });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Could not start ${executable.command}. Install lorewright, or set lorewright.path.`);
  }
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

async function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher(FILES);
  const restart = () => deactivate().then(() => start(watcher));
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("lorewright.restart", restart),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("lorewright") && restart()),
  );
  await start(watcher);
}

module.exports = { activate, deactivate };
