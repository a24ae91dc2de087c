// Starts ppc-lsp, which does all the work.
const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGES = ["pseudo-pascal", "upp", "fold-rules", "ppc-asm"];

/** @param {import("vscode").ExtensionContext} context @returns {Promise<void>} */
exports.activate = async (context) => {
  const command = workspace.getConfiguration("ppc").get("server", "ppc-lsp");
  const client = new LanguageClient("ppc", "ppc", { command }, { documentSelector: LANGUAGES.map((language) => ({ language })) });
  context.subscriptions.push(client);
  await client.start().catch(() => window.showErrorMessage(`Cannot start '${command}'. Install ppc, or give the path of ppc-lsp in the setting ppc.server.`));
};
