/** Adds six weeks of use to a copy of the example workspace, so that the pictures have something to show. */

import { addDays } from "../../src/shared/format";
import type { CodeServer } from "./editor/code-server";

const ENTRIES = `
facts     | Booking | Group bookings of ten or more are confirmed by the office, not online
facts     | Booking | The timetable is published 120 days ahead
facts     | Booking | A motorbike takes 1.5 metres of lane
facts     | Kiosk   | The printer bridge needs a restart after a paper jam
facts     | Kiosk   | The second kiosk's screen cannot be read in direct sun
facts     | Payments | The bank settles at 02:00 UTC, so reports before then are short
decisions | Payments | A refund is never retried automatically
decisions | Booking | Children under four travel free, but are on the manifest
decisions | Kiosk   | Offline tickets are numbered from a block reserved each morning
archive   | Kiosk   | Tickets are printed on 58 mm paper`;

const ANCHORS = [
  "Spring tides",
  "Manifests stay ashore",
  "Storm refunds",
  "Bank holidays",
  "Crew rota",
  "Dogs on deck",
  "Old turnstile",
];
const EMOTIONS = {
  steady: "checked, and it held",
  curious: "something new",
  rushed: "someone is waiting",
  glad: "it shipped",
  puzzled: "it does not add up",
};

export function liveIn(server: CodeServer, folder: string): void {
  const edit = (path: string, from: string, to: string) =>
    server.write(`${folder}/${path}`, server.read(`${folder}/${path}`).replace(from, to));

  for (const [index, row] of ENTRIES.trim().split("\n").entries()) {
    const [where = "", topic, conclusion = ""] = row.split("|").map((cell) => cell.trim());
    const id = conclusion
      .toLowerCase()
      .split(/\W+/)
      .filter((word) => word.length > 3)
      .slice(0, 2)
      .join("-");
    const fields = {
      id,
      type: where === "decisions" ? "decision" : "fact",
      scope: "workspace:harbor",
      key: id,
      topic,
      status: where === "archive" ? "expired" : "active",
      date: addDays("2026-09-28", 3 * index),
      source: "harbor-standup",
      verify_when: index === 1 ? "2026-11-05" : "null",
    };
    const front = Object.entries(fields).map(([name, value]) => `${name}: ${String(value)}\n`);
    server.write(
      `${folder}/memory/${where}/${id}.md`,
      `---\n${front.join("")}---\n\n## 结论\n${conclusion}\n`,
    );
  }

  const anchors = ANCHORS.map((title) => `- **${title}** → \`2026-09-28\` 起｜see the diary\n`);
  edit(".ofttold/memory.md", "\n## 我是谁", `${anchors.join("")}\n## 我是谁`);
  const words = Object.entries(EMOTIONS).map(([word, meaning]) => `- \`${word}\` — ${meaning}\n`);
  edit(".ofttold/relationship.md", "## 情绪词表\n\n", `## 情绪词表\n\n${words.join("")}`);

  const felt = Object.keys(EMOTIONS);
  for (let index = 0; index < 40; index++) {
    if (index % 7 === 6 || index % 11 === 4) continue;
    const date = addDays("2026-09-28", index);
    const subject = ANCHORS[index < 14 ? index % 7 : (index * index) % 5];
    const sections = (index % 3 ? ["10:00"] : ["10:00", "15:30"]).map(
      (time, nth) =>
        `## ${time} ${String(subject)}\n\n情绪：${String(felt[(index * 3 + nth + (index >> 2)) % 5])}\n\n${"Notes. ".repeat((index * 37) % 90)}\n`,
    );
    server.write(`${folder}/.ofttold/diary/journal/${date}.md`, `# ${date}\n\n${sections.join("\n")}`);
  }
}
