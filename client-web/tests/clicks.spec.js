/** @file What the player does is what happens: no click is invented, and none is lost. */
import { expect, test } from "./harness/fixtures.js";

/** Ways to make the two halves of a double click or tap, with the page's answer to the first between them. */
const doubles = {
  click: {
    first: (page, x, y) => page.mouse.click(x, y),
    second: async (page) => {
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    },
  },
  tap: {
    options: { hasTouch: true },
    first: (page, x, y) => page.touchscreen.tap(x, y),
    second: (page, x, y) => page.touchscreen.tap(x + 4, y + 4),
  },
};

for (const [name, { options, first, second }] of Object.entries(doubles)) {
  /** A device on which all events happen at one instant, so that two taps are a double tap however slow the test is. */
  const open = async (device) => {
    const tab = await device({ viewport: { width: 390, height: 844 }, ...options });
    await tab.page.addInitScript(() => {
      const get = () => window.instant ?? (window.count = (window.count ?? 0) + 1000);
      Object.defineProperty(Event.prototype, "timeStamp", { get });
    });
    return tab;
  };

  /** Doubles on an element. `between` waits for the first half's effect. Gives what the second half landed on. */
  const double = async ({ page }, target, between) => {
    await target.scrollIntoViewIfNeeded();
    const box = await target.boundingBox();
    // Off centre, since the middle of a button can lie over the gap between four squares.
    const point = [box.x + box.width / 2 - 10, box.y + box.height / 2];
    await page.evaluate(() => (window.instant = 0));
    await first(page, ...point);
    await between();
    const under = await page.evaluate(
      ([x, y]) => document.elementFromPoint(x, y).closest("[aria-label]")?.ariaLabel,
      point,
    );
    await second(page, ...point);
    await page.evaluate(() => delete window.instant);
    return under;
  };

  test(`the second half of a double ${name} plays no move`, async ({ server, device }) => {
    const bo = await open(device);
    const sent = [];
    await bo.filterMessages((message) => {
      if (message.type === "move") sent.push(message.square);
      return message;
    });
    const inDialog = (label) => bo.get("dialog").getByRole("button", { name: label, exact: true });
    const board = () => bo.legal("a1");
    await bo.page.goto("/");
    expect(await double(bo, bo.get("button", "Play the computer: Odd Clusters"), board)).toContain("legal");
    await bo.page.goto((await server.host({ first: "opponent" })).link);
    expect(await double(bo, bo.get("button", "Take the seat"), board)).toContain("legal");
    for (const label of ["Cancel", "Offer to end"]) {
      await bo.press("End and count");
      expect(await double(bo, inDialog(label), () => bo.get("dialog").waitFor({ state: "detached" }))).toContain(
        "legal",
      );
    }
    await bo.play("a1");
    expect(sent).toEqual([[0, 0]]);
  });

  test(`a double ${name} on a square that clears plays it for one player only`, async ({ server, device }) => {
    const bo = await open(device);
    await bo.startLocalGame();
    for (const square of ["a1", "h8"]) await bo.play(square);
    await double(bo, bo.cell("b1"), () => bo.says("Player 2 to move"));
    await bo.play("c3");
    expect(await server.state(bo.room)).toMatchObject({ moves: 4, score: [0, 2] });
  });

  test(`a double ${name} on a small cell plays one move`, async ({ server, device }) => {
    const bo = await open(device);
    const ada = await server.game(bo, { game: "othello-15", clock: { initial_ms: 600_000, increment_ms: 0 } });
    await double(bo, await bo.legal("6,6"), () => bo.says(/Tap 6,6 again|You play 6,6/));
    await bo.sees("6,6");
    await bo.omits("Premove");
    await ada.until((state) => state.moves === 1);
  });

  test(`a double ${name} on × forgets one game`, async ({ server, device }) => {
    const bo = await open(device);
    for (let games = 0; games < 2; games++) {
      await (await server.game(bo)).send({ type: "resign" });
      await bo.says("You win");
    }
    await bo.page.goto("/");
    const crosses = bo.get("button", /^Forget/);
    expect(await double(bo, crosses.first(), () => expect(crosses).toHaveCount(1))).toContain("Forget");
    await expect(crosses).toHaveCount(1);
  });
}

test("the buttons that step through a game take both halves of a double click", async ({ server, bo }) => {
  await server.game(bo, { moves: ["d4", "a1", "f6"] });
  await bo.get("button", "Previous move").dblclick();
  await bo.says("Move 1 of 3");
});

test("a click during a clear plays, and the cluster stays marked for its time", async ({ server, bo }) => {
  await bo.page.clock.install();
  const ada = await server.game(bo, { moves: ["d4", "a1"] });
  await bo.page.clock.pauseAt((await bo.page.evaluate(() => Date.now())) + 1000);
  const marked = bo.page.locator(".piece.clearing");
  await ada.play("e4");
  await bo.says("An even cluster of 2 is cleared.");
  await bo.cell("b1").click();
  await ada.play("h8");
  await bo.says("Your turn");
  // Two moves are still queued behind the first clear.
  await bo.cell("f6").click();
  await ada.until((state) => state.moves === 6);
  await expect(marked).toHaveCount(4);
  await bo.page.clock.runFor(1300);
  await expect(marked).toHaveCount(0);
  await bo.sees("f6");
});

test("selecting text by dragging out of a dialog leaves it open, and a click outside closes it", async ({ bo }) => {
  await bo.page.goto("/");
  await bo.press("New game…");
  await bo.get("dialog").getByRole("textbox").hover();
  await bo.page.mouse.down();
  await bo.page.mouse.move(5, 5);
  await bo.page.mouse.up();
  await bo.get("combobox", "Clock").selectOption("5+3");
  await bo.page.mouse.click(5, 5);
  await expect(bo.get("dialog")).toHaveCount(0);
});

test("the second half of a double click opens no list of choices, but a click of its own does", async ({ bo }) => {
  await bo.page.goto("/");
  await bo.press("New game…");
  const list = bo.get("combobox", "Clock");
  await list.hover();
  await doubles.click.second(bo.page);
  await expect(list).not.toBeFocused();
  await list.click();
  await expect(list).toBeFocused();
});

test("a question closes when its action no longer applies", async ({ server, bo }) => {
  const ada = await server.game(bo, { first: "opponent" });
  await bo.play("d4");
  await bo.press("Abort");
  await ada.play("a1");
  await expect(bo.get("dialog")).toHaveCount(0);
  await bo.play("f6");
  await bo.press("Resign");
  await ada.play("h8");
  await bo.sees("h8");
  await expect(bo.get("dialog")).toHaveCount(1);
  await ada.send({ type: "resign" });
  await expect(bo.get("dialog")).toHaveCount(0);
});
