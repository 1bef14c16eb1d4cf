/** @file Staying in the game: whatever happens, the player is back in their seat with no click. */
import { expect, outage, test } from "./harness/fixtures.js";

/** Seats Bo, through an address, in a game in which Ada has played d4. Gives Ada. */
async function begin(server, bo, address = server.url) {
  const ada = await server.host();
  await bo.join(`${address}/r/${ada.room}`);
  await ada.play("d4");
  await bo.legal("a1");
  return ada;
}

test("a reload", async ({ server, bo }) => {
  const ada = await begin(server, bo);
  await bo.page.reload();
  await bo.play("a1");
  await bo.page.goto(`${ada.link.toLowerCase()}/`);
  await ada.play("f6");
  await bo.play("h8");
});

test("back and forward, within the page and out of it", async ({ server, bo }) => {
  const ada = await begin(server, bo);
  await bo.get("link", "Odd Clusters").click();
  await bo.shows("link", /with Ada.*Your turn/);
  await bo.page.goBack();
  await bo.play("a1");
  await bo.page.goForward();
  await bo.shows("heading", "Your games");
  await bo.page.goBack();
  await bo.page.goto("about:blank");
  await ada.play("f6");
  await bo.page.goBack();
  await bo.play("h8");
});

test("the home page asks only once for a room that is gone", async ({ server, bo, failures }) => {
  failures.push(/status of 404/);
  await bo.invite(server.url);
  const room = bo.room;
  const asked = [];
  await bo.page.goto("about:blank");
  await server.delete(room);
  bo.page.on("request", (request) => request.url().includes(room) && asked.push(request.url()));
  for (let visit = 0; visit < 2; visit++) {
    await bo.page.goto(server.url);
    await bo.shows("link", /Gone/);
    await bo.says("Nobody is waiting.");
  }
  expect(asked).toHaveLength(1);
});

test("waking up to a dead link finds it out without waiting for a heartbeat", async ({ server, network, bo }) => {
  await bo.page.clock.install();
  const ada = await begin(server, bo, network.url);
  await bo.play("a1");
  await bo.page.clock.pauseAt((await bo.page.evaluate(() => Date.now())) + 2000);
  network.hold("up", "down");
  await ada.play("f6");
  const probe = network.nextHeld("up");
  await bo.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await probe;
  await bo.page.clock.runFor(5200);
  await bo.sees("f6");
  await bo.page.clock.resume();
  await bo.play("h8");
});

test("a dropped link", async ({ server, network, bo }) => {
  const ada = await begin(server, bo, network.url);
  await bo.play("a1");
  network.cut();
  await bo.says("Reconnecting");
  await ada.play("f6");
  network.restore();
  await bo.play("h8");
  await expect(bo.get("main")).not.toContainText("Reconnecting");
  await bo.shows("button", "3. f6");
});

test("a silent link", async ({ server, network, bo }) => {
  await bo.page.clock.install();
  const ada = await begin(server, bo, network.url);
  await bo.play("a1");
  network.hold("up", "down");
  await ada.play("f6");
  const probe = network.nextHeld("up");
  await bo.page.clock.fastForward(10_000);
  await probe;
  await bo.page.clock.fastForward(5000);
  await bo.play("h8");
});

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`a server restart after ${signal}`, async ({ server, bo, failures }) => {
    failures.push(...outage());
    const ada = await begin(server, bo);
    await server.kill(signal);
    await bo.says("Reconnecting");
    await server.start();
    await bo.play("a1");
    await (await ada.resume()).play("f6");
    await bo.sees("f6");
  });
}

test("a server that comes back as another version has the page loaded again", async ({
  server,
  network,
  bo,
  failures,
}) => {
  failures.push(/status of 404 .*\/assets\//);
  await begin(server, bo, network.url);
  const gone = (route) =>
    route.request().resourceType() === "fetch" ? route.fulfill({ status: 404 }) : route.continue();
  await bo.page.route("**/assets/**", gone);
  const loaded = bo.page.waitForEvent("load");
  network.cut();
  network.restore();
  await loaded;
  await bo.play("a1");
});

test("two tabs on one seat both work", async ({ server, bo }) => {
  const ada = await begin(server, bo);
  const second = await bo.newTab(ada.link);
  await second.play("a1");
  await bo.sees("a1");
  await ada.play("f6");
  await bo.play("h8");
  await second.sees("h8");
});

test("two rooms in two tabs stay apart", async ({ server, bo }) => {
  const second = await bo.newTab("/");
  const hosts = [await begin(server, bo), await begin(server, second)];
  await bo.play("a1");
  await second.play("h8");
  for (const tab of [bo, second]) await tab.page.reload();
  await Promise.all([bo.sees("a1"), bo.shows("gridcell", "h8, empty")]);
  await Promise.all([second.sees("h8"), second.shows("gridcell", "a1, empty")]);
  for (const ada of hosts) await ada.play("f6");
  await Promise.all([bo.legal("c3"), second.legal("c3")]);
});

test("a move shows as pending at once, and as played when the server says so", async ({ server, network, bo }) => {
  const ada = await begin(server, bo, network.url);
  network.hold("down");
  await bo.cell("a1").click();
  await ada.until((state) => state.moves === 2);
  await expect(bo.cell("a1")).toHaveAccessibleName("a1, empty, pending");
  await expect(bo.get("button", "2. a1")).toHaveCount(0);
  network.release("down");
  await bo.sees("a1");
});

test("with storage blocked the game works, survives a break, and warns", async ({ server, network, bo }) => {
  await bo.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  const ada = await begin(server, bo, network.url);
  await bo.says("your seat will not be remembered");
  await bo.play("a1");
  network.cut();
  network.restore();
  await ada.play("f6");
  await bo.play("h8");
});

test("a seat moves to another device, and no address holds a secret", async ({ server, device, bo }) => {
  const phone = await device();
  const seen = [];
  for (const { page } of [bo, phone]) {
    page.on("request", (request) => seen.push(request.url()));
    page.on("websocket", (socket) => seen.push(socket.url()));
  }
  const ada = await begin(server, bo);
  await bo.press("Move to another device");
  const link = await bo.get("textbox", "Link to your seat").inputValue();
  expect(link).toMatch(/\/r\/\w{4}-\w{4}#\w{4}-\w{4}$/);
  await phone.page.goto(link);
  await phone.press("Take my seat");
  await phone.says("Your seat is now on this device");
  await bo.says("Your other device now has this seat");
  await expect(bo.get("dialog")).toHaveCount(0);
  await phone.play("a1");
  expect(phone.page.url()).toBe(ada.link);
  await phone.page.reload();
  await ada.play("f6");
  await phone.play("h8");
  expect(seen.join()).not.toMatch(new RegExp(`[0-9a-f]{8}-[0-9a-f]{4}-4|${link.split("#")[1]}`));
});
