/** @file What an organiser does in the page, apart from starting the rounds of an ordinary club night. */
import { readFileSync } from "node:fs";
import { check } from "./harness/accessibility.js";
import { expect, test } from "./harness/fixtures.js";
import { Tournament } from "./harness/tournament.js";

/** Opens a tournament's page as its organiser. */
async function organise(tab, { link }) {
  await tab.page.goto(link);
  await tab.signIn("Ada");
  await tab.shows("heading", "You organise");
}

/** Follows a link to a file, and gives the file's text. */
async function download(tab, name) {
  const [file] = await Promise.all([tab.page.waitForEvent("download"), tab.get("link", name).click()]);
  return readFileSync(await file.path(), "utf8");
}

test("the form asks for the key once, and a double click announces one tournament", async ({
  server,
  bo,
  failures,
}) => {
  failures.push(/status of 403 .*\/tournaments$/);
  await server.signUp("Bo");
  await server.start("--key", "open sesame");
  await bo.page.goto("/me/tournaments");
  await bo.get("link", "Organise a tournament").click();
  await bo.shows("heading", "Sign in");
  await bo.signIn("Bo");
  await bo.get("textbox", "Name").fill("<b>League</b>");
  await bo.get("combobox", "Clock").selectOption("3d");
  await bo.get("combobox", "Pairing").selectOption("double");
  await bo.get("checkbox", "List it in the lobby").uncheck();
  await bo.page.getByText("More options").click();
  await bo.get("combobox", "Next round starts").selectOption("After 1 day");
  await bo.page.getByLabel("The club's key").fill("open barley");
  await bo.press("Announce it");
  await expect(bo.get("alert")).toContainText("key");
  await check(bo, "the form");
  await bo.page.getByLabel("The club's key").fill("open sesame");
  await bo.get("button", "Announce it").dblclick();
  await bo.shows("heading", "<b>League</b>");
  await bo.says("Double round robin · 3 days a move");
  await bo.says("Phones cannot reach 127.0.0.1");
  await expect(bo.get("button", "Start round 1")).toBeDisabled();
  await check(bo, "a new tournament");
  const { tournaments } = await (await bo.page.request.get("/api/v1/me/tournaments")).json();
  expect(tournaments).toMatchObject([{ public: false, pause_seconds: 86_400 }]);

  await bo.page.goto("/me/organise");
  await bo.shows("button", "Announce it");
  await bo.omits("key");
  await bo.press("Announce it", "Call it off…");
  await bo.confirm("Call it off");
  await bo.says("Called off");
  await bo.page.goto("/me/tournaments");
  await Promise.all([bo.shows("link", /^<b>League<\/b> .* Open$/), bo.shows("link", /^Bo's tournament .* Over$/)]);
  await check(bo, "the list of tournaments");
});

test("the organiser adds a latecomer, excuses and withdraws", async ({ server, bo: ada, failures }) => {
  failures.push(/status of 404 .*\/entrants$/);
  const tournament = await new Tournament(server).announce(["Bo", "Cy", "Dee", "W".repeat(20)], { rounds: 3 });
  await server.signUp("Eve O'Hara");
  await organise(ada, tournament);
  await ada.get("button", "Start round 1").dblclick();
  await ada.says("Round 1 of 3 · 2 games under way");
  await expect(ada.get("button", "Start round 2")).toBeDisabled();
  await ada.press("Add a latecomer…");
  await ada.get("textbox", "Player's name").fill("Nobody");
  await ada.confirm("Add");
  await expect(ada.get("dialog").getByRole("alert")).toContainText("Nobody");
  await check(ada, "adding a latecomer");
  await ada.get("textbox", "Player's name").fill(" eve o'hara ");
  await ada.confirm("Add");
  await ada.press("Manage Cy", "Excuse from a round…");
  await ada.get("checkbox", "Round 2").check();
  await check(ada, "excusing");
  await ada.confirm("Save");
  await ada.shows("row", /Cy sits out round 2/);
  await ada.press("Manage Dee");
  await check(ada, "managing an entrant");
  await ada.press("Withdraw…");
  await ada.confirm("Withdraw");
  await ada.shows("row", /Dee withdrawn/);
  await check(ada, "a round under way");
  await tournament.finishRound();
  await ada.press("Start round 2");
  await ada.says("Round 2 of 3 · 1 game under way");
  const { pairings, bye } = (await tournament.read()).rounds[1];
  expect([...pairings[0].players, bye].sort()).toEqual(["Bo", "Eve O'Hara", "W".repeat(20)]);
});

test("a result is set and corrected for all to see, and the tournament is ended early", async ({
  server,
  bo: ada,
  device,
}) => {
  const tournament = await new Tournament(server).announce(["Bo", "Cy", "Dee", "Eve"], { rounds: 3 });
  const [pairing] = await tournament.start(1);
  const [first, second] = pairing.players;
  const [opener] = await tournament.seat(pairing);
  await opener.play("d4");
  const guest = await device();
  await guest.page.goto(tournament.link);
  await guest.get("link", `1 ${first} v ${second} Watch`).click();
  await guest.sees("d4");
  await organise(ada, tournament);
  await ada.press(`Set the result of ${first} v ${second}`);
  await ada.get("radio", `${first} wins`).check();
  await ada.get("spinbutton", `${first}'s pieces`).fill("12");
  await ada.confirm("Set the result");
  await ada.says("Give the pieces of both players");
  await check(ada, "setting a result");
  await ada.get("spinbutton", `${second}'s pieces`).fill("9");
  await ada.confirm("Set the result");
  await guest.shows("heading", "The organiser stopped this game.");
  await guest.get("link", "Back to the standings").click();
  await guest.shows("link", `1 ${first} v ${second} 12 to 9 in pieces · set by the organiser 1–0`);
  await expect(guest.get("button", /result|Manage|Start/)).toHaveCount(0);

  await tournament.finishRound();
  await ada.press("Start round 2");
  await ada.says("Round 2 of 3");
  await ada.get("link", "Rounds").click();
  await ada.get("combobox", "Round").selectOption("Round 1");
  await ada.press(`Correct the result of ${first} v ${second}`);
  await ada.get("radio", "Draw").check();
  await ada.confirm("Set the result");
  await ada.shows("link", `1 ${first} v ${second} set by the organiser ½–½`);
  await guest.shows("row", new RegExp(`${first} ½`));
  await check(ada, "an earlier round");

  await ada.get("link", "Overview").click();
  await ada.press("End early…");
  await ada.says("That stops 2 games");
  await ada.confirm("End the tournament");
  await guest.says("Ended by the organiser in round 2 of 3");
  await guest.shows("list", "Podium");
  await check(guest, "the podium");
  expect(await download(ada, "Download the games")).toContain("d4");
  expect(await download(ada, "Download the standings")).toContain(first);
  await ada.get("link", "Cross table").click();
  await ada.shows("row", new RegExp(`${first} ½\\* v\\d \\? v\\d ½`));
  await check(ada, "the cross table");
});
