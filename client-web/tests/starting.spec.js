/** @file Starting a game is obvious: match lengths, levels, quick match, links, and the first board. */
import { expect, test } from "./harness/fixtures.js";

/** Starts a quick match from a home page, and waits until the search shows. */
async function search(tab, home = "/") {
  await tab.page.goto(home);
  await tab.press("Quick match: Odd Clusters");
  await tab.says("Searching for an opponent");
}

test("a first game has 32 turns, and a level never sets a limit", async ({ bo }) => {
  await bo.page.goto("/");
  await bo.press("New game…");
  const length = bo.get("combobox", "Match length");
  await expect(length).toHaveValue("32");
  await bo.get("combobox", "Level").selectOption("hard");
  await bo.get("combobox", "Game").selectOption("othello-15");
  await expect(length).toHaveValue("");
  await bo.get("combobox", "Game").selectOption("odd-clusters");
  await bo.press("Start the game");
  await bo.says("32 turns left");
  await bo.says(/Most pieces wins.*even/);
  await bo.press("How to play");
  await expect(bo.get("dialog")).toContainText(/A dot: you can play here.*A cross: playing here clears/);
});

test("the level beside the button is played and remembered", async ({ device }) => {
  const bo = await device({ viewport: { width: 375, height: 553 } });
  const level = bo.get("combobox", "Level: Odd Clusters");
  await bo.page.goto("/");
  await expect(level).toBeInViewport({ ratio: 1 });
  await level.selectOption("medium");
  await bo.press("Play the computer: Odd Clusters");
  await expect(bo.get("group", "Computer")).toContainText("Medium");
  await bo.page.goto("/");
  await expect(level).toHaveValue("medium");
});

test("a win offers the next level, and a loss does not", async ({ server, bo }) => {
  await bo.continueGame('[Game "othello-8"][Turns "5"][Level "easy"] d3 c3 b3 d2 e1 d6 d7 e3');
  await bo.play("f4");
  await bo.press("Next level: Medium");
  await bo.legal("f5");
  expect(await server.state(bo.room)).toMatchObject({ turns: 5, players: [{}, { level: "medium" }] });
  await bo.press("Resign");
  await bo.confirm("Resign");
  await bo.shows("button", "Rematch");
  await bo.omits("Next level");
  await bo.get("link", "New game").click();
  await expect(bo.get("combobox", "Level: Classic Othello")).toHaveValue("medium");
});

test("a search shows no invitation, and leaves no row when it is cancelled or left", async ({ bo }) => {
  for (const leave of [
    () => bo.press("Cancel"),
    () => bo.get("link", "Odd Clusters").click(),
    () => bo.page.goto("/"),
  ]) {
    await search(bo);
    await bo.omits("Invite");
    await leave();
    await bo.says("Nobody is waiting");
    await bo.omits("Your games");
  }
});

test("a searcher who was disconnected when another came is paired on returning", async ({
  server,
  network,
  device,
  bo,
}) => {
  const ada = await device();
  await search(bo, network.url);
  network.unplug();
  await expect.poll(async () => (await (await fetch(`${server.url}/api/v1/lobby`)).json()).open).toEqual([]);
  await search(ada);
  network.restore();
  for (const tab of [ada, bo]) await tab.says("for the first move");
  expect(bo.room).toBe(ada.room);
});

test("a searcher who was paired just as the link dropped keeps that game", async ({ server, network, bo }) => {
  await search(bo, network.url);
  network.hold("down");
  const ada = await server.bot({ type: "quick", game: "odd-clusters", name: "Ada" });
  network.cut();
  network.restore();
  await bo.shows("group", "Ada");
  expect(bo.room).toBe(ada.room);
});

test("Join on a room that has just filled offers to watch", async ({ server, bo }) => {
  const ada = await server.host({ public: true, turns: 32 });
  await bo.filterMessages((message) => (message.open?.length === 0 ? undefined : message));
  await bo.page.goto("/");
  await bo.shows("button", /^Join Ada/);
  await server.bot({ type: "join", room: ada.room });
  await bo.press(/^Join Ada/);
  await bo.says("Both seats are taken");
  await bo.press("Watch the game");
  await bo.shows("grid");
});

test("a link with a tracker's query opens, clicked or pasted", async ({ server, bo }) => {
  const link = `${(await server.host()).link}?utm_source=chat&next=/r/0`;
  await bo.page.goto(link);
  await bo.shows("heading", "Ada invites you to play");
  await bo.page.goto("/?utm_source=chat");
  await bo.get("textbox", "Room ID").fill(link);
  await bo.press("Join", "Take the seat");
  await bo.shows("grid");
});

test("Join finds the room in an ID, a command or a whole message", async ({ server, bo }) => {
  const { room, link } = await server.host();
  for (const text of [room.toLowerCase().replace("-", " "), `oddclusters join ${room}`, `A game? ${link}. See you`]) {
    await bo.page.goto("/");
    await bo.get("textbox", "Room ID").fill(text);
    await bo.press("Join");
    await bo.shows("heading", "Ada invites you to play");
  }
});

test("a small phone shows a new game's name field and its button without scrolling", async ({ device }) => {
  const bo = await device({ viewport: { width: 375, height: 553 } });
  await bo.page.goto("/");
  await bo.press("Invite a friend: Othello 15");
  const start = bo.get("button", "Start the game");
  await expect(start).toBeInViewport({ ratio: 1 });
  const name = await bo.get("dialog").getByRole("textbox").boundingBox();
  expect(name.y + name.height).toBeLessThan((await start.boundingBox()).y);
});

test("a server that lists no presets still starts a game", async ({ server, bo }) => {
  const { games } = await (await fetch(`${server.url}/api/v1/games`)).json();
  await bo.page.route("**/api/v1/games", (route) => route.fulfill({ json: { games } }));
  await bo.startLocalGame();
  await bo.says("32 turns left");
});
