/** @file The study board itself: values, variations, setting up, retrying and playing on, by touch and by keys alone. */
import { check } from "./harness/accessibility.js";
import { expect, test } from "./harness/fixtures.js";

/** Opens four moves of Odd Clusters, all solved, of which the third, a2, threw two pieces away. */
async function openShortGame(tab, at) {
  await tab.page.goto(`/study#game=odd-clusters&turns=2&moves=a1h8a2f6&at=${at}`);
  await tab.says("exact from move 1");
}

/** A player on a short phone, who only taps. */
async function byTouch(device) {
  const tab = await device({ viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true });
  return {
    tab,
    press: (name) => tab.get("button", name).tap(),
    square: (name) => tab.cell(name).tap(),
    returnToGame: () => tab.get("button", "Back to the game").tap(),
    toGraphsEnd: async () => {
      const graph = tab.page.locator(".plot");
      await graph.tap({ position: { x: (await graph.boundingBox()).width - 5, y: 20 } });
    },
  };
}

/** A player who only presses keys. */
async function byKeyboard(device) {
  const tab = await device();
  const keys = tab.page.keyboard;
  return {
    tab,
    press: (name) => tab.reach(tab.get("button", name)),
    square: async ([column, row]) => {
      await tab.focusByTab(tab.page.locator("[role=gridcell][tabindex='0']"));
      const across = Array("abcdefgh".indexOf(column)).fill("ArrowRight");
      const down = Array(row - 1).fill("ArrowDown");
      for (const key of ["Home", "PageUp", ...across, ...down, "Enter"]) await keys.press(key);
    },
    returnToGame: () => keys.press("Escape"),
    toGraphsEnd: async () => {
      await tab.focusByTab(tab.get("slider", "Move shown"));
      await keys.press("End");
    },
  };
}

for (const [way, sitDown] of Object.entries({ touch: byTouch, keyboard: byKeyboard })) {
  test(`by ${way}: a game is opened, its values and verdicts are read, and a variation is tried`, async ({
    device,
  }) => {
    const { tab, press, square, returnToGame, toGraphsEnd } = await sitDown(device);
    await tab.page.goto("/");
    const chooser = tab.page.waitForEvent("filechooser");
    await press("Open a saved game");
    const buffer = Buffer.from('[Game "odd-clusters"][Turns "2"] a1 h8 a2 f6');
    await (await chooser).setFiles({ name: "game.pgn", mimeType: "text/plain", buffer });
    await press(/^3\. a2 cost 2; better/);
    await tab.says("3. a2 is a mistake that costs 2");
    await expect(tab.get("grid")).toBeInViewport({ ratio: 0.85 });
    await tab.shows("gridcell", /was the better move/);
    await tab.shows("button", "3. a2, mistake");
    await press("Previous move");
    await tab.shows("gridcell", /^a2, .*exactly −2, played in the game$/);
    await tab.shows("gridcell", "c3, empty, legal, exactly 0, best");
    await expect(tab.get("group", "Value")).toHaveText("Level exact");
    await expect(tab.get("group", "Best line").getByRole("button")).toHaveCount(2);
    await square("c3");
    await tab.says("3. c3 is the best move");
    await square("h7");
    await tab.says("4. h7 costs 2");
    await returnToGame();
    await tab.sees("h8");
    await toGraphsEnd();
    await tab.sees("f6");
    await expect(tab.get("button", "Play from here")).toBeDisabled();
  });

  test(`by ${way}: a position is set up, refused, mended and copied`, async ({ device, failures }) => {
    failures.push(/status of 400 .*\/study\/positions/);
    const { tab, press, square } = await sitDown(device);
    await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await tab.page.goto("/study");
    await press("Set up a position");
    for (const name of ["a1", "b1"]) await square(name);
    await press("Study this position");
    await expect(tab.get("alert")).toContainText(/even/);
    await press("Erase");
    await square("b1");
    await press("Study this position");
    await press("Copy");
    await press("Copy the link");
    await tab.says("Copied.");
    const other = await tab.newTab(await tab.page.evaluate(() => navigator.clipboard.readText()));
    await other.shows("gridcell", /^b1, empty, legal, but clears/);
  });

  test(`by ${way}: a mistake is retried, and then played again against the computer`, async ({ server, device }) => {
    const { tab, press, square } = await sitDown(device);
    await openShortGame(tab, 0);
    await press("Retry");
    await press(/: 1 costly move$/);
    await tab.says("a2 cost 2. Find a better move");
    await expect(tab.get("gridcell", /exactly|about|better/)).toHaveCount(0);
    await square("b1");
    await tab.says("b1 is no better");
    await square("e5");
    await tab.says("Yes! e5");
    await press("Finish");
    await tab.says("You found a better move for 1 of 1");
    await press("Close");
    await press("Play from here");
    await press("Start the game");
    await tab.says("Your turn");
    expect(await server.state(tab.room)).toMatchObject({
      moves: 3,
      turns: 2,
      players: [{ level: "easy" }, { kind: "human" }],
    });
    await tab.page.goBack();
    await tab.shows("button", "Delete the variation 3. e5");
    await tab.sees("e5");
  });
}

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

test("a pasted position is placed, studied, and played against somebody who is invited", async ({ server, bo }) => {
  await bo.page.goto("/study#game=othello-8");
  await bo.press("Set up");
  await bo.get("textbox", "Paste a position").fill(`${"-".repeat(27)}OX------XXX${"-".repeat(26)} O`);
  await bo.press("Place");
  await bo.shows("gridcell", "f5, black");
  await check(bo, "setting up");
  await bo.press("Study this position", "Play from here");
  await bo.get("combobox", "Opponent").selectOption("human");
  await check(bo, "playing from here");
  await bo.press("Start the game");
  await bo.shows("textbox", "Invitation link");
  expect(await server.state(bo.room)).toMatchObject({ score: [4, 1], players: [null, { kind: "human" }] });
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

test("the board, a retry and the dialogs pass the checks of every screen", async ({ bo }) => {
  await openShortGame(bo, 2);
  await bo.play("c3");
  await bo.press("3. a2, mistake");
  await bo.shows("gridcell", /^c3, .*exactly/);
  await check(bo, "the study board");
  for (const name of ["Copy", "Keys and marks"]) {
    await bo.press(name);
    await check(bo, name);
    await bo.press("Close");
  }
  await bo.press("Retry", /: 1 costly move$/, "Show the answer");
  await bo.says("was better");
  await check(bo, "a retry");
});

test("only classic Othello offers a random opening, which is eight moves long", async ({ server, bo }) => {
  await bo.page.goto("/");
  await bo.press("New game…");
  await expect(bo.get("checkbox", "Random opening")).toBeHidden();
  await bo.get("combobox", "Game").selectOption("othello-8");
  await bo.get("checkbox", "Random opening").check();
  await bo.press("Start the game");
  await bo.says("Your turn");
  const { score } = await server.state(bo.room);
  expect(score[0] + score[1]).toBe(12);
});
