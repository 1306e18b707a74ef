/** The page: the bookcases and figures on one side, and the reading desk on the other. */

import { t } from "@vscode/l10n";
import { useState } from "preact/hooks";
import { size } from "../../shared/format";
import type { ShelfState } from "../../shared/messages";
import type { Contents, Summary } from "../../shared/protocol";
import { exact } from "../labels";
import { Button, Icon } from "../widgets/controls";
import { tell } from "../widgets/toast";
import { Bookcases } from "./bookcases";
import { CompactDialog } from "./compact";
import { Desk } from "./desk";

type Ready = Extract<ShelfState, { kind: "ready" }>;

const NO_BREAK = "\u00a0";

export function Shelf({ state, contents }: { state: Ready; contents: Contents }) {
  const { summary } = state;
  return (
    <main class="shelf">
      <Header state={state} scale={contents.scale} />
      <section class="stage">
        <Bookcases books={contents.books} />
        <Tiles summary={summary} />
      </section>
      <Desk summary={summary} contents={contents} />
    </main>
  );
}

function Header({ state, scale }: { state: Ready; scale: Contents["scale"] }) {
  const { summary, error, root, roots } = state;
  const [compacting, setCompacting] = useState(false);
  const { files, chars, lines, sections, cards } = scale;
  const figures = [
    files > 1 && t("{0} files", exact(files)),
    t("{0} chars", size(chars)),
    lines === 1 ? t("1 line") : t("{0} lines", exact(lines)),
    sections === 1 ? t("1 section") : t("{0} sections", exact(sections)),
    cards > 0 && (cards === 1 ? t("1 project card") : t("{0} project cards", cards)),
  ];
  return (
    <header>
      <Icon name="library" />
      {roots.length > 1 ? (
        <select
          aria-label={t("Folder")}
          value={root}
          onChange={(event) => tell("chooseRoot", event.currentTarget.value)}
        >
          {roots.map(({ name, path }) => (
            <option key={path} value={path}>
              {name}
            </option>
          ))}
        </select>
      ) : (
        <h1>{summary.name}</h1>
      )}
      <p class={`scale ${error ? "failed" : ""}`} role={error ? "alert" : undefined}>
        {error ?? figures.flatMap((figure) => (figure ? figure.replaceAll(" ", NO_BREAK) : [])).join(" · ")}
      </p>
      <div class="tools">
        {summary.readOnly && (
          <span class="chip">
            <Icon name="lock" /> {t("Read-only")}
          </span>
        )}
        {summary.layouts.includes("handbook") && !summary.readOnly && (
          <Button icon="fold" label={t("Compact")} onClick={() => setCompacting(true)} />
        )}
        <Button icon="refresh" look="tool" label={t("Refresh")} onClick={() => tell("refresh")} />
      </div>
      {compacting && <CompactDialog onClose={() => setCompacting(false)} />}
    </header>
  );
}

function Tiles({ summary: { usage, liteSavedPct, layouts } }: { summary: Summary }) {
  const noLite = layouts.includes("handbook") ? t("not generated") : t("no handbook");
  const tiles = [
    { label: t("Calls this run"), value: exact(usage.calls), tone: "figure" },
    { label: t("Chars returned"), value: size(usage.chars), tone: "figure" },
    usage.savedPct === null
      ? { label: t("Saved vs. full read"), value: "—", tone: "absent" }
      : { label: t("Saved vs. full read"), value: `${usage.savedPct}%`, tone: "saving" },
    liteSavedPct === null
      ? { label: t("Lite copy"), value: noLite, tone: "absent" }
      : { label: t("Lite copy"), value: `−${liteSavedPct}%`, tone: "saving" },
  ];
  return (
    <dl class="tiles">
      {tiles.map(({ label, value, tone }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd class={tone}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
