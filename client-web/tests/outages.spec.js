/** @file What the page does and says during an outage, after a restore, and while a hosted game's clocks wait. */
import { Bot } from "./harness/bot.js";
import { expect, outage, test } from "./harness/fixtures.js";

test("no socket is opened until the server answers a plain request", async ({ server, network, bo }) => {
  const ada = await server.host({ first: "opponent" });
  await bo.join(`${network.url}/r/${ada.room}`);
  let sockets = 0;
  bo.page.on("websocket", () => sockets++);
  network.unplug();
  for (let probes = 0; probes < 3; probes++) {
    await bo.page.waitForEvent("requestfailed", (request) => request.url().endsWith("/healthz"));
  }
  expect(sockets).toBe(0);
  network.restore();
  await bo.play("d4");
  expect(sockets).toBe(1);
});

test("a reload during an outage returns to the game with no click", async ({ server, network, bo }) => {
  const ada = await server.host({ first: "opponent" });
  await bo.page.clock.install();
  await bo.join(`${network.url}/r/${ada.room}`);
  let sockets = 0;
  bo.page.on("websocket", () => sockets++);
  network.cut();
  await bo.page.reload();
  while (sockets < 12) await bo.page.clock.runFor(500);
  await expect(bo.get("alert")).toContainText("keeps trying");
  network.restore();
  await bo.play("d4");
});

test("the clock runs on while the link is down", async ({ server, network, bo }) => {
  await bo.page.clock.install();
  const ada = await server.host({ clock: { initial_ms: 600_000, increment_ms: 0 } });
  await bo.join(`${network.url}/r/${ada.room}`);
  await ada.play("d4");
  await bo.play("a1");
  await ada.play("f6");
  await bo.legal("h8");
  network.unplug();
  await bo.says("The clock may still be running");
  await bo.page.clock.fastForward(120_000);
  await expect(bo.get("timer").last()).toHaveText(/^7:/);
});

for (const isOpen of [true, false]) {
  test(`a restore that takes moves back is named, ${isOpen ? "on an open page" : "at the next visit"}`, async ({
    server,
    bo,
    failures,
  }) => {
    failures.push(...outage());
    const ada = await server.host();
    await bo.join(ada.link);
    await ada.play("d4");
    server.backUp();
    await bo.play("a1");
    await ada.play("f6");
    await bo.sees("f6");
    if (!isOpen) await bo.page.goto("about:blank");
    await server.restore();
    if (!isOpen) {
      await bo.page.goto("/");
      await bo.get("link", /with Ada/).click();
    }
    await bo.says("restored from a backup, so the last 2 moves are lost");
    await bo.play("h8");
    await bo.shows("button", "2. h8");
    await bo.page.reload();
    await bo.sees("h8");
    await bo.omits("backup");
  });
}

test("a restore to before the game began is named", async ({ server, bo, failures }) => {
  failures.push(...outage());
  server.backUp();
  await bo.join((await server.host()).link);
  await server.restore();
  await expect(bo.get("alert")).toContainText("restored from an older backup");
});

test("a hosted game's clocks wait for both players, until the one who is back starts them", async ({ command, bo }) => {
  let isDue = false;
  const requests = [];
  await bo.filterMessages((message) => {
    if (message.type === "start_clocks") requests.push(message);
    return isDue && message.start_clocks_in_ms ? { ...message, start_clocks_in_ms: 0 } : message;
  });
  const [, url] = await command("host", "--listen", "127.0.0.1:0").expect(/oddclusters join (\S+)\/r\//);
  const clock = { initial_ms: 600_000, increment_ms: 0 };
  const ada = await new Bot(url).enter({ type: "create", game: "odd-clusters", opponent: "human", clock });
  await bo.join(ada.link);
  await ada.play("d4");
  await bo.play("a1");
  const watcher = await new Bot(url).enter({ type: "watch", room: ada.room });
  await ada.leave();
  await bo.page.goto("about:blank");
  await watcher.until((state) => state.clock.paused);
  await bo.page.goto(ada.link);
  await bo.says(/paused until both players are back. You may start them in (10:00|9:)/);
  await bo.omits("claim");
  // Only the page is told that the wait is over, so the server finds the request early.
  isDue = true;
  await bo.page.reload();
  await expect(bo.page).toHaveTitle(/^You can start the clocks/);
  await bo.press("Start the clocks");
  await bo.says("Refused: your request to start the clocks");
  expect(requests).toEqual([{ type: "start_clocks", id: expect.any(String) }]);
  await ada.resume();
  await bo.omits(/paused|has not returned/);
  await expect(bo.get("timer").first()).toHaveAttribute("data-running");
});
