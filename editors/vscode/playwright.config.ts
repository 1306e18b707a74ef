import { defineConfig } from "@playwright/test";
import which from "which";

export default defineConfig({
  testDir: "test/browser",
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  projects: [
    { name: "webview", testMatch: "webview/*.spec.ts" },
    { name: "editor", testMatch: "editor/*.spec.ts" },
    { name: "screenshots", testMatch: "screenshots.ts" },
  ],
  use: {
    actionTimeout: 30_000,
    launchOptions: {
      // Without one on PATH, Playwright uses its own download.
      executablePath: which.sync("chromium", { nothrow: true }) ?? undefined,
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
});
