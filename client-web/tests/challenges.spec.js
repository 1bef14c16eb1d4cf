/** @file Challenges, rated and slow games, and what they leave in profiles and on the ladder. */
import { check } from "./harness/accessibility.js";
import { expect, test } from "./harness/fixtures.js";

/** Signs a new player up, and a tab in as them on the home page. */
async function arrive(server, tab, name) {
  await server.signUp(name);
  await tab.page.goto("/");
  await tab.signIn(name);
}

test("a rated challenge reaches a player in a game, and its result is rated", async ({
  server,
  device,
  bo,
  failures,
}) => {
  failures.push(/status of 404 .*\/players\/Nobody$/);
  const ada = await device();
  await arrive(server, ada, "Ada");
  await arrive(server, bo, "Bo");
  await bo.press("Play the computer: Odd Clusters");
  await ada.press("Challenge a player…");
  await ada.get("dialog").getByLabel("Rated").check();
  await ada.get("combobox", "Clock").selectOption("3d");
  await ada.page.setViewportSize({ width: 375, height: 667 });
  await ada.get("textbox", "Player's name").fill("Nobody");
  await ada.press("Start the game");
  await ada.shows("alert");
  const problem = await ada.get("alert").boundingBox();
  expect(problem.y + problem.height).toBeLessThanOrEqual((await ada.get("button", "Start the game").boundingBox()).y);
  await ada.get("textbox", "Player's name").fill("bo");
  await ada.press("Start the game");
  await ada.says("Waiting for Bo");

  await expect(bo.get("complementary", "Challenges")).toContainText("Ada challenges you");
  await expect(bo.page).toHaveTitle(/Challenge from Ada/);
  await bo.play("d4");
  await check(bo, "a challenge during a game");
  await bo.press("View", "Accept");
  await ada.play("d4");
  await bo.play("a1");
  await expect(bo.get("group", "Ada")).toContainText(/1500\?.*\dd \d+h/);
  await bo.omits(/Take back|Move to another device/);
  await bo.press("Resign");
  await bo.confirm("Resign");
  await ada.says("Your rating: 1662? (+162)");
  await bo.says("Your rating: 1338? (−162)");
  await expect(bo.get("group", "Ada")).toContainText("1662?");

  await bo.get("link", "Ada").click();
  await bo.shows("img", /from 1500 to 1662/);
  await check(bo, "a profile");
  await bo.get("link", "0 won, 0 drawn, 1 lost").click();
  await bo.shows("link", /Ada.*Rated · 3 days a move.*Lost 1–1.*−162/);
  await bo.get("link", "Ladder").click();
  await bo.shows("row", "1 Ada 1662? 1");
  await check(bo, "the ladder");
});

test("a challenge waits for a player who is away, who may decline it or block", async ({ server, bo }) => {
  const robot = await server.signUp("Robot", { bot: true });
  await server.signUp("Bo");
  const first = await server.host({ invite: "Bo" }, robot);
  await bo.page.goto(first.link);
  await bo.says("kept for Bo");
  await bo.signIn("Bo");
  await bo.shows("heading", "Robot challenges you");
  await bo.press("Decline");
  await first.until((state) => state.invitation.declined);
  await bo.get("link", "Odd Clusters").click();

  const second = await server.host({ invite: "Bo" }, robot);
  await expect(bo.get("complementary", "Challenges")).toContainText("Robot bot challenges you");
  await check(bo, "a challenge at home");
  await bo.press("Block");
  await bo.confirm("Block");
  await second.until((state) => state.result);
  await expect(bo.get("complementary", "Challenges")).toBeHidden();
  await bo.page.goto("/me/account");
  await bo.press("Unblock Robot");
  await bo.says("Nobody.");
});

test("a quick match keeps to the chosen clock and to rated play", async ({ server, bo }) => {
  const session = await server.signUp("Ada");
  await arrive(server, bo, "Bo");
  const clock = (await (await fetch(`${server.url}/api/v1/games`)).json()).presets.quick_clocks.at(-1);
  const text = `${clock.initial_ms / 60_000}+${clock.increment_ms / 1000}`;
  const ada = await server.bot({ type: "seek", game: "odd-clusters", clock, rated: true }, session);
  await bo.says(`Rated · ${text}`);
  await bo.get("checkbox", "Rated").check();
  await bo.press("Quick match: Odd Clusters");
  await bo.says("Searching");
  await bo.get("link", "Odd Clusters").click();
  await bo.press("Quick match: Odd Clusters");
  await bo.says("Searching");
  await bo.get("combobox", "Quick match clock").selectOption(text);
  await bo.shows("group", "Ada");
  expect(bo.room).toBe(ada.room);
  await bo.page.goto("/me/games");
  await expect(bo.get("listitem")).toHaveCount(1);
});
