/** What the palette's commands and the shelf's buttons do. Each is told its folder. */

import { existsSync } from "node:fs";
import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { missingAdvice } from "../shared/advice";
import { layoutChoices, type Layout } from "../shared/layouts";
import { step } from "../shared/protocol";
import type { Changes } from "./changes";
import { fileIn, openAt } from "./editors";
import type { Roots } from "./roots";
import type { Server } from "./server";

// The walkthrough opens these lists, and may take the focus back just after.
const STAYS_OPEN = { ignoreFocusOut: true };

export class Actions {
  constructor(
    private readonly server: Server,
    private readonly roots: Roots,
    private readonly changes: Changes,
  ) {}

  /** Asks which layout, unless told. */
  async initialise(root: string, layout?: Layout): Promise<void> {
    const items = layoutChoices().map((choice) => ({
      ...choice,
      label: `$(${choice.icon}) ${choice.label}`,
      description: choice.folder,
    }));
    const title = t("Which kind of memory for {0}?", this.roots.nameOf(root));
    layout ??= (await vscode.window.showQuickPick(items, { title, ...STAYS_OPEN }))?.layout;
    if (!layout) return;
    const done = t("Started a memory in {0}.", this.roots.nameOf(root));
    const created = await this.changes.actAndTell(root, step("memo.init", { layout }), done);
    void this.roots.rescan();
    const first = created.find((path) => path.endsWith(".md")) ?? created[0];
    if (first) await openAt(fileIn(root, first), 1);
  }

  async openDiary(root: string): Promise<void> {
    const { summary } = await this.server.request("memo/shelf", { root });
    if (summary.diary === null) {
      throw new Error(
        t(
          "{0} keeps no diary. Run “Memo: Initialise Memory” and choose a notebook.",
          this.roots.nameOf(root),
        ),
      );
    }
    const uri = fileIn(root, summary.diary);
    if (!existsSync(uri.fsPath)) {
      const edit = new vscode.WorkspaceEdit();
      edit.createFile(uri, { ignoreIfExists: true, contents: Buffer.from(`# ${summary.today}\n\n`) });
      await vscode.workspace.applyEdit(edit);
    }
    await openAt(uri, (await vscode.workspace.openTextDocument(uri)).lineCount);
  }

  /** Runs `memo-lsp setup`, and shows what it wrote and what is left for the user to do. */
  async setUpAgent(root: string, host?: string): Promise<void> {
    if (!vscode.workspace.isTrusted) throw new Error(missingAdvice({ command: "", remedy: "trust" }));
    const { hostBudget } = await this.server.request("memo/shelf", { root, budget: true });
    const items = (hostBudget?.hosts ?? [])
      .filter(({ name }) => name)
      .map(({ name, title, isSetUp }) => ({ name, label: title, description: isSetUp ? t("set up") : "" }));
    const title = t("Which agent should get the memory of {0}?", this.roots.nameOf(root));
    const chosen =
      items.find(({ name }) => name === host) ??
      (await vscode.window.showQuickPick(items, { title, ...STAYS_OPEN }));
    if (!chosen) return;
    const detail = await this.server.run("setup", chosen.name, "--root", root);
    void this.roots.rescan();
    await vscode.window.showInformationMessage(t("{0} is set up.", chosen.label), { modal: true, detail });
  }
}
