/**
 * Whether a folder looks as if it has memory. This only decides whether to start the server, which
 * has the last word, so it looks at names and errs on the side of waking.
 */

import { existsSync, readFileSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";

const STORE_NAMES = ["memory.config.json", "inbox", "facts", "decisions", "archive"];
const TOP_NAMES = ["memo.md", "memory.md", ".ofttold", ".memo.toml", "memory.config.json", "facts"];

/** Matches, among others, every path whose creation can make `hasMemory` true. */
export const SIGNS_GLOB = "{*,memory/*,.ofttold/*}";

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}

function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function holdsAny(folder: string, names: string[]): boolean {
  return attempt(() => readdirSync(folder))?.some((name) => names.includes(name.toLowerCase())) ?? false;
}

function holdsMemory(folder: string): boolean {
  return holdsAny(folder, TOP_NAMES) || holdsAny(join(folder, "memory"), ["memory.md", ...STORE_NAMES]);
}

function* upward(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder && !existsSync(join(folder, ".git"))) yield* upward(dirname(folder));
}

/** The top of the checkout that a folder, or its linked worktree, belongs to. */
function mainWorktree(folder: string): string {
  const top = [...upward(folder)].find((above) => existsSync(join(above, ".git"))) ?? folder;
  const text = (...path: string[]) => readFileSync(join(...path), "utf8").trim();
  const linked = attempt(() => {
    const gitFolder = resolve(top, text(top, ".git").replace(/^gitdir:\s*/, ""));
    return dirname(resolve(gitFolder, text(gitFolder, "commondir")));
  });
  return linked ?? top;
}

/** Where Claude Code keeps the memory of the repository around a folder. */
export function claudeFolder(folder: string): string {
  const home = expandHome(process.env.CLAUDE_CONFIG_DIR || "~/.claude");
  const moved = attempt(() => {
    const settings = readFileSync(join(home, "settings.json"), "utf8").trimStart();
    return expandHome((JSON.parse(settings) as { autoMemoryDirectory: string }).autoMemoryDirectory);
  });
  if (moved && isAbsolute(moved)) return moved;
  const project = mainWorktree(attempt(() => realpathSync.native(folder)) ?? folder);
  return join(home, "projects", project.replace(/[^A-Za-z0-9]/g, "-"), "memory");
}

export function hasMemory(folder: string): boolean {
  return holdsMemory(folder) || holdsAny(claudeFolder(folder), ["memory.md"]);
}

/** For a file opened with no workspace: the folder that would be its workspace. */
export function memoryAbove(file: string): string | undefined {
  const folder = [...upward(dirname(file))].find(holdsMemory);
  return folder && [".ofttold", "memory"].includes(basename(folder)) ? dirname(folder) : folder;
}

/** The server's own settings for this user, in each place that a platform may keep them. */
function userSettingsFiles(): string[] {
  const { MEMO_LSP_HOME, XDG_CONFIG_HOME, LOCALAPPDATA } = process.env;
  const bases = [XDG_CONFIG_HOME || "~/.config", "~/Library/Application Support", LOCALAPPDATA];
  const folders = MEMO_LSP_HOME
    ? [MEMO_LSP_HOME]
    : bases.flatMap((base) => (base ? join(base, "memo-lsp") : []));
  return folders.map((folder) => join(expandHome(folder), "config.toml"));
}

/** Memory that serves every workspace, or settings that may name some. */
export function hasMemoryEverywhere(): boolean {
  const harness = expandHome(process.env.DSH_HOME || "~/.dsh");
  return (
    Boolean(process.env.DSH_MEMORY_ROOT) ||
    holdsAny(harness, ["memo.md"]) ||
    holdsAny(join(harness, "ofttold-memory"), ["memory.md"]) ||
    userSettingsFiles().some((file) => existsSync(file))
  );
}
