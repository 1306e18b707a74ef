/** Two months of diary days, each in the colours of what was felt that day. */

import { t } from "@vscode/l10n";
import { useContext, useMemo, useState } from "preact/hooks";
import type { DiaryDay } from "../../shared/protocol";
import { groupBy } from "../group";
import { addMonths, monthGrid } from "../months";
import { Button, TabIndex } from "../widgets/controls";
import { tell } from "../widgets/toast";

/** Each new word turns the colour wheel by the golden angle, so that no two early words look alike. */
const GOLDEN_ANGLE = 137.5;
const FIRST_HUE = 165;
const A_MONDAY = Date.UTC(2024, 0, 1);

function formatDate(date: string | number, options: Intl.DateTimeFormatOptions): string {
  return new Date(date).toLocaleDateString(document.documentElement.lang, { ...options, timeZone: "UTC" });
}

export function Calendar({ days, today }: { days: DiaryDay[]; today: string }) {
  const tabIndex = useContext(TabIndex);
  const [latest, setLatest] = useState((days.at(-1)?.date ?? today).slice(0, 7));
  const months = [addMonths(latest, -1), latest];
  const byDate = useMemo(() => new Map(days.map((day) => [day.date, day])), [days]);
  const words = useMemo(() => [...new Set(days.flatMap((day) => day.emotions))], [days]);
  const colour = (word: string) =>
    `oklch(var(--emotion-tone) ${FIRST_HUE + GOLDEN_ANGLE * words.indexOf(word)})`;
  const felt = days.filter((day) => months.includes(day.date.slice(0, 7))).flatMap((day) => day.emotions);

  const cell = (date: string, column: number | undefined) => {
    const day = byDate.get(date);
    const look = { class: date === today ? "day today" : "day", children: Number(date.slice(8)) };
    if (!day) return <span key={date} {...look} style={{ gridColumnStart: column }} />;
    const share = 100 / day.emotions.length;
    const stripes = day.emotions.map(
      (word, index) => `${colour(word)} ${index * share}% ${(index + 1) * share}%`,
    );
    const label = [date, ...day.emotions].join(" · ");
    return (
      <button
        key={date}
        {...look}
        style={{
          gridColumnStart: column,
          backgroundImage: stripes.length ? `linear-gradient(135deg, ${stripes.join()})` : "none",
        }}
        title={label}
        aria-label={label}
        tabIndex={tabIndex}
        onClick={() => tell("open", day.path, 1)}
      />
    );
  };

  return (
    <div class="calendar">
      <Button
        icon="chevron-left"
        look="tool"
        label={t("Earlier")}
        onClick={() => setLatest(addMonths(latest, -1))}
      />
      {months.map((month) => {
        const { firstColumn, dates } = monthGrid(month);
        return (
          <div key={month} class="month">
            <h3>{formatDate(`${month}-01`, { year: "numeric", month: "long" })}</h3>
            {[0, 1, 2, 3, 4, 5, 6].map((weekday) => (
              <span key={weekday} class="weekday" aria-hidden="true">
                {formatDate(A_MONDAY + weekday * 86_400_000, { weekday: "narrow" })}
              </span>
            ))}
            {dates.map((date, index) => cell(date, index ? undefined : firstColumn))}
          </div>
        );
      })}
      <Button
        icon="chevron-right"
        look="tool"
        label={t("Later")}
        onClick={() => setLatest(addMonths(latest, 1))}
      />
      <p class="legend">
        {groupBy(felt, (word) => word).map(([word, times]) => (
          <span key={word} style={{ "--hue": colour(word) }}>
            <i class="dot" />
            {word} {times.length}
          </span>
        ))}
      </p>
    </div>
  );
}
