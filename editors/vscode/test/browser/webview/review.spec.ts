import { expect } from "@playwright/test";
import { ready } from "../../sample";
import { test } from "./harness";

test("a candidate stands beside what it replaces, and supersedes it", async ({ page, host }) => {
  await host.open();
  await page.getByRole("tab", { name: "Review" }).click();
  await expect(page.locator(".standing del")).toHaveText("5432");
  await expect(page.locator(".proposed ins")).toHaveText("5433");
  await page.getByRole("button", { name: "Supersede", exact: true }).click();
  await host.expectAsked("change", [{ verb: "promote", id: "db-port-v2", supersedes: ["db-port"] }]);
  await page.getByRole("button", { name: "Undo" }).click();
  await host.expectAsked("undo", ["Changed db-port-v2"]);
});

test("a candidate with no rival can supersede any entry", async ({ page, host }) => {
  await host.open({ answers: { pickReplaced: () => Promise.resolve("proxy") } });
  await page.getByRole("tab", { name: "Review" }).click();
  await page.getByRole("listitem").last().focus();
  await page.getByRole("button", { name: "Supersede an entry…" }).click();
  await host.expectAsked("change", [{ verb: "promote", id: "utc", supersedes: ["proxy"] }]);
});

test("deleting takes a second click", async ({ page, host }) => {
  await host.open();
  await page.getByRole("tab", { name: "Review" }).click();
  await page.getByRole("button", { name: "Delete" }).first().click();
  expect(host.asked).toEqual([]);
  await page.getByRole("button", { name: "Confirm: Delete" }).click();
  await host.expectAsked("change", [{ verb: "rm", id: "db-port-v2" }]);
});

test("several are chosen by keyboard, and each refusal is reported", async ({ page, host }) => {
  const refusals = [{ id: "proxy", message: "It has moved." }];
  await host.open({ answers: { change: () => Promise.resolve({ made: ["Changed db-port"], refusals }) } });
  await page.getByRole("tab", { name: "Review" }).click();
  await page.getByRole("tab", { name: "Inbox" }).press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.getByRole("listitem").filter({ hasText: "5432" }).press("Space");
  await page.keyboard.press("End");
  await expect(page.getByRole("listitem").last()).toBeFocused();
  await page.keyboard.press("Space");
  await page.locator(".selection").getByRole("button", { name: "Demote" }).click();
  await host.expectAsked("change", [
    { verb: "demote", id: "db-port" },
    { verb: "demote", id: "proxy" },
  ]);
  await expect(page.getByRole("status")).toHaveText("1 of 2 were refused: proxy: It has moved.");
});

test("a due entry can be confirmed, and an archived one restored", async ({ page, host }) => {
  await host.open();
  await page.getByRole("tab", { name: "Review" }).click();
  await page.getByRole("tab", { name: "Due" }).click();
  await page.getByRole("button", { name: "Still true" }).click();
  await host.expectAsked("change", [{ verb: "set", id: "proxy", verifyWhen: "2027-02-06" }]);
  await page.getByRole("tab", { name: "Archived" }).click();
  await expect(page.locator(".group")).toContainText("Obsolete");
  await page.getByRole("button", { name: "Restore" }).click();
  await host.expectAsked("change", [{ verb: "restore", id: "ftp" }]);
});

test("a read-only shelf offers nothing that writes", async ({ page, host }) => {
  await host.open({ state: ready({ readOnly: true }) });
  await page.getByRole("tab", { name: "Review" }).click();
  await expect(page.locator("article")).toHaveCount(2);
  await expect(page.locator(".pages").locator("button:not([role=tab])")).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Compact" })).toHaveCount(0);
  await page.getByRole("tab", { name: "Notebook" }).click();
  await expect(page.getByRole("checkbox")).toBeDisabled();
  await page.locator(".task").press("Space");
  expect(host.asked).toEqual([]);
});
