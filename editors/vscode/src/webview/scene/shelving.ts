/** Which books stand on the shelves, and where. */

import type { Book, Call } from "../../shared/protocol";
import { CASE, CASES, LEVEL_HEIGHT, RESTING_ORBIT, TURN, caseAngle, clamp, lerp, type Vec } from "./space";

const PER_ROW = 8;
const ROWS_PER_SIDE = CASES * CASE.levels;
export const CAPACITY = 2 * ROWS_PER_SIDE * PER_ROW;

const BOOK_DEPTH = 0.23;
const GAP = 0.008;
const MARGIN = 0.045;
const LEAN = 0.26;
const THINNEST = 0.085;
const THICKEST = (CASE.width - 2 * MARGIN) / PER_ROW - GAP;

export interface Slot {
  book: Book;
  caseIndex: number;
  /** Whether it faces the middle of the triangle. */
  inner: boolean;
  /** Counted from the floor. */
  level: number;
  /** In the case's own space. */
  centre: Vec;
  size: Vec;
  lean: number;
}

/** A number from 0 to 1 that is always the same for the same text (FNV-1a). */
export function grain(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
}

/** Thickness grows with the logarithm of size, from 30 characters to 3,000. */
export function thickness(chars: number): number {
  return lerp(THINNEST, THICKEST, clamp(Math.log10(Math.max(chars, 1) / 30) / 2, 0, 1));
}

/**
 * The most used books that fit, in the order given. Among equals each category takes a turn,
 * so that a thousand unread diaries do not push the handbook off the shelves.
 */
export function chooseBooks(books: Book[]): Book[] {
  const seen = new Map<string, number>();
  const ranked = books.map((book) => {
    const rank = seen.get(book.category) ?? 0;
    seen.set(book.category, rank + 1);
    return { book, rank };
  });
  ranked.sort((a, b) => b.book.uses - a.book.uses || a.rank - b.rank);
  const chosen = new Set(ranked.slice(0, CAPACITY).map(({ book }) => book));
  return books.filter((book) => chosen.has(book));
}

/** Makes room for a book that was just asked for, in the place of the least used one. */
export function withBook(shelved: Book[], wanted: Book, busy: ReadonlySet<string>): Book[] {
  if (shelved.some((book) => book.id === wanted.id)) return shelved;
  const spare = shelved.filter((book) => !busy.has(book.id));
  const leastUsed = spare.reduce((least, book) => (book.uses <= least.uses ? book : least));
  return shelved.map((book) => (book === leastUsed ? wanted : book));
}

/** Spreads books in reading order over the outer sides, and over the inner ones once those are full. */
export function shelve(books: Book[]): Slot[] {
  const rows = Math.max(
    Math.ceil(books.length / PER_ROW),
    Math.min(ROWS_PER_SIDE, Math.ceil(books.length / (PER_ROW - 1))),
  );
  const start = (row: number) => Math.ceil((row * books.length) / rows);
  return Array.from({ length: rows }, (_, row) =>
    shelveRow(books.slice(start(row), start(row + 1)), row),
  ).flat();
}

/** Rows are pushed to the left and to the right by turns, and the book at the open end leans if it has room. */
function shelveRow(books: Book[], row: number): Slot[] {
  const inner = row >= ROWS_PER_SIDE;
  const caseIndex = Math.floor(row / CASE.levels) % CASES;
  const level = CASE.levels - 1 - (row % CASE.levels);
  const floor = level * LEVEL_HEIGHT - CASE.height / 2 + CASE.board / 2;
  const facing = inner ? -1 : 1;
  const away = row % 2 ? -1 : 1;
  const room = CASE.width / 2 - MARGIN;
  const inOrder = <Item>(items: Item[]) => (away > 0 ? items : items.toReversed());

  let filled = -room;
  const slots = inOrder(books).map((book, index): Slot => {
    const [width, height] = [thickness(book.chars), 0.33 + 0.11 * grain(book.id)];
    const leans = index > 0 && index === books.length - 1 && filled + width + height * LEAN < room;
    const lean = leans ? LEAN : 0;
    const across = width * Math.cos(lean) + height * Math.sin(lean);
    const up = height * Math.cos(lean) + width * Math.sin(lean);
    const centre: Vec = [facing * away * (filled + across / 2), floor + up / 2, (-facing * CASE.depth) / 4];
    filled += across + GAP;
    return { book, caseIndex, inner, level, centre, size: [width, height, BOOK_DEPTH], lean: away * lean };
  });
  return inOrder(slots);
}

/** The orbit that shows a slot best. An inner one is seen straight through the gap between the other cases. */
export function facingOrbit(slot: Slot): number {
  return (slot.inner ? TURN / 2 : RESTING_ORBIT) - caseAngle(slot.caseIndex, 0);
}

/** The book that a call read: the one with its id, else the innermost around its line, else its file's first. */
export function bookOf(call: Call, books: Book[]): Book | undefined {
  if (!call.ok) return undefined;
  const inFile = books.filter((book) => book.path === call.path);
  return (
    books.find((book) => book.id === call.section) ??
    inFile.findLast((book) => book.line <= call.line && call.line <= book.endLine) ??
    inFile[0]
  );
}
