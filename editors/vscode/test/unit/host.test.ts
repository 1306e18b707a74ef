import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { coalesce } from "../../src/host/coalesce";
import { isFileOfEntry } from "../../src/host/entry-files";
import { findServer } from "../../src/host/server-command";
import { freshHome } from "./disk";

describe("findServer", () => {
  test("looks on PATH, then where uv and pipx install", () => {
    const { write } = freshHome();
    const uvx = write("bin/uvx");
    vi.stubEnv("PATH", dirname(uvx));
    expect(findServer("", undefined)).toEqual({ missing: "memo-lsp" });
    const command = write(".local/bin/memo-lsp");
    expect(findServer(undefined, undefined)).toEqual({ command, args: ["serve"] });
    expect(findServer(["uvx", "memo-lsp"], undefined)).toEqual({ command: uvx, args: ["memo-lsp", "serve"] });
    expect(findServer(["~/.local/bin/memo-lsp", "serve"], undefined)).toEqual({ command, args: ["serve"] });
  });

  test.each([".venv/bin/memo-lsp", "${workspaceFolder}/.venv/bin/memo-lsp"])(
    "follows %s only in a trusted folder",
    (setting) => {
      const { home, write } = freshHome();
      const command = write("my project/.venv/bin/memo-lsp");
      expect(findServer(setting, join(home, "my project"))).toEqual({ command, args: ["serve"] });
      expect(findServer(setting, undefined)).toEqual({ missing: setting });
    },
  );
});

test("a command's argument names the entries to save", () => {
  expect(isFileOfEntry("/w/memory/inbox/new.md", { id: "new" })).toBe(true);
  expect(isFileOfEntry("/w/memory/facts/old.md", { id: "new", supersedes: ["old"] })).toBe(true);
  expect(isFileOfEntry("/w/memory/facts/a.md", { old: "a", new: "b" })).toBe(true);
  expect(isFileOfEntry("/w/docs/new.md", { id: "new" })).toBe(false);
  expect(isFileOfEntry("/w/docs/new.md", undefined)).toBe(false);
});

test("calls that come during a run share one more run, even if the first fails", async () => {
  const job = vi.fn<() => Promise<void>>().mockResolvedValue();
  const run = coalesce(job, () => Promise.resolve());
  const later: Promise<void>[] = [];
  job.mockImplementationOnce(() => {
    later.push(run(), run(), run());
    return Promise.reject(new Error("first"));
  });
  await expect(run()).rejects.toThrow("first");
  await Promise.all(later);
  expect(job).toHaveBeenCalledTimes(2);
});
