/** @file What needs an answer is noticed: titles, sounds, a small phone's first screen, and what became of an offer. */
import { expect, test } from "./harness/fixtures.js";

const clock = { initial_ms: 600_000, increment_ms: 0 };

test("an arrival, a line of chat and an offer each change the title, and sound", async ({ server, bo }) => {
  await bo.listen();
  await bo.invite("/", "Bo");
  const expectNews = async (title) => {
    await expect(bo.page).toHaveTitle(title);
    expect(await bo.heard()).toEqual(["notice"]);
    await bo.page.keyboard.press("Shift");
  };
  const ada = await server.bot({ type: "join", room: bo.room, name: "Ada" });
  await expectNews("Ada has joined · Your turn · Odd Clusters");
  await ada.say("Hello");
  await expectNews("New message · Your turn · Odd Clusters");
  await ada.send({ type: "offer", what: "end" });
  await expectNews("Ada offers to end and count · Your turn · Odd Clusters");
  await bo.press("Decline");
  await expect(bo.page).toHaveTitle("Your turn · Odd Clusters");
});

test("a possible claim changes the title, and sounds", async ({ server, bo }) => {
  await bo.page.clock.install();
  await bo.listen();
  await (await server.game(bo, { clock, moves: ["d4", "a1"] })).leave();
  await bo.says("You may claim the win in");
  await bo.heard();
  await bo.page.clock.fastForward(60_000);
  await expect(bo.page).toHaveTitle(/^You can claim the win/);
  expect(await bo.heard()).toEqual(["notice"]);
});

test("a move, a clear and the end each have a sound, until sound is turned off", async ({ server, bo }) => {
  await bo.listen();
  const ada = await server.game(bo, { moves: ["d4", "a1"] });
  expect(await bo.heard()).toEqual(["move"]);
  await ada.play("e4");
  await bo.sees("e4");
  expect(await bo.heard()).toEqual(["clear"]);
  await bo.press("Sound on");
  await bo.play("h8");
  expect(await bo.heard()).toEqual([]);
  await bo.press("Sound off");
  await ada.send({ type: "resign" });
  await bo.says("You win");
  expect(await bo.heard()).toEqual(["notice", "end"]);
});

test("a small phone's first screen has the board, the clocks, a clear, an offer and unread chat", async ({
  server,
  device,
}) => {
  const bo = await device({ viewport: { width: 375, height: 553 } });
  const ada = await server.game(bo, { clock, turns: 32, moves: ["d4", "a1", "e4"] });
  const expectInView = async (...parts) => {
    for (const part of parts) await expect(part).toBeInViewport({ ratio: 1 });
  };
  const clear = bo.page.getByText("Ada plays e4. An even cluster of 2 is cleared.");
  for (const line of ["Oops", "Your move"]) await ada.say(line);
  await expectInView(bo.get("grid"), ...(await bo.get("timer").all()), clear, bo.get("button", "Chat, 2 unread"));
  await ada.send({ type: "offer", what: "end" });
  await expectInView(bo.get("grid"), clear, bo.get("button", "Accept"), bo.get("button", "Decline"));
  await expectInView(bo.get("button", "Chat, 2 unread"));
  await bo.press("Chat, 2 unread");
  await expectInView(bo.get("log", "Chat"));
  await bo.shows("button", "Chat");
});

test("notices leave a small phone's clock in view, and a refusal goes with its game", async ({
  server,
  network,
  device,
}) => {
  const bo = await device({ viewport: { width: 375, height: 553 } });
  await bo.page.clock.install();
  const ada = await server.game(bo, { clock, moves: ["d4", "a1", "f6"], address: network.url });
  await ada.send({ type: "offer", what: "end" });
  await bo.shows("button", "Accept");
  network.cut();
  await bo.cell("h8").click();
  await bo.press("Take back");
  await bo.says("Sending your move h8, your request for a takeback…");
  await bo.page.evaluate(() => scrollTo(0, 0));
  const notices = bo.page.locator(".notices");
  await notices.evaluate((box) => Promise.all(box.getAnimations({ subtree: true }).map((it) => it.finished)));
  const timer = await bo.get("timer").last().boundingBox();
  expect((await notices.boundingBox()).y).toBeGreaterThanOrEqual(timer.y + timer.height);
  await expect(bo.get("button", "Accept")).toBeInViewport({ ratio: 1 });
  network.restore();
  await bo.says("Refused: your request for a takeback");
  await bo.page.clock.fastForward(3500);
  await ada.send({ type: "resign" });
  await bo.says("You win");
  await bo.omits("Refused");
});

test("an offer that is withdrawn, declined or lapses says which", async ({ server, network, bo }) => {
  const ada = await server.game(bo, { moves: ["d4", "a1"], address: network.url });
  const offerEnd = async () => {
    await bo.press("End and count");
    await bo.confirm("Offer to end");
    await ada.until((state) => state.offers.length === 1);
  };
  await offerEnd();
  await bo.press("Withdraw");
  await ada.until((state) => state.offers.length === 0);
  await ada.send({ type: "offer", what: "takeback" });
  await ada.send({ type: "withdraw", what: "takeback" });
  await bo.shows("button", "Dismiss");
  await expect(bo.page.locator(".notices")).toHaveText("Ada withdraws the request for a takeback.");
  await offerEnd();
  await ada.play("f6");
  await expect(bo.page.locator(".notices")).toHaveText("Your offer to end has lapsed, because the position changed.");
  await offerEnd();
  await ada.send({ type: "decline", what: "end" });
  await expect(bo.page.locator(".notices")).toHaveText("Ada declines the offer to end.");
  await bo.press("Take back");
  await bo.shows("button", "Withdraw");
  await bo.omits("Sending");
  network.cut();
  await ada.send({ type: "decline", what: "takeback" });
  network.restore();
  await bo.says("Your request for a takeback was declined.");
});

test("a rematch can be offered again after a decline, up to the server's limit", async ({ server, bo }) => {
  const ada = await server.game(bo);
  await ada.send({ type: "resign" });
  for (let offers = 0; offers < 3; offers++) {
    await bo.press("Rematch");
    await ada.until((state) => state.offers.length === 1);
    await ada.send({ type: "decline", what: "rematch" });
    await expect(bo.page.locator(".notices")).toHaveText("Ada declines the offer of a rematch.");
  }
  await bo.press("Rematch");
  await bo.says("which is the limit");
  await expect(bo.get("button", "Rematch")).toBeDisabled();
});

test("two at one device can agree to end after a decline, with no move between", async ({ bo }) => {
  await bo.startLocalGame();
  await bo.play("d4");
  for (const answer of ["Decline", "Accept"]) {
    await bo.press("End and count");
    await bo.confirm("Offer to end");
    await bo.press(answer);
  }
  await bo.shows("heading", "Congratulations to Player 1, who wins 1 to 0!");
});
