/** What the server sends. The shelf's half mirrors `memo_lsp/answers/shelf.py`; see docs/shelf.md. */

export interface Line {
  title: string;
  /** Relative to the workspace, or absolute if outside it. */
  path: string;
  /** Counted from 1. */
  line: number;
}

export interface Place extends Line {
  id: string;
  /** The last line, included. */
  endLine: number;
}

/** One row of the query log, and the body of `memo/activity`. */
export interface Call {
  t: number;
  tool: string;
  arg: string;
  chars: number;
  tokens: number;
  hits: number;
  /** The id of the place read or of the top hit; empty if there was none. */
  section: string;
  savedPct: number;
  ok: boolean;
  path: string;
  line: number;
}

export interface Book extends Place {
  category: string;
  chars: number;
  /** 0 for a top section or a whole file, 1 for a section inside another. */
  depth: number;
  /** How many calls in the query log led here. */
  uses: number;
}

export interface Entry extends Place {
  type: string;
  status: string;
  key: string;
  topic: string;
  date: string;
}

export interface Candidate extends Entry {
  reason: string;
  /** The standing entries that hold this candidate's key. */
  replaces: Entry[];
}

export interface DueEntry extends Entry {
  overdueDays: number;
}

export interface Review {
  inbox: Candidate[];
  due: DueEntry[];
  standing: Entry[];
  /** Here `topic` holds the category that says why the entry was archived. */
  archive: Entry[];
}

export interface Anchor extends Line {
  weight: number;
  mentions: number;
  sunk: boolean;
}

export interface Task extends Line {
  due: string | null;
  /** Negative before the due date, and null without one. */
  overdueDays: number | null;
}

export interface DiaryDay {
  date: string;
  path: string;
  emotions: string[];
}

export interface Notebook {
  /** Heaviest first. */
  anchors: Anchor[];
  anchorCap: number;
  tasks: Task[];
  /** Oldest first. */
  days: DiaryDay[];
}

/** Its `path` is empty if no file holds the text, as with the status lines. */
export interface PayloadItem extends Line {
  /** The heading that it stands under in the payload. */
  part: string;
  bytes: number;
}

export interface Summary {
  /** The workspace, spelt as `memo/activity` spells it. */
  root: string;
  /** The handbook's file name when it is the only memory, else the workspace's name. */
  name: string;
  layouts: string[];
  /** Calls since the `since` of the request; `recent` and `log` take no notice of it. */
  usage: { calls: number; chars: number; savedPct: number | null; recent: Call[]; log: string };
  liteSavedPct: number | null;
  inbox: number;
  payload: { bytes: number; budget: number; omitted: number };
  today: string;
  /** Where today's diary is or would be, if a layout keeps one. */
  diary: string | null;
  readOnly: boolean;
}

export interface Contents {
  scale: { files: number; chars: number; lines: number; sections: number; cards: number };
  books: Book[];
  review: Review | null;
  notebook: Notebook | null;
  sent: PayloadItem[];
  omitted: PayloadItem[];
}

export interface CompactSizes {
  before: number;
  after: number;
}

/** The result of `memo/shelf`. The optional parts are null unless the request asks for them. */
export interface Shelf {
  summary: Summary;
  contents: Contents | null;
  estimate: CompactSizes | null;
}

export interface Section extends Place {
  body: string;
  nextOffset?: number | null;
}

export interface Hit extends Place {
  snippet: string;
  matchLine: number;
}

export interface SearchResult {
  hits: Hit[];
  total: number;
}
