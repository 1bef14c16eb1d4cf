/** @file What an entrant meets besides an ordinary round: another game, a forfeit, a slow league and a large field. */
import { check } from "./harness/accessibility.js";
import { expect, test } from "./harness/fixtures.js";
import { Tournament } from "./harness/tournament.js";

/** Opens a page as Bo, who has an account. */
async function arrive(tab, address) {
  await tab.page.goto(address);
  await tab.signIn("Bo");
}

test("a link alone enters nobody, and an entrant sits out, withdraws and returns", async ({ server, bo }) => {
  const tournament = await new Tournament(server).announce(["Cy", "Dee"], { rounds: 2 });
  await server.signUp("Bo");
  await bo.page.goto(tournament.link.toLowerCase());
  await bo.shows("button", "Sign up and enter");
  await check(bo, "a guest's view of a tournament");
  await bo.signIn("Bo");
  await bo.page.goto(`${tournament.link}/enter`);
  await bo.press("Enter", "Withdraw…");
  await bo.confirm("Withdraw");
  await bo.press(/^Enter/, "Sit out a round…");
  await bo.get("checkbox", "Round 1").check();
  await bo.confirm("Save");
  await bo.says("You sit out round 1.");
  await tournament.start(1);
  await bo.says("You are sitting out round 1.");
  await bo.press("Withdraw…");
  await bo.confirm("Withdraw");
  await bo.says("You have withdrawn.");
  await bo.press("Enter again");
  await bo.shows("button", "Withdraw…");
});

test("a new round interrupts neither a game nor typing, but takes over a page that is being read", async ({
  server,
  bo,
}) => {
  const tournament = await new Tournament(server).announce(["Bo", "Cy", "Dee", "Eve"], { system: "round_robin" });
  const alert = bo.get("complementary", "Challenges");
  await arrive(bo, "/");
  await bo.press("Play the computer: Odd Clusters");
  await bo.shows("grid");
  await tournament.start(1);
  await expect(alert).toContainText("Round 1: you play");
  await bo.play("d4");
  await bo.press("View");
  await bo.get("link", "Go to the game").click();
  await bo.says("to move, or forfeit");
  await bo.shows("button", "Resign");
  await bo.omits(/Abort|Take back/);
  await check(bo, "a tournament's game");

  await tournament.finishRound();
  await bo.shows("link", "Back to the standings");
  await bo.omits("Rematch");
  await bo.get("link", "Odd Clusters").click();
  await bo.get("textbox", "Room ID").fill("K7");
  await tournament.start(2);
  await expect(alert).toContainText("Round 2: you play");
  await expect(bo.get("textbox", "Room ID")).toHaveValue("K7");
  await bo.shows("link", /Club night, round 2/);

  await tournament.finishRound();
  await bo.get("link", "Ladder").click();
  await bo.shows("heading", "Ladder");
  await tournament.start(3);
  await bo.shows("link", "Club night, round 3");
  await bo.shows("grid");
});

test("the question about leaving lapses with the game, so the next round takes the page over", async ({
  server,
  bo,
}) => {
  const tournament = await new Tournament(server).announce(["Bo", "Cy"], { system: "round_robin", double: true });
  await arrive(bo, tournament.link);
  await bo.shows("heading", "You have entered");
  await tournament.start(1);
  await bo.get("link", "Club night, round 1").click();
  await bo.shows("dialog", /^Leave this timed game/);
  await tournament.finishRound();
  await expect(bo.get("dialog")).toBeHidden();
  await tournament.start(2);
  await bo.shows("link", "Club night, round 2");
  await bo.shows("grid");
});

test("a missed first move is a forfeit wherever it is shown", async ({ server, bo }) => {
  const tournament = await new Tournament(server).announce(["Bo", "Cy"], { first_move_seconds: 1, rounds: 1 });
  await arrive(bo, tournament.link);
  await bo.says("first move within 1 second");
  const [{ room, players }] = await tournament.start(1);
  await expect.poll(async () => (await tournament.read()).status).toBe("over");
  await bo.page.goto(`/r/${room}`);
  await bo.shows("heading", players[0] === "Bo" ? "Cy wins by forfeit." : "You win by forfeit.");
  await bo.says("made no first move in time.");
  await bo.get("link", "Back to the standings").click();
  await bo.shows("link", /forfeit 0–1$/);
  await bo.page.goto("/me/history");
  await bo.shows("link", /Club night, round 1.*forfeit$/);
});

test("a slow game is announced, and takes over only its tournament's page", async ({ server, bo }) => {
  const options = { system: "round_robin", double: true, days: 3 };
  const tournament = await new Tournament(server).announce(["Bo", "Cy"], options);
  await tournament.start(1);
  await arrive(bo, tournament.link);
  await expect(bo.get("complementary", "Challenges")).toContainText("Round 1: you play Cy");
  await bo.shows("link", "Go to your board");
  await tournament.finishRound();
  await tournament.start(2);
  await bo.shows("link", "Club night, round 2");
  await bo.shows("grid");
});

test("in a large field an entrant sees their own line, and the whole is fetched only when asked for", async ({
  server,
  bo,
}) => {
  const others = Array.from({ length: 66 }, (_, index) => `Aa${index}`);
  const tournament = await new Tournament(server).announce([...others, "Bo"], { rounds: 2 });
  const fetches = [];
  bo.page.on("request", (request) => request.url().includes("/api/v1/tournaments/") && fetches.push(request.url()));
  await tournament.send("PUT", "rounds/1/excused/Bo");
  await arrive(bo, tournament.link);
  const pairings = await tournament.start(1);
  for (const { board } of pairings) await tournament.send("PUT", `rounds/1/boards/${board}`, { points: [0.5, 0.5] });
  await bo.shows("heading", "You are 67th of 67, with 0 points");
  await bo.shows("row", /^67 Bo/);
  await expect(bo.get("row")).toHaveCount(1 + 64 + 1);
  expect(fetches).toEqual([]);

  await bo.get("link", "All 67 entrants").click();
  await expect(bo.get("row")).toHaveCount(1 + 67);
  await tournament.enter("Cy");
  await bo.shows("button", "Refresh");
  expect(fetches).toHaveLength(1);
  await bo.press("Refresh");
  await expect(bo.get("row")).toHaveCount(1 + 68);
});

test("an address that names no tournament says so", async ({ bo }) => {
  for (const address of ["/t/0000-0000", "/t/nonsense-too-long/wall"]) {
    await bo.page.goto(address);
    await expect(bo.get("alert")).toContainText("tournament");
  }
});
