/** Which folders have memory, and which of them the shelf and the commands are about. */

import { basename, resolve } from "node:path";
import * as vscode from "vscode";
import type { Root } from "../shared/messages";
import type { Settings } from "./settings";
import { SIGNS_GLOB, hasMemory, hasMemoryEverywhere, memoryAbove } from "./signs";

export class Roots implements vscode.Disposable {
  readonly changed = new vscode.EventEmitter<void>();
  withMemory: Root[] = [];

  private chosen: string | undefined;
  private watchers: vscode.Disposable[] = [];
  private readonly listeners = [
    vscode.workspace.onDidChangeWorkspaceFolders(() => this.watch()),
    vscode.workspace.onDidOpenTextDocument(({ languageId }) => languageId === "markdown" && this.look()),
    // Claude Code's folder is outside the workspace, where nothing is watching.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && this.look()),
  ];

  constructor(private readonly settings: Settings) {
    this.watch();
  }

  /** With no memory anywhere, the first folder: that is where some would be started. */
  get current(): string | undefined {
    const root = this.withMemory.find(({ path }) => path === this.chosen) ?? this.withMemory[0];
    return root?.path ?? folders()[0]?.uri.fsPath;
  }

  choose(path: string): void {
    this.chosen = path;
    this.changed.fire();
  }

  /** The file that a result's `path` names. */
  uri(path: string): vscode.Uri {
    return vscode.Uri.file(resolve(this.current ?? "", path));
  }

  look(): void {
    const all = folders().map(({ name, uri }) => ({ name, path: uri.fsPath }));
    let found = all.filter(({ path }) => hasMemory(path));
    if (!found.length && (this.settings.nameMemory || hasMemoryEverywhere())) found = all.slice(0, 1);
    const loose = vscode.workspace.textDocuments
      .filter(({ uri, languageId }) => languageId === "markdown" && uri.scheme === "file")
      .flatMap(({ uri }) => (all.length ? [] : (memoryAbove(uri.fsPath) ?? [])));
    found.push(...[...new Set(loose)].map((path) => ({ name: basename(path), path })));
    if (JSON.stringify(found) === JSON.stringify(this.withMemory)) return;
    this.withMemory = found;
    this.changed.fire();
  }

  dispose(): void {
    vscode.Disposable.from(...this.listeners, ...this.watchers).dispose();
  }

  private watch(): void {
    vscode.Disposable.from(...this.watchers).dispose();
    this.watchers = folders().map((folder) => {
      const signs = new vscode.RelativePattern(folder, SIGNS_GLOB);
      const watcher = vscode.workspace.createFileSystemWatcher(signs, false, true, true);
      watcher.onDidCreate(() => this.look());
      return watcher;
    });
    this.look();
  }
}

function folders(): vscode.WorkspaceFolder[] {
  return vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file") ?? [];
}
