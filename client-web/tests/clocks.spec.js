/** @file Timed games: premoves, countdowns, low time, and the warning on leaving. */
import { expect, test } from "./harness/fixtures.js";

const clock = { initial_ms: 600_000, increment_ms: 0 };

test("a premove is played when the turn comes, unless it is cancelled", async ({ server, bo }) => {
  const ada = await server.game(bo, { clock, moves: ["d4", "a1"] });
  await bo.cell("c3").click();
  await bo.cell("h8").click();
  await bo.shows("gridcell", "h8, empty, premove");
  await bo.shows("gridcell", "c3, empty");
  await ada.play("f6");
  await bo.sees("h8");
  const cancels = [
    () => bo.cell("c3").click(),
    () => bo.page.keyboard.press("Escape"),
    () => bo.cell("e1").click({ button: "right" }),
  ];
  for (const cancel of cancels) {
    await bo.cell("c3").click();
    await bo.says("Premove: c3");
    await cancel();
    await bo.omits("Premove");
  }
  await ada.play("b6");
  await bo.legal("c3");
});

test("a premove is cancelled if it is taken, or would clear unlike when it was chosen", async ({ server, bo }) => {
  const ada = await server.game(bo, { clock, moves: ["d4", "a1"] });
  await bo.cell("b1").click();
  await ada.play("f6");
  await bo.says("Premove b1 cancelled: it would clear your cluster.");
  await bo.play("h8");
  await bo.cell("c2").click();
  await ada.play("c2");
  await bo.says("Premove c2 cancelled: it is not legal now.");
  await bo.play("a8");
  await bo.cell("b1").click();
  await bo.says("It may clear your cluster.");
  await ada.play("g2");
  await bo.says("You play b1. An even cluster of 2 is cleared.");
});

test("a premove may follow a move that is still pending", async ({ server, network, bo }) => {
  const ada = await server.game(bo, { clock, moves: ["d4"], address: network.url });
  network.hold("down");
  await bo.cell("a1").click();
  await bo.cell("h8").click();
  await ada.play("f6");
  network.release("down");
  await bo.sees("h8");
});

test("a game with no clock takes no premove", async ({ server, bo }) => {
  const ada = await server.game(bo);
  await bo.cell("a1").click();
  await bo.says("It is not your turn.");
  await ada.play("d4");
  await bo.legal("a1");
});

test("a public game counts down the minute for the first move", async ({ server, bo }) => {
  await bo.page.clock.install();
  await server.game(bo, { clock, public: true, turns: 32, first: "opponent" });
  await bo.says(/(60|[45]\d) s for the first move/);
  await bo.page.clock.fastForward(30_000);
  await bo.says(/(30|[12]\d) s for the first move/);
});

test("low time turns the clock red, changes the title, and sounds once", async ({ server, bo }) => {
  await bo.page.clock.install();
  await bo.listen();
  await server.game(bo, { clock, moves: ["d4", "a1", "f6"] });
  await bo.heard();
  await bo.page.clock.fastForward(545_000);
  await expect(bo.get("timer").last()).toHaveAttribute("data-low");
  await expect(bo.page).toHaveTitle(/low on time/);
  expect(await bo.heard()).toEqual(["lowTime"]);
  await bo.page.clock.fastForward(5000);
  expect(await bo.heard()).toEqual([]);
});

test("the win is claimed from an opponent who stays away for the server's whole minute", async ({ server, bo }) => {
  test.slow();
  await (await server.game(bo, { clock, moves: ["d4", "a1"] })).leave();
  await bo.get("button", "Claim the win").click({ timeout: 120_000 });
  await bo.says(/You win![^]*Ada left the game/);
  await bo.omits(/Refused|Sending|has not returned/);
});

test("a claim that is possible already is offered at once, until the opponent returns", async ({ server, bo }) => {
  await bo.filterMessages((message) => (message.claim_in_ms ? { ...message, claim_in_ms: 0 } : message));
  const ada = await server.game(bo, { clock, moves: ["d4", "a1"] });
  await ada.leave();
  await bo.shows("button", "Claim the win");
  await ada.resume();
  await bo.omits("Claim the win");
  await expect(bo.page).toHaveTitle("Odd Clusters");
});

test("leaving a timed game against the computer is confirmed first, by a link, Back or a reload", async ({ bo }) => {
  await bo.page.goto("/");
  await bo.press("New game…");
  await bo.get("combobox", "Clock").selectOption("5+3");
  await bo.press("Start the game");
  await bo.play("d4");
  const { room } = bo;
  const asked = [];
  bo.page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  for (const leave of [() => bo.get("link", "Odd Clusters").click(), () => bo.page.evaluate(() => history.back())]) {
    await leave();
    await bo.shows("dialog", /^Leave this timed game/);
    await bo.confirm("Cancel");
    expect(bo.room).toBe(room);
  }
  await bo.page.reload();
  expect(asked).toEqual(["beforeunload"]);
  await bo.shows("grid");
  await bo.get("link", "Odd Clusters").click();
  await bo.confirm("Leave");
  await bo.shows("heading", "Your games");
});
