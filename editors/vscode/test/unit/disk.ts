import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished, vi } from "vitest";

/** An empty home folder for this test, and a way to put a file in it. Files can be run. */
export function freshHome(): { home: string; write: (path: string, text?: string) => string } {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "memo-")));
  onTestFinished(() => rmSync(home, { recursive: true }));
  vi.stubEnv("HOME", home);
  for (const name of [
    "CLAUDE_CONFIG_DIR",
    "DSH_HOME",
    "DSH_MEMORY_ROOT",
    "MEMO_LSP_HOME",
    "XDG_CONFIG_HOME",
  ]) {
    vi.stubEnv(name, undefined);
  }
  const write = (path: string, text = "") => {
    const file = resolve(home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: 0o755 });
    return file;
  };
  return { home, write };
}
