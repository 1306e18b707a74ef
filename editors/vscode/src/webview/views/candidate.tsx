/** A candidate beside the entry that it would replace, with the words that differ marked. */

import { t } from "@vscode/l10n";
import { diffArrays } from "diff";
import type { ComponentChildren } from "preact";
import type { Candidate } from "../../shared/protocol";
import { hue } from "../labels";
import { Chip, Icon } from "../widgets/controls";

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
const words = (text: string): string[] => Array.from(segmenter.segment(text), ({ segment }) => segment);
/** Past this many changed words the two are different sentences, and marks would only be noise. */
const MOST_EDITS = 24;

function Marked({ text, against, Mark }: { text: string; against: string; Mark: "ins" | "del" }) {
  const changes = diffArrays(words(against), words(text), { maxEditLength: MOST_EDITS });
  const marked = changes?.map(({ added, removed, value }, index) =>
    added ? <Mark key={index}>{value.join("")}</Mark> : removed ? null : value.join(""),
  );
  return <p>{marked ?? text}</p>;
}

export function CandidateCard(props: {
  candidate: Candidate;
  box: ComponentChildren;
  buttons: ComponentChildren;
}) {
  const { id, type, key, title, reason, date, replaces } = props.candidate;
  return (
    <article>
      <div class="bar">
        {props.box}
        <span class="tool-name" style={hue(`${type}s`)}>
          {type === "decision" ? t("decision") : type === "fact" ? t("fact") : type}
        </span>
        <span class="title hint">{[id, date].filter(Boolean).join(" · ")}</span>
        {key && (
          <Chip>
            <Icon name="key" /> {key}
          </Chip>
        )}
      </div>
      {replaces[0] ? (
        <div class="versus">
          <div class="standing">
            <h3>{t("Standing now")}</h3>
            {replaces.map((old) => (
              <Marked key={old.path} text={old.title} against={title} Mark="del" />
            ))}
          </div>
          <Icon name="arrow-right" />
          <div class="proposed">
            <h3>{t("Proposed")}</h3>
            <Marked text={title} against={replaces[0].title} Mark="ins" />
          </div>
        </div>
      ) : (
        <p class="conclusion">{title}</p>
      )}
      <div class="bar">
        <p class="reason">{reason}</p>
        {props.buttons}
      </div>
    </article>
  );
}
