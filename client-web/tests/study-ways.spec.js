/** @file All that a player can do on the study board, once by touch and once by keys alone. */
import { expect, test } from "./harness/fixtures.js";
import { finishedRoom, openShortGame, shortGame } from "./harness/study.js";
import { byKeyboard, byTouch } from "./harness/ways.js";

for (const [way, sitDown] of Object.entries({ touch: byTouch, keyboard: byKeyboard })) {
  test(`by ${way}: a game is opened, its values and verdicts are read, and a variation is tried`, async ({
    device,
  }) => {
    const { tab, press, square, returnToGame, toGraphsEnd } = await sitDown(device);
    await tab.page.goto("/");
    const chooser = tab.page.waitForEvent("filechooser");
    await press("Open a saved game");
    const buffer = Buffer.from(shortGame());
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
    const { tab, press, square, choose } = await sitDown(device);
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
    await choose("Level", "Medium");
    await press("Start the game");
    await tab.says("Your turn");
    expect(await server.state(tab.room)).toMatchObject({
      moves: 3,
      turns: 2,
      players: [{ level: "medium" }, { kind: "human" }],
    });
    await tab.page.goBack();
    await tab.shows("button", "Delete the variation 3. e5");
    await tab.sees("e5");
  });

  test(`by ${way}: a finished room is reviewed, and pasted games are searched and opened`, async ({
    server,
    device,
  }) => {
    const { tab, press, type } = await sitDown(device);
    await tab.page.goto((await finishedRoom(server)).link);
    await press(/^Watch/);
    await press("Review");
    await tab.shows("button", "3. a2, mistake");
    await press("Open");
    const games = ["Ada", "Zoë", "Cy"].map((name) => `[Black "${name}"]\n[Date "1984.05.06"]\n\nf5 d6\n\n`);
    await type(tab.get("textbox", /^Moves, a position/), games.join(""));
    await press("Open the text");
    await type(tab.get("searchbox", "Search the games"), "zoe");
    await tab.says("1 of 3 games");
    await press(/^2\. Zoë/);
    await expect(tab.get("region", "The game")).toContainText(/Zoë.*1984\.05\.06/);
    await press("Next game");
    await tab.says("Game 3 of 3");
    await press("All games");
    await tab.says("1 of 3 games");
  });

  test(`by ${way}: a position is pasted, copied with its moves, and offered to a guest`, async ({ server, device }) => {
    const { tab, press, square, type, choose } = await sitDown(device);
    const copied = () => tab.page.evaluate(() => navigator.clipboard.readText());
    await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await tab.page.goto("/");
    await press("Study board", "link");
    await press("Classic Othello", "link");
    await press("Set up");
    await type(tab.get("textbox", "Paste a position"), `${"-".repeat(27)}OX------XXX${"-".repeat(26)} O`);
    await press("Place");
    await tab.shows("gridcell", "f5, black");
    await press("Study this position");
    await tab.legal("d6");
    await square("d6");
    await tab.sees("d6");
    await press("Copy");
    await press("Copy the position");
    await expect.poll(copied).toBe(`${"-".repeat(27)}OX------OXX-----O${"-".repeat(20)} X`);
    await expect(tab.get("textbox", "Transcript")).toHaveValue(/d6$/);
    await press("Copy the transcript");
    await expect.poll(copied).toMatch(/d6$/);
    await press("Close");
    await press("Play from here");
    await choose("Opponent", "Somebody I invite");
    await choose("Your side", "White");
    await press("Start the game");
    await tab.shows("textbox", "Invitation link");
    expect(await server.state(tab.room)).toMatchObject({ score: [3, 3], players: [null, { kind: "human" }] });
  });

  test(`by ${way}: classic Othello alone starts from a random opening of eight moves`, async ({ server, device }) => {
    const { tab, press, choose, tick } = await sitDown(device);
    await tab.page.goto("/");
    await press("New game…");
    await expect(tab.get("checkbox", "Random opening")).toBeHidden();
    await choose("Game", "Classic Othello");
    await tick("Random opening");
    await press("Start the game");
    await tab.says("Your turn");
    const { score } = await server.state(tab.room);
    expect(score[0] + score[1]).toBe(12);
  });
}
