/** Calendar arithmetic on `YYYY-MM` and `YYYY-MM-DD` strings, free of time zones. */

import { addDays } from "../shared/format";

export function addMonths(month: string, count: number): string {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + count);
  return date.toISOString().slice(0, 7);
}

/** A month's dates, and the column (Monday is 1) where the first one goes. */
export function monthGrid(month: string): { firstColumn: number; dates: string[] } {
  const first = `${month}-01`;
  const dates = Array.from({ length: 31 }, (_, index) => addDays(first, index));
  return {
    firstColumn: new Date(first).getUTCDay() || 7,
    dates: dates.filter((date) => date.startsWith(month)),
  };
}
