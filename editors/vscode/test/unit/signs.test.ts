import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claudeFolder, hasMemory, hasMemoryEverywhere, memoryAbove } from "../../src/host/signs";
import { freshHome } from "./disk";

test.each([
  "MEMO.md",
  "MEMORY.md",
  "memory/MEMORY.md",
  ".ofttold/memory.md",
  "memory/memory.config.json",
  "memory/inbox/a.md",
  "facts/a.md",
  ".memo.toml",
])("%s wakes the extension", (path) => {
  const { home, write } = freshHome();
  write(`project/${path}`);
  expect(hasMemory(join(home, "project"))).toBe(true);
});

test("an ordinary project does not", () => {
  const { home, write } = freshHome();
  for (const path of ["README.md", "memory/allocator.c", "docs/memory.md", "archive/old.md"])
    write(`project/${path}`);
  expect(hasMemory(join(home, "project"))).toBe(false);
  expect(hasMemoryEverywhere()).toBe(false);
});

test("Claude Code's folder wakes it, and is the one that the server reads", () => {
  const { home, write } = freshHome();
  const project = join(home, "我的 app 😀");
  write(join(project, ".git/HEAD"));
  write(join(claudeFolder(project), "MEMORY.md"), "# Found by both\n");
  expect(hasMemory(join(project, "src"))).toBe(true);
  expect(
    execFileSync("memo-lsp", ["section", "Found by both", "--root", project], { encoding: "utf8" }),
  ).toContain("# Found by both");
});

test("a worktree shares its repository's folder, and a setting moves it", () => {
  const { home, write } = freshHome();
  write("main/.git/worktrees/fix/commondir", "../..\n");
  write("fix/.git", `gitdir: ${home}/main/.git/worktrees/fix\n`);
  expect(claudeFolder(join(home, "fix"))).toBe(claudeFolder(join(home, "main")));
  write(".claude/settings.json", '\uFEFF{"autoMemoryDirectory": "~/notes"}');
  expect(claudeFolder(join(home, "fix"))).toBe(join(home, "notes"));
});

test.each([".dsh/MEMO.md", ".config/memo-lsp/config.toml"])("~/%s serves every workspace", (path) => {
  freshHome().write(path);
  expect(hasMemoryEverywhere()).toBe(true);
});

test("a loose file finds the memory above it, but not beyond its repository", () => {
  const { home, write } = freshHome();
  write("notes/.ofttold/memory.md");
  write("notes/clone/.git/HEAD");
  expect(memoryAbove(write("notes/.ofttold/diary/2026-11-08.md"))).toBe(join(home, "notes"));
  expect(memoryAbove(write("notes/clone/README.md"))).toBeUndefined();
});
