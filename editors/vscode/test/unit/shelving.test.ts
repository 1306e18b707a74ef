import { describe, expect, test } from "vitest";
import { CAPACITY, bookOf, chooseBooks, shelve, thickness, withBook } from "../../src/webview/scene/shelving";
import { CASE, LEVEL_HEIGHT } from "../../src/webview/scene/space";
import { book, books, call } from "../sample";

describe("shelve", () => {
  const crowds = [0, 1, 7, 8, 60, 96, 97, 192].flatMap((count) => [
    books(count),
    books(count).map((each) => ({ ...each, chars: 1e6 })),
  ]);

  test.each(crowds.map((crowd) => [crowd.length, crowd] as const))(
    "%i books keep their order, stand on boards, stay in their cases and do not overlap",
    (_, crowd) => {
      const slots = shelve(crowd);
      expect(slots.map((slot) => slot.book)).toEqual(crowd);
      const rows = new Map<string, [number, number][]>();
      for (const { centre, size, lean, level, caseIndex, inner } of slots) {
        const [cos, sin] = [Math.cos(lean), Math.abs(Math.sin(lean))];
        const [across, up] = [size[0] * cos + size[1] * sin, size[1] * cos + size[0] * sin];
        expect(centre[1] - up / 2).toBeCloseTo(level * LEVEL_HEIGHT - CASE.height / 2 + CASE.board / 2);
        expect(up).toBeLessThan(LEVEL_HEIGHT - CASE.board);
        expect(Math.abs(centre[0]) + across / 2).toBeLessThan(CASE.width / 2);
        expect(Math.abs(centre[2]) + size[2] / 2).toBeLessThan(CASE.depth / 2);
        const key = [caseIndex, level, inner].join();
        const [left, right] = [centre[0] - across / 2, centre[0] + across / 2];
        expect(rows.get(key)?.filter(([from, to]) => from < right && left < to) ?? []).toEqual([]);
        rows.set(key, [...(rows.get(key) ?? []), [left, right]]);
      }
    },
  );

  test("the inner sides are used only when the outer ones are full", () => {
    expect(shelve(books(96)).some((slot) => slot.inner)).toBe(false);
    expect(shelve(books(CAPACITY)).filter((slot) => slot.inner)).toHaveLength(96);
  });
});

test("a larger section is a thicker book, within limits", () => {
  expect(thickness(100)).toBeLessThan(thickness(1000));
  expect(thickness(0)).toBe(thickness(30));
  expect(thickness(3000)).toBe(thickness(3e6));
});

describe("past 192 books", () => {
  const diaries = books(1000).map((each) => ({ ...each, category: "diary" }));

  test("the most used are shelved", () => {
    const read = book({ id: "read", category: "diary", uses: 1 });
    const chosen = chooseBooks([...diaries, read]);
    expect(chosen).toHaveLength(192);
    expect(chosen.at(-1)).toBe(read);
  });

  test("a small category is not crowded out by a large one", () => {
    expect(chooseBooks([...diaries, book()])).toContainEqual(book());
  });

  test("a book that is asked for takes the place of the least used one that is not in the air", () => {
    const shelved = [book({ id: "a", uses: 1 }), book({ id: "b", uses: 5 }), book({ id: "c", uses: 0 })];
    const ids = (busy: string[]) => withBook(shelved, book({ id: "new" }), new Set(busy)).map(({ id }) => id);
    expect(ids([])).toEqual(["a", "b", "new"]);
    expect(ids(["c"])).toEqual(["new", "b", "c"]);
  });
});

describe("bookOf", () => {
  const [parent, child] = [book({ id: "0", line: 1, endLine: 40 }), book()];

  test("goes by id, then by the innermost book around the line", () => {
    expect(bookOf(call({ section: "0" }), [parent, child])).toBe(parent);
    expect(bookOf(call({ section: "MEMO.md#deep", line: 15 }), [parent, child])).toBe(child);
    expect(bookOf(call({ section: "MEMO.md", line: 1 }), [child])).toBe(child);
  });

  test("finds none for a failed call, or one that read no place", () => {
    expect(bookOf(call({ ok: false }), [child])).toBeUndefined();
    expect(bookOf(call({ section: "", path: "", line: 0 }), [child])).toBeUndefined();
  });
});
