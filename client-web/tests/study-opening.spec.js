/** @file What the study board opens: rooms, files, pasted text and links, also where the server has less to offer. */
import { check } from "./harness/accessibility.js";
import { expect, test } from "./harness/fixtures.js";
import { finishedRoom } from "./harness/study.js";

/** Opens a text from the study board's first page. */
async function paste(tab, text) {
  await tab.page.goto("/study");
  await tab.get("textbox", /^Moves, a position/).fill(text);
  await tab.press("Open the text");
}

test("a file is shown as it was recorded, its text stays text, and no room is made", async ({ bo }) => {
  const sent = [];
  await bo.filterMessages((message, direction) => (direction === "up" && sent.push(message.type), message));
  await bo.page.goto("/");
  const tags = '[Black "<b>Ada</b>"][White "Bo"][Event "<img src=x>"][Date "1984.05.06"]';
  await bo.upload("game.pgn", `${tags}[Result "0-1"][Termination "resigned"] f5 d6 c3`);
  await bo.sees("c3");
  for (const words of ["<b>Ada</b>", "Bo won by resignation", "<img src=x>", "1984.05.06"]) {
    await expect(bo.get("region", "The game")).toContainText(words);
  }
  await bo.omits("Continue this game");
  await bo.page.reload();
  await bo.says("Bo won by resignation");
  expect(sent).not.toContain("create");
});

test("a file of many games is searched, and stays open with no second upload", async ({ bo }) => {
  const uploads = [];
  bo.page.on("request", (request) => request.url().endsWith("/records") && uploads.push(request));
  const game = (name, moves) => `[Event "Open"]\n[Black "${name}"]\n[White "${"W".repeat(40)}"]\n\n${moves}\n\n`;
  const others = Array.from({ length: 120 }, (_, index) => game(`Entrant ${index}`, "f5 d6"));
  await bo.page.goto("/");
  await bo.upload("open.pgn", [...others, game("Zoë", "f5 f6 e6"), game("Slip", "f5 a1"), game("Cy", "c4")].join(""));
  await bo.says("123 games");
  await bo.press("Show more");
  await bo.says("a1 flips nothing");
  await bo.get("searchbox", "Search the games").fill("open zoe");
  await bo.says("1 of 123 games");
  await check(bo, "a file's list");
  await bo.reach(bo.get("button", /^121\. Zoë/));
  await bo.sees("e6");
  await bo.page.reload();
  await bo.press("Next game");
  await bo.sees("c4");
  await bo.press("All games");
  await expect(bo.get("searchbox", "Search the games")).toHaveValue("open zoe");
  expect(uploads).toHaveLength(1);
});

test("pasted text may be a transcript, a room's ID or link, or a fault that is named", async ({
  server,
  bo,
  failures,
}) => {
  failures.push(/status of 400 .*\/api\/v1\/records\?/);
  await paste(bo, "  ");
  await expect(bo.get("alert")).toContainText("There is nothing to open");
  await paste(bo, "f5d6a1");
  await expect(bo.get("alert")).toContainText("a1 flips nothing");
  await check(bo, "the study board's first page");
  await paste(bo, "Round 2: f5d6c3");
  await bo.sees("c3");
  const { room, link } = await finishedRoom(server);
  for (const text of [room.toLowerCase(), link]) {
    await paste(bo, text);
    await bo.sees("f6");
  }
});

test("a link opens at its move, and a bad one is explained", async ({ bo, failures }) => {
  failures.push(/status of 400 .*\/api\/v1\/study\/game$/);
  await bo.page.goto("/study#game=othello-8&moves=f5d6c3&at=2");
  await bo.sees("d6");
  await bo.page.goto("/study#game=othello-8&moves=f5a1");
  await expect(bo.get("alert")).toContainText("a1");
});

test("a game of more positions than one page holds is shown at both ends", async ({ bo }) => {
  await paste(bo, `[Game "odd-clusters"] ${"a1 h8 a2 h7 ".repeat(400)} d4`);
  await bo.sees("d4");
  await bo.page.keyboard.press("Home");
  await bo.page.keyboard.press("ArrowRight");
  await bo.sees("a1");
  expect(await bo.get("list", "Moves").getByRole("button").count()).toBeLessThan(1000);
});

test("with the computer turned off, a room keeps its verdicts, and a file says why it has none", async ({
  server,
  bo,
}) => {
  await server.start("--no-study");
  await bo.page.goto(`/study#room=${(await finishedRoom(server)).room}&at=3`);
  await bo.says("is a mistake that costs 2");
  await bo.says("operator has turned values off");
  await paste(bo, "f5d6");
  await bo.play("c3");
  await bo.says("It reviews only finished rooms");
  await check(bo, "a board with no computer");
  await bo.press("Play from here", "Start the game");
  await bo.shows("button", "Resign");
  await expect(bo.get("button", "Hint")).toBeHidden();
});

test("on a server without the study routes, a room is stepped through with its verdicts", async ({ server, bo }) => {
  await bo.page.route("**/api/v1/games", async (route) => {
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), study: undefined } });
  });
  await bo.page.route(/\/api\/v1\/.*study/, (route) => route.fulfill({ status: 404 }));
  await bo.page.goto(`/study#room=${(await finishedRoom(server)).room}&at=2`);
  await bo.press("Next move");
  await bo.sees("a2");
  await bo.says("is a mistake that costs 2");
  await bo.says("too old to give values");
  await bo.page.goto("/");
  await bo.upload("game.txt", "f5d6");
  await bo.says("too old to study files");
  await bo.press("Continue this game");
  await bo.sees("d6");
});
