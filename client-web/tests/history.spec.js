/** @file A guest's games: their history, and their survival when local storage is lost. */
import { check } from "./harness/accessibility.js";
import { expect, test } from "./harness/fixtures.js";

/** Erases the site's storage, as Safari does after a week, and leaves its cookies. */
async function loseStorage({ page }) {
  await page.evaluate(() => addEventListener("pagehide", () => localStorage.clear()));
  await page.goto("about:blank");
  expect((await page.context().storageState()).origins).toEqual([]);
}

test("a guest's seats and history survive the loss of local storage, unless forgotten", async ({ server, bo }) => {
  const won = await server.game(bo, { moves: ["d4", "a1"] });
  await won.send({ type: "resign" });
  await bo.says("You win");
  const going = await server.game(bo, { name: "Cy", moves: ["d4"] });
  const forgotten = await server.game(bo, { name: "Di" });
  await bo.page.goto("/");
  await bo.press(`Forget room ${forgotten.room}`);
  await Promise.all([bo.page.waitForResponse(/guest\/seats/), bo.confirm("Forget it")]);

  await loseStorage(bo);
  await bo.page.goto("/");
  await bo.shows("link", /with Cy.*Your turn/);
  await bo.omits("Di");
  await bo.get("link", "History").click();
  await bo.shows("link", /Ada.*Won 1–1/);
  await check(bo, "history");
  await bo.get("combobox", "Result").selectOption("lost");
  await bo.says("No finished game");

  await loseStorage(bo);
  await bo.page.goto(going.link);
  await bo.play("a1");
});

test("a player's history comes in pages, and keeps its filters", async ({ server, bo }) => {
  const session = await server.signUp("Bo");
  for (let game = 0; game < 31; game++) {
    const seat = await server.host({ opponent: "computer", level: game === 0 ? "easy" : "random" }, session);
    await seat.send({ type: "resign" });
    await seat.leave();
  }
  await bo.page.goto("/me/history");
  await bo.signIn("Bo");
  await bo.get("combobox", "Against").selectOption("computer");
  await bo.page.reload();
  await expect(bo.get("combobox", "Against")).toHaveValue("computer");
  await expect(bo.get("listitem")).toHaveCount(30);
  await bo.press("Next");
  await expect(bo.get("listitem")).toHaveText([/Computer · Easy.*Lost/]);
  await bo.get("combobox", "Against").selectOption("human");
  await bo.says("No finished game");
});
