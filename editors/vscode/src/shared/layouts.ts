import { t } from "@vscode/l10n";

export type Layout = ReturnType<typeof layoutChoices>[number]["layout"];

/** The layouts that `memo.init` can start. */
export function layoutChoices() {
  return [
    {
      layout: "store",
      icon: "inbox",
      folder: "memory/",
      label: t("Store"),
      detail: t("One fact or decision to a file. Agents propose, and you promote."),
    },
    {
      layout: "notebook",
      icon: "notebook",
      folder: ".ofttold/",
      label: t("Notebook"),
      detail: t("A diary, tasks, and anchors that fade unless they come up again."),
    },
    {
      layout: "handbook",
      icon: "book",
      folder: "MEMO.md",
      label: t("Handbook"),
      detail: t("One file of numbered sections, read a section at a time."),
    },
  ] as const;
}
