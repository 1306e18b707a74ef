/** What the payload at the start of a session spends its bytes on, and what did not fit. */

import { t } from "@vscode/l10n";
import { percent } from "../../shared/format";
import type { Contents, PayloadItem, Summary } from "../../shared/protocol";
import { groupBy, sum } from "../group";
import { exact, hue } from "../labels";
import { useFolds } from "../remembered";
import { Button } from "../widgets/controls";
import { List, foldable, type Row } from "../widgets/list";
import { tell } from "../widgets/toast";

/** For each of the payload's own headings: its name here, and the category whose colour it borrows. */
function describe(part: string): [label: string, colour: string] {
  const parts = new Map<string, [string, string]>([
    ["Decisions", [t("Decisions"), "decisions"]],
    ["Facts", [t("Facts"), "facts"]],
    ["Store", [t("Store"), "inbox"]],
    ["Hard rules", [t("Hard rules"), "status"]],
    ["Status", [t("Status lines"), "env"]],
    ["Who I am", [t("Identity"), "playbook"]],
    ["Anchors", [t("Anchors"), "notebook"]],
    ["Handbook", [t("Map of the handbook"), "quick"]],
    ["", [t("Headings and framing"), "archive"]],
  ]);
  return parts.get(part) ?? [part, "notes"];
}

const bytes = (count: number): string => t("{0} B", exact(count));
const total = (items: PayloadItem[]): number => sum(items, (item) => item.bytes);

export function Budget({ payload, contents }: { payload: Summary["payload"]; contents: Contents }) {
  const folds = useFolds("foldedParts");
  const { sent, omitted } = contents;
  const parts = groupBy(sent, (item) => item.part);

  const group = (key: string, [label, colour]: [string, string], items: PayloadItem[], note = "") => {
    const heading = () => (
      <>
        <i class="dot" style={hue(colour)} />
        <strong>{label}</strong>
        <span class="title hint">{note}</span>
        <span class="hint">{bytes(total(items))}</span>
      </>
    );
    const itemRow = (item: PayloadItem, index: number): Row => ({
      key: `${key}:${index}`,
      class: "member",
      open: item.path ? () => tell("open", item.path, item.line) : undefined,
      render: () => (
        <>
          <span class="title" title={item.title}>
            {item.title}
          </span>
          <span class="hint">{bytes(item.bytes)}</span>
        </>
      ),
    });
    return foldable(key, folds, heading, items.filter((item) => item.title).map(itemRow));
  };
  const rows = [
    ...(omitted.length
      ? group(
          "omitted",
          [t("Left out"), "warning"],
          omitted,
          t("{0} did not fit, and can only be searched for", omitted.length),
        )
      : []),
    ...parts.flatMap(([part, items]) => group(part, describe(part), items)),
  ];

  const spent = t("{0} of {1} bytes", exact(payload.bytes), exact(payload.budget));
  return (
    <>
      <div class="budget">
        <div class="bar">
          <strong class={omitted.length ? "warning" : "figure"}>
            {percent(payload.bytes, payload.budget)}%
          </strong>
          <span class="title">
            {spent}
            <span class="hint">{t("Sent once, when a session starts. After that, only changes.")}</span>
          </span>
          <Button icon="open-preview" label={t("Preview")} onClick={() => tell("run", "previewPayload")} />
        </div>
        <div class="spending" role="img" aria-label={spent}>
          {parts.map(([part, items]) => (
            <i
              key={part}
              title={`${describe(part)[0]} · ${bytes(total(items))}`}
              style={{ ...hue(describe(part)[1]), width: `${(100 * total(items)) / payload.budget}%` }}
            />
          ))}
        </div>
      </div>
      <List label={t("Parts of the payload")} rows={rows} />
    </>
  );
}
