/** The server changes entries on disk, and will not touch one that has unsaved edits. */

import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { isFileOfEntry } from "./entry-files";

/** Saves the entries that a command names, runs it, and closes the tabs of those that have moved away. */
export async function aroundEntryChange<Result>(
  argument: unknown,
  change: () => Promise<Result>,
): Promise<Result> {
  const isNamed = (uri: vscode.Uri) => uri.scheme === "file" && isFileOfEntry(uri.path, argument);
  for (const document of vscode.workspace.textDocuments) {
    if (document.isDirty && isNamed(document.uri)) await document.save();
  }
  const result = await change();
  const stale = vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(
      ({ input, isDirty }) =>
        input instanceof vscode.TabInputText &&
        !isDirty &&
        isNamed(input.uri) &&
        !existsSync(input.uri.fsPath),
    );
  if (stale.length) await vscode.window.tabGroups.close(stale, true);
  return result;
}
