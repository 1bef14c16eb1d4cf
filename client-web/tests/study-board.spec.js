/** @file The study board itself: its variations, its requests, its dialogs, and how it fits a phone. */
import { check } from "./harness/accessibility.js";
import { expect, test } from "./harness/fixtures.js";
import { openShortGame } from "./harness/study.js";
import { byTouch } from "./harness/ways.js";

test("variations branch, outlast a reload, and are deleted", async ({ bo }) => {
  const keys = bo.page.keyboard;
  await bo.page.goto("/study#game=othello-8&moves=f5d6c3&at=1");
  await bo.play("f6");
  // Not even a double click leaves the arrow keys to the board's squares.
  await (await bo.legal("e6")).dblclick();
  await bo.sees("e6");
  await keys.press("ArrowLeft");
  await bo.play("c4");
  await bo.page.reload();
  await bo.sees("c4");
  await expect(bo.get("list", "Moves")).toContainText("2. f63. e6(3. c4)");
  await keys.press("ArrowUp");
  await bo.sees("e6");
  await bo.press("Copy");
  await expect(bo.get("textbox", "Transcript")).toHaveValue("f5f6e6");
  await expect(bo.get("textbox", "Link")).toHaveValue(/moves=f5f6e6&at=3$/);
  await bo.press("Close", "Delete the variation 2. f6");
  await bo.sees("f5");
  await expect(bo.get("list", "Moves").getByRole("button")).toHaveCount(3);
});

test("the address stands still once a reload has begun, since a change would lose the game", async ({ bo }) => {
  await bo.page.clock.install();
  await bo.page.goto("/study#game=othello-8&moves=f5d6c3&at=2");
  await bo.sees("d6");
  await bo.page.evaluate(() => {
    dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
    dispatchEvent(new Event("beforeunload"));
  });
  await bo.page.clock.fastForward(1000);
  await bo.sees("f5");
  expect(await bo.page.evaluate(() => location.hash)).toMatch(/at=2$/);
});

test("stepping waits for no answer, and aborts the request for the last position's values", async ({ bo }) => {
  await bo.page.route(/\/v1\/study\/(values|review|positions)/, () => undefined);
  const asked = bo.page.waitForRequest(/\/study\/values/);
  await bo.page.goto("/study#game=othello-8&moves=f5d6c3&at=0");
  const first = await asked;
  const aborted = bo.page.waitForEvent("requestfailed", (request) => request === first);
  for (const square of ["f5", "d6", "c3"]) {
    await bo.page.keyboard.press("ArrowRight");
    await bo.sees(square);
  }
  expect((await aborted).failure().errorText).toBe("net::ERR_ABORTED");
});

test("on a short phone, Othello 15's board is in view with the controls and the verdict", async ({ device }) => {
  const { tab, square } = await byTouch(device);
  await tab.page.goto("/study");
  await tab.get("link", "Othello 15").tap();
  await expect(tab.get("gridcell", /legal, about/)).toHaveCount(8);
  await square("6,7");
  await tab.says("Tap 6,7 again");
  await square("6,7");
  await tab.sees("6,7");
  const parts = [tab.get("grid"), tab.get("status").first(), tab.get("button", "Next move"), tab.get("button", "Copy")];
  for (const part of parts) await expect(part).toBeInViewport({ ratio: 1 });
});

test("the board, its dialogs, a retry and setting up pass the checks of every screen", async ({ bo }) => {
  await openShortGame(bo, 2);
  await bo.play("c3");
  await bo.press("3. a2, mistake");
  await bo.shows("gridcell", /^c3, .*exactly/);
  await check(bo, "the study board");
  for (const name of ["Copy", "Keys and marks", "Play from here", "Retry"]) {
    await bo.press(name);
    await check(bo, name);
    await bo.press("Close");
  }
  await bo.press("Retry", /: 1 costly move$/, "Show the answer");
  await bo.says("was better");
  await check(bo, "a retry");
  await bo.press("Set up");
  await bo.shows("heading", "Set up a position");
  await check(bo, "setting up");
});

test("a retry that is asked for during the review starts when that is done", async ({ bo }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await bo.page.route(/\/api\/v1\/study\/review/, (route) => released.then(() => route.continue()));
  await bo.page.goto("/study#game=odd-clusters&turns=2&moves=a1h8a2f6");
  await bo.press("Retry");
  await bo.says("The retry starts once");
  release();
  await bo.shows("dialog", "Whose mistakes?");
  await bo.omits("The retry starts once");
});

test("on a phone, upright or on its side, no label, value or tool is cut off", async ({ device }) => {
  const { tab } = await byTouch(device);
  await openShortGame(tab, 3);
  const cutOff = (elements) => elements.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent);
  for (const [width, height] of [
    [320, 640],
    [844, 390],
  ]) {
    await tab.page.setViewportSize({ width, height });
    expect(await tab.page.locator(".bounds, .position-value, .actions").evaluateAll(cutOff)).toEqual([]);
  }
});
