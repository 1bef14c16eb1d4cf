/** @file Every screen passes axe-core in light and dark, and fits a width of 320 px. */
import { check } from "./harness/accessibility.js";
import { expect, test } from "./harness/fixtures.js";

/** Checks the dialog that a button opens, and closes it. */
async function checkDialog(tab, name) {
  await tab.press(name);
  await tab.shows("dialog");
  await check(tab, name);
  await tab.page.keyboard.press("Escape");
}

test("the home page and its dialogs", async ({ server, bo, failures }) => {
  failures.push(/status of 400 .*\/api\/v1\/records$/);
  const ada = await server.host({ name: "W".repeat(40) });
  await server.host({ name: "M".repeat(40), public: true, turns: 32 });
  await bo.join(ada.link);
  await ada.play("d4");
  await bo.page.goto("/");
  await Promise.all([bo.shows("link", /Your turn/), bo.shows("button", /^Join M/)]);
  await check(bo, "home");
  for (const name of ["New game…", "How to play: Odd Clusters", "How to play: Othello 15"]) await checkDialog(bo, name);
  await bo.upload(`${"long".repeat(12)}.txt`, "Dear Ada");
  await bo.shows("dialog");
  await check(bo, "a file's dialog");
});

test("on a small phone the home page shows a game and the other pages without scrolling", async ({ device }) => {
  const bo = await device({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  const play = bo.get("button", "Play the computer: Odd Clusters");
  await bo.page.goto("/");
  const links = ["Sign in", "Study board", "Tournaments", "Ladder"].map((name) => bo.get("link", name));
  for (const control of [play, ...links]) await expect(control).toBeInViewport({ ratio: 1 });
  await play.tap();
  await bo.says("Your turn");
});

test("invitations, and a problem", async ({ server, bo, failures }) => {
  failures.push(/status of 404 .*\/api\/v1\/rooms\//);
  await bo.invite("/");
  await check(bo, "waiting");
  await bo.page.goto("/");
  await bo.press("Quick match: Odd Clusters");
  await bo.says("Searching");
  await check(bo, "a search");
  const ada = await server.host({ name: "W".repeat(40) });
  await bo.page.goto(ada.link);
  await bo.shows("button", "Take the seat");
  await check(bo, "an invitation");
  await server.bot({ type: "join", room: ada.room });
  await bo.page.reload();
  await bo.says("Both seats are taken");
  await check(bo, "a full room");
  await bo.page.goto("/r/0000-0000");
  await bo.shows("alert");
  await check(bo, "an unknown room");
});

test("a game from its first moves to its review", async ({ server, network, bo }) => {
  const clock = { initial_ms: 7_200_000, increment_ms: 3000 };
  const ada = await server.host({ name: "W".repeat(40), clock, turns: 32, record: "1. d4 a1 2. f6 c7" });
  await bo.join(`${network.url}/r/${ada.room}`);
  await ada.play("e4");
  await ada.send({ type: "chat", text: "w".repeat(300) });
  await ada.send({ type: "offer", what: "end" });
  await Promise.all([bo.legal("b1"), bo.shows("button", "Accept")]);
  await check(bo, "a game");
  for (const name of ["Resign", "Move to another device"]) await checkDialog(bo, name);
  network.cut();
  await bo.says("Reconnecting");
  await check(bo, "a lost connection");
  network.restore();
  await ada.send({ type: "resign" });
  await bo.shows("heading", "You win!");
  await check(bo, "a result");
  await bo.press("Review", "Next move");
  await bo.sees("d4");
  await check(bo, "a review");
});

for (const game of ["Othello 15", "Classic Othello"]) {
  test(`a board of ${game}`, async ({ bo }) => {
    await bo.page.goto("/");
    await bo.press(`Play the computer: ${game}`);
    await bo.get("gridcell", /legal/).first().waitFor();
    await check(bo, game);
  });
}

test("on a laptop the clocks are large and beside the board, and the list shows many rows", async ({
  server,
  device,
}) => {
  const bo = await device({ viewport: { width: 1280, height: 800 } });
  const record = "a1 h8 c1 f8 e1 d8 g1 b8 a3 h6 c3 f6 e3 d6 g3 b6";
  await server.game(bo, { clock: { initial_ms: 300_000, increment_ms: 0 }, record });
  const board = await bo.get("grid").boundingBox();
  for (const timer of await bo.get("timer").all()) {
    const { x, y, height } = await timer.boundingBox();
    expect(height).toBeGreaterThan(56);
    expect(x - board.x - board.width).toBeLessThan(32);
    expect(Math.abs(y + height / 2 - board.y - board.height / 2)).toBeLessThan(board.height / 2);
  }
  for (const name of ["3. c1", "16. b6"]) await expect(bo.get("button", name)).toBeInViewport({ ratio: 0.9 });
  expect(await bo.page.evaluate(() => document.documentElement.scrollHeight)).toBe(800);
});

test("on a laptop the headline is whole beside the first move's countdown", async ({ server, device }) => {
  const bo = await device({ viewport: { width: 1280, height: 800 } });
  await server.game(bo, {
    name: "Augusta Ada",
    clock: { initial_ms: 300_000, increment_ms: 0 },
    public: true,
    turns: 32,
  });
  await bo.says("for the first move");
  expect(await bo.page.getByText("Augusta Ada to move").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("the last move's corners keep clear of the board's labels", async ({ bo }) => {
  await bo.startLocalGame();
  for (const [square, count] of Object.entries({ a1: 2, a5: 3, e1: 3, e5: 4 })) {
    await bo.play(square);
    const corners = bo.page.locator(".board .corner:visible");
    await expect(corners).toHaveCount(count);
    const boxes = (locator) => locator.evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    const labels = await boxes(bo.page.locator(".labels span"));
    const overlaps = (a) =>
      labels.some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
    expect((await boxes(corners)).filter(overlaps)).toEqual([]);
  }
});
