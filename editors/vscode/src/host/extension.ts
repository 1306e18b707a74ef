import { config } from "@vscode/l10n";
import * as vscode from "vscode";
import manifest from "../../package.json";
import { messageOf } from "../shared/format";
import { Errands } from "./errands";
import { Feed } from "./feed";
import { unlinked } from "./literal";
import { SHELF_VIEW, ShelfPanel } from "./panel";
import { PAYLOAD_SCHEME, PayloadPreview } from "./payload-preview";
import { shelfRequests } from "./requests";
import { Roots } from "./roots";
import { searchMemory } from "./search";
import { Server } from "./server";
import { Settings } from "./settings";
import { StatusBar } from "./status-bar";

let stopServer: (() => Promise<void>) | undefined;

export function activate(context: vscode.ExtensionContext): void {
  config({ contents: vscode.l10n.bundle ?? {} });
  const settings = new Settings(
    manifest.contributes.configuration.flatMap(({ properties }) => Object.keys(properties)),
    (key) => vscode.workspace.getConfiguration().inspect(key),
    () => vscode.workspace.isTrusted,
  );
  const server = new Server(settings);
  const roots = new Roots(settings);
  const feed = new Feed(server, roots);
  const payload = new PayloadPreview(server, roots, feed);
  const errands = new Errands(server, roots, payload);
  const shelf = new ShelfPanel(context.extensionUri, feed, shelfRequests(server, roots, feed, errands));
  stopServer = () => server.stop();

  const commands: Record<string, () => unknown> = {
    "memo.openShelf": () => shelf.show(),
    "memo.searchMemory": () => searchMemory(server, roots),
    "memo.openDiary": () => errands.openDiary(),
    "memo.previewPayload": () => errands.previewPayload(),
    "memo.initialiseMemory": () => errands.initialise(),
    "memo.undoLastChange": () => errands.undo(),
    "memo.restartServer": () => errands.restart(),
  };
  const wakeIfNeeded = () => roots.withMemory.length > 0 && server.wake();
  const reconfigure = () => {
    void server.reconfigure();
    roots.look();
  };

  context.subscriptions.push(
    roots,
    server.log,
    new StatusBar(feed),
    roots.changed.event(wakeIfNeeded),
    server.statusChanged.event(
      (status) => status.kind === "missing" && errands.explainMissingServer(status.command),
    ),
    feed.stateChanged.event(({ kind }) =>
      vscode.commands.executeCommand("setContext", "memo.hasMemory", kind === "ready"),
    ),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("memo") && reconfigure()),
    vscode.workspace.onDidGrantWorkspaceTrust(reconfigure),
    vscode.workspace.registerTextDocumentContentProvider(PAYLOAD_SCHEME, payload),
    vscode.window.registerWebviewPanelSerializer(SHELF_VIEW, shelf),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(name, () => explained(run)),
    ),
  );
  void wakeIfNeeded();
}

export function deactivate(): Promise<void> | undefined {
  return stopServer?.();
}

/** A refusal already says what to do, so it is shown without the editor's "command failed" around it. */
async function explained(run: () => unknown): Promise<void> {
  try {
    await run();
  } catch (error) {
    void vscode.window.showWarningMessage(unlinked(messageOf(error)));
  }
}
